//! What the graph says of a place in a document.

use kindex_graph::{Constraint, DocId, Extra, FieldRef, Graph, KindId, Literal, Place, Root, Trail, TypeId};
use kindex_reference::label;
use kindex_reference::page::{FieldLine, ValueFacts, kind_badges};

use super::outline::{Outline, ROOT};

#[derive(Clone, Copy)]
pub struct Schema<'g> {
    pub graph: &'g Graph,
    /// The type of a document without `kind`.
    pub ty: Option<TypeId>,
}

/// What is shown beside a completion, or on hovering.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct About {
    /// A field's type, or a kind's `apiVersion`.
    pub label: String,
    /// Short phrases, with values in backticks: whether it is required, its default, what it may hold.
    pub facts: Vec<String>,
    pub doc: DocId,
    pub place: Option<Place>,
}

/// The type of a member's value, and the way to its documentation.
pub(super) struct Typed {
    pub ty: TypeId,
    pub trail: Trail,
}

const MAX_LISTED_VALUES: usize = 12;

impl Schema<'_> {
    pub(super) fn type_of(self, outline: &Outline, member: usize) -> Option<Typed> {
        let mut typed = None;
        for member in outline.lineage(member) {
            typed = typed.and_then(|typed| self.step(typed, outline.key(member)));
            if self.holds_object(typed.as_ref()) {
                let kind = self.kind_of(outline, member).map(Root::Kind);
                let chosen = self.ty.filter(|_| member == ROOT && outline.child(ROOT, "kind").is_none());
                let root = kind.or(chosen.map(Root::Type));
                typed = root.map(|root| Typed { ty: root.ty(self.graph), trail: Trail::at(root) }).or(typed);
            }
        }
        typed
    }

    /// Whether the member is a whole object, which names its own kind.
    pub(super) fn is_object(self, outline: &Outline, member: usize) -> bool {
        match self.type_of(outline, member) {
            Some(typed) => self.graph[typed.ty].embedded_resource || self.graph.kind_of(typed.ty).is_some(),
            None => member == ROOT || outline.key(outline.members[member].parent) == Some("items"),
        }
    }

    pub(super) fn kind_of(self, outline: &Outline, object: usize) -> Option<KindId> {
        let kind = outline.child_value(object, "kind")?;
        let exact = outline.child_value(object, "apiVersion").and_then(|version| self.graph.kind(version, kind));
        exact.or_else(|| self.graph.by_preference(self.graph.kinds_named(kind).to_vec()).first().copied())
    }

    pub(super) fn items_of(self, ty: TypeId) -> Option<TypeId> {
        self.graph.parts(ty).into_iter().find_map(|part| self.graph[part].items)
    }

    pub(super) fn values_of(self, ty: TypeId) -> Vec<Literal> {
        let mut values = Vec::new();
        for value in self.graph.parts(ty).into_iter().flat_map(|part| &self.graph[part].values) {
            if !values.contains(value) {
                values.push(value.clone());
            }
        }
        values
    }

    pub(super) fn about_kind(self, id: KindId) -> About {
        let kind = &self.graph[id];
        let facts = kind_badges(kind).into_iter().map(|badge| badge.text);
        let place = Some(Root::Kind(id).place(self.graph));
        About { label: kind.gvk.api_version(), facts: facts.collect(), doc: self.graph[kind.ty].doc, place }
    }

    pub(super) fn about_field(self, owner: &Trail, id: FieldRef) -> About {
        let (graph, line) = (self.graph, FieldLine::of(self.graph, id));
        let ValueFacts { default, values, constraints, .. } = ValueFacts::of_field(graph, &graph[id]);
        let mut facts: Vec<String> = line.flags.into_iter().map(|flag| flag.text).collect();
        facts.extend(default.map(|default| format!("default `{}`", default.bare())));
        if (1..=MAX_LISTED_VALUES).contains(&values.len()) {
            let values: Vec<_> = values.iter().map(|value| format!("`{}`", value.bare())).collect();
            facts.push(format!("one of {}", values.join(", ")));
        }
        facts.extend(constraints);
        let trail = Trail { root: owner.root, fields: [owner.fields.as_slice(), &[id]].concat() };
        let place = trail.root.has_place(graph).then(|| trail.place(graph));
        About { label: label(graph, line.ty).to_string(), facts, doc: line.doc, place }
    }

    /// About the field that a value is in.
    pub(super) fn about_value(self, typed: &Typed) -> Option<About> {
        let mut owner = typed.trail.clone();
        let field = owner.fields.pop()?;
        Some(self.about_field(&owner, field))
    }

    fn holds_object(self, typed: Option<&Typed>) -> bool {
        typed.is_none_or(|typed| {
            let ty = &self.graph[typed.ty];
            ty.embedded_resource || self.graph.children(typed.ty).is_empty() && !matches!(ty.extra, Extra::Typed(_))
        })
    }

    /// `key` is `None` for a list's item.
    fn step(self, Typed { ty, mut trail }: Typed, key: Option<&str>) -> Option<Typed> {
        let graph = self.graph;
        let Some(key) = key else { return Some(Typed { ty: self.items_of(ty)?, trail }) };
        if let Some(field) = graph.fields_of(ty).into_iter().find(|&field| graph[field].name == key) {
            trail.fields.push(field);
            return Some(Typed { ty: graph[field].ty, trail });
        }
        let values = graph.parts(ty).into_iter().find_map(|part| match graph[part].extra {
            Extra::Typed(values) => Some(values),
            _ => graph[part].constraints.iter().find_map(|constraint| match constraint {
                Constraint::PatternFields(_, values) => Some(*values),
                _ => None,
            }),
        });
        Some(Typed { ty: values?, trail })
    }
}
