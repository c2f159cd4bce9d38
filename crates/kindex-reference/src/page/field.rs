//! A field: its line in a list, and its page.

use kindex_graph::{DocId, FieldRef, Graph, ListType, Literal, Place, Trail, TypeId};

use super::badge::{Badge, Tone, applicable, count_of};
use super::value::{self, ValueFacts};

/// A longer default does not fit in a badge.
const MAX_DEFAULT_LENGTH: usize = 24;

#[derive(Debug)]
pub struct FieldLine<'g> {
    pub name: &'g str,
    pub ty: TypeId,
    /// The field's description, or else that of its type.
    pub doc: DocId,
    /// Whether it is required, deprecated or read-only.
    pub flags: Vec<Badge>,
    /// Its `ValueFacts` in brief, for where there is no room for those: `3 values`.
    pub hints: Vec<Badge>,
}

#[derive(Debug)]
pub struct FieldPage<'g> {
    pub line: FieldLine<'g>,
    pub facts: ValueFacts<'g>,
    /// The named type that declares the field.
    pub owner: Option<TypeId>,
    /// The root and the fields above, each by its name. Below an inline schema, they have no place.
    pub above: Vec<(String, Option<Place>)>,
    pub place: Option<Place>,
    /// `spec.containers[].image`
    pub path: String,
}

impl<'g> FieldLine<'g> {
    pub fn of(graph: &'g Graph, id: FieldRef) -> Self {
        let field = &graph[id];
        let flags = [
            field.required.then(|| Badge::toned("required", Tone::Error)),
            Badge::deprecated(field.deprecated || graph[graph.element(field.ty)].deprecated),
            field.read_only.then(|| Badge::plain("read-only")),
        ];
        let count = |count: usize, noun| (count > 0).then(|| Badge::plain(count_of(count, noun)));
        let hints = [
            value::default(graph, field).map(Literal::bare).map(|value| match value.len() {
                ..=MAX_DEFAULT_LENGTH => Badge::plain(format!("default {value}")),
                _ => Badge::plain("has a default"),
            }),
            count(value::allowed_values(graph, field.ty).len(), "value"),
            match &graph[field.ty].list_type {
                Some(ListType::Map(keys)) => Some(Badge::plain(format!("keyed by {}", keys.join(", ")))),
                _ => None,
            },
            count(value::rules(graph, field.ty).count(), "rule"),
        ];
        Self {
            name: &field.name,
            ty: field.ty,
            doc: graph.field_doc(id),
            flags: applicable(flags.into()),
            hints: applicable(hints.into()),
        }
    }
}

impl<'g> FieldPage<'g> {
    /// Of the field that the trail ends at. `None` if it ends at its root.
    pub fn of(graph: &'g Graph, trail: &Trail) -> Option<Self> {
        let (root, (&last, above)) = (trail.root, trail.fields.split_last()?);
        let place =
            |fields: &[FieldRef]| root.has_place(graph).then(|| Trail { root, fields: fields.into() }.place(graph));
        let top = place(&[]).map(|place| (root.name(graph).into(), Some(place)));
        let between = (0..above.len()).map(|at| (graph.element_path_text(&above[at..=at]), place(&above[..=at])));
        Some(Self {
            line: FieldLine::of(graph, last),
            facts: ValueFacts::of_field(graph, &graph[last]),
            owner: graph[last.owner].name.is_some().then_some(last.owner),
            above: top.into_iter().chain(between).collect(),
            place: place(&trail.fields),
            path: graph.path_text(&trail.fields),
        })
    }
}
