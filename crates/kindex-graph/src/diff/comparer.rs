//! Walks two types side by side.

use std::cmp::Ordering;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::{Coverage, Fact};
use super::keywords::{demands, loosens};
use super::repeats::Repeats;
use super::{Aspect, Change, Diff, Verb};
use crate::{
    DocId, Extra, Field, FieldPath, Graph, GroupVersionKind, Kind, ListType, Literal, Place, Root, Shape, Type, TypeId,
    sorted,
};

/// Inline types are compared at every path that has them, up to this many paths a definition.
const MAX_PATHS: usize = 100_000;

/// Whether a named type that both sides hold is compared where it is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Definition,
    Kind,
}

/// A definition or an operation.
#[derive(Clone, Default)]
pub(super) struct Subject {
    pub name: String,
    pub kind: Option<GroupVersionKind>,
    /// The id, if it is an operation.
    pub operation: Option<String>,
}

pub(super) struct Comparer<'g> {
    pub old: &'g Graph,
    pub new: &'g Graph,
    scope: Scope,
    coverage: Coverage<'g>,
    changes: Vec<Change>,
    /// The old and the new thing being compared.
    subjects: [Subject; 2],
    pub path: FieldPath,
    /// Objects whose fields wait to be compared, nearest first.
    pending: VecDeque<(FieldPath, TypeId, TypeId)>,
    seen: FxHashSet<(TypeId, TypeId)>,
    paths: usize,
    repeats: Option<Repeats>,
}

impl<'g> Comparer<'g> {
    pub fn new(old: &'g Graph, new: &'g Graph, scope: Scope) -> Self {
        let (changes, subjects, path, pending, seen, paths) = Default::default();
        let (coverage, repeats) = (Coverage::new(old, new), (scope == Scope::Kind).then(Repeats::default));
        Self { old, new, scope, coverage, changes, subjects, path, pending, seen, paths, repeats }
    }

    /// Lists each change at every path that has it.
    pub fn copy_to_repeats(&mut self) {
        self.coverage.notes.extend(self.repeats.as_ref().and_then(|repeats| repeats.copy(&mut self.changes)));
    }

    pub fn finish(self, compare: &dyn Fn(&Change, &Change) -> Ordering) -> Diff {
        Diff { changes: sorted(self.changes, compare), notes: self.coverage.notes }
    }

    pub fn roots(&mut self, before: Option<Root>, after: Option<Root>) {
        let (old, new) = (self.old, self.new);
        let Some((graph, root)) = after.map(|root| (new, root)).or(before.map(|root| (old, root))) else { return };
        let kind = |graph: &'g Graph, root| if let Root::Kind(id) = root { Some(&graph[id]) } else { None };
        let owner = |graph: &'g Graph, root: Root| {
            let name = graph[root.ty(graph)].name.clone().unwrap_or_else(|| root.name(graph).into());
            Subject { name, kind: kind(graph, root).map(|kind| kind.gvk.clone()), operation: None }
        };
        self.begin([before.map_or_else(|| owner(graph, root), |before| owner(old, before)), owner(graph, root)]);
        let verb = if after.is_some() { Verb::Added } else { Verb::Removed }.word();
        let what = match kind(graph, root) {
            None => format!("type {verb}"),
            Some(kind) => format!("kind {verb}{}", if kind.served { "" } else { ", not served by default" }),
        };
        let (Some(before), Some(after)) = (before, after) else {
            // Nobody writes a type that is no kind: the fields that held it tell whether anything breaks.
            let breaking = after.is_none() && (kind(graph, root).is_some() || old.kinds.is_empty());
            return self.presence(after.is_some(), what, breaking);
        };
        if let (Some(before), Some(after)) = (kind(old, before), kind(new, after)) {
            self.kinds(before, after);
        }
        let (before, after) = (before.ty(old), after.ty(new));
        self.descriptions(old[before].doc, new[after].doc);
        self.seen.insert((before, after));
        self.first_contents(before, after, 0);
        self.descend();
    }

    pub fn begin(&mut self, subjects: [Subject; 2]) {
        (self.subjects, self.path, self.paths) = (subjects, Vec::new(), 0);
        // Clearing would cost as much as the largest subject so far.
        self.seen = FxHashSet::default();
    }

    /// Compares the fields of the objects that have been met, and of all that they hold.
    pub fn descend(&mut self) {
        while let Some((path, before, after)) = self.pending.pop_front() {
            self.path = path;
            self.objects(before, after);
        }
    }

    /// The changes to one field itself, without what it holds.
    pub fn field_alone(mut self, before: &Field, after: &Field) -> Vec<Change> {
        self.fields(before, after);
        self.changes
    }

    fn record(&mut self, verb: Verb, aspect: Aspect, [before, after]: [String; 2], breaking: bool) {
        let (Subject { name: type_name, kind, .. }, path) = (self.subjects[1].clone(), self.path.clone());
        let place = match self.subjects[usize::from(verb != Verb::Removed)].clone() {
            Subject { operation: Some(id), .. } => Place::Operation(id),
            Subject { kind: Some(gvk), .. } => Place::Kind(gvk, path.clone()),
            Subject { name, .. } => Place::Type(name, path.clone()),
        };
        self.changes.push(Change { verb, aspect, type_name, kind, path, place, before, after, breaking });
    }

    pub fn presence(&mut self, is_added: bool, what: String, breaking: bool) {
        let (verb, texts) =
            if is_added { (Verb::Added, [String::new(), what]) } else { (Verb::Removed, [what, String::new()]) };
        self.record(verb, Aspect::Presence, texts, breaking);
    }

    pub fn changed(&mut self, aspect: Aspect, texts: [String; 2], breaking: bool) {
        if texts[0] != texts[1] {
            self.record(Verb::Changed, aspect, texts, breaking);
        }
    }

    /// `words` are those for no and for yes.
    fn flag(&mut self, aspect: Aspect, flags: [bool; 2], words: [&str; 2], breaking: bool) {
        if flags[0] != flags[1] {
            self.changed(aspect, flags.map(|flag| words[usize::from(flag)].into()), breaking);
        }
    }

    fn kinds(&mut self, before: &Kind, after: &Kind) {
        self.flag(Aspect::Serving, [before.served, after.served], ["not served", "served"], before.served);
        if let (Some(before), Some(after)) = (before.namespaced, after.namespaced) {
            self.flag(Aspect::Serving, [before, after], ["cluster-wide", "namespaced"], true);
        }
        self.deprecation([before, after].map(|kind| kind.deprecation.is_some()));
    }

    pub fn deprecation(&mut self, flags: [bool; 2]) {
        self.flag(Aspect::Deprecation, flags, ["not deprecated", "deprecated"], false);
    }

    fn descriptions(&mut self, before: DocId, after: DocId) {
        let texts = [self.old.doc(before), self.new.doc(after)];
        if texts[0] == texts[1] {
            return;
        }
        // A source that lists allowed values also spells them out after the prose.
        let [before, after] = texts.map(|text| text.split("Possible enum values:").next().unwrap_or_default().trim());
        if !before.is_empty() && !after.is_empty() && !before.split_whitespace().eq(after.split_whitespace()) {
            self.changed(Aspect::Description, [before.into(), after.into()], false);
        }
    }

    fn objects(&mut self, before: TypeId, after: TypeId) {
        let fields = |graph: &'g Graph, ty| Vec::from_iter(graph.fields_of(ty).into_iter().map(|field| &graph[field]));
        self.field_lists(&fields(self.old, before), &fields(self.new, after));
    }

    pub fn field_lists(&mut self, before: &[&Field], after: &[&Field]) {
        let mut unpaired: FxHashMap<&str, &Field> = before.iter().map(|&field| (&*field.name, field)).collect();
        for field in after {
            self.path.push(field.name.clone());
            match unpaired.remove(&*field.name) {
                Some(earlier) => self.fields(earlier, field),
                None => {
                    let what =
                        format!("{}{}", self.new.label(field.ty), if field.required { ", required" } else { "" });
                    self.presence(true, what, field.required && field.default.is_none());
                }
            }
            self.path.pop();
        }
        for field in before.iter().filter(|field| unpaired.contains_key(&*field.name)) {
            self.path.push(field.name.clone());
            self.presence(false, self.old.label(field.ty).to_string(), true);
            self.path.pop();
        }
    }

    fn fields(&mut self, before: &Field, after: &Field) {
        let specs = [self.old[before.ty].spec, self.new[after.ty].spec];
        let is_demanded = after.required && after.default.is_none();
        self.flag(Aspect::Required, [before.required, after.required], ["optional", "required"], is_demanded);
        if before.default != after.default && self.coverage.is_comparable(Fact::Defaults, specs) {
            let defaults = [before, after].map(|field| field.default.as_ref().map_or("", Literal::bare).into());
            self.changed(Aspect::Default, defaults, before.default.is_some());
        }
        self.deprecation([before.deprecated, after.deprecated]);
        self.descriptions(before.doc, after.doc);
        self.uses(before.ty, after.ty, 0);
    }

    /// Compares what a field, a list or a map holds.
    fn uses(&mut self, before: TypeId, after: TypeId, nesting: usize) {
        let (old, new) = (&self.old[before], &self.new[after]);
        let is_same_definition = old.name.is_some() && old.name == new.name;
        if is_same_definition && (self.scope == Scope::Definition || old.stand_in || new.stand_in) || nesting > 8 {
            return;
        }
        if old.name.is_some() && new.name.is_some() && old.shape == new.shape {
            self.changed(
                Aspect::Type,
                [self.old.label(before), self.new.label(after)].map(|label| label.to_string()),
                false,
            );
        }
        self.paths += 1;
        let may_recur = old.name.is_some() || new.name.is_some() || self.paths > MAX_PATHS;
        if !self.seen.insert((before, after)) && may_recur {
            return self.repeats.iter_mut().for_each(|repeats| repeats.skipped((before, after), &self.path));
        }
        self.first_contents(before, after, nesting);
    }

    /// `contents`, with a record for any later path that holds the same types.
    fn first_contents(&mut self, before: TypeId, after: TypeId, nesting: usize) {
        let start = self.changes.len();
        self.contents(before, after, nesting);
        if let Some(repeats) = &mut self.repeats {
            repeats.compared((before, after), &self.path, start..self.changes.len());
        }
    }

    /// Compares two types apart from their names.
    fn contents(&mut self, before: TypeId, after: TypeId, nesting: usize) {
        let (old, new) = (&self.old[before], &self.new[after]);
        if old.shape == Shape::Unknown || new.shape == Shape::Unknown {
            return;
        }
        let held = |ty: &Type| ty.items.or(if let Extra::Typed(values) = ty.extra { Some(values) } else { None });
        let graphs = (self.old, self.new);
        let labels = || [graphs.0.shape_label(before), graphs.1.shape_label(after)].map(|label| label.to_string());
        if old.shape != new.shape || held(old).is_some() != held(new).is_some() {
            let are_numbers = [old, new].iter().all(|ty| matches!(ty.shape, Shape::Integer | Shape::Number));
            if are_numbers && !self.coverage.is_comparable(Fact::Integers, [old.spec, new.spec]) {
                return;
            }
            let is_wider = new.shape == Shape::Any && new.constraints.is_empty()
                || matches!(
                    (old.shape, new.shape),
                    (Shape::Integer, Shape::Number)
                        | (Shape::Integer | Shape::String, Shape::IntOrString | Shape::Quantity)
                );
            self.changed(Aspect::Type, labels(), !is_wider);
            return;
        }
        if old.shape == Shape::Integer && old.format.is_some() && new.format.is_some() && old.format != new.format {
            self.changed(Aspect::Type, labels(), new.format.as_deref() == Some("int32"));
        }
        self.values(old, new);
        self.constraints(old, new);
        self.list_keys(old, new);
        if !old.fields.is_empty() || !new.fields.is_empty() || !old.constraints.is_empty() {
            self.pending.push_back((self.path.clone(), before, after));
        }
        if let (Some(before), Some(after)) = (held(old), held(new)) {
            self.uses(before, after, nesting + 1);
        }
    }

    fn values(&mut self, old: &Type, new: &Type) {
        if old.values == new.values || !self.coverage.is_comparable(Fact::Values, [old.spec, new.spec]) {
            return;
        }
        let only_in = |one: &Type, other: &Type| {
            let others: FxHashSet<&str> = other.values.iter().map(|value| &*value.0).collect();
            let values = one.values.iter().filter(|value| !others.contains(&*value.0));
            if one.values.is_empty() { "any".into() } else { values.map(Literal::bare).collect::<Vec<_>>().join(", ") }
        };
        let texts = [only_in(old, new), only_in(new, old)];
        // Kubernetes checks its own values in code, and is still adding them to its schema.
        let is_newly_listed = old.values.is_empty() && self.new[new.spec].release.is_some();
        let breaking = !texts[0].is_empty() && !new.values.is_empty() && !is_newly_listed;
        self.changed(Aspect::Values, texts, breaking);
    }

    fn constraints(&mut self, old: &Type, new: &Type) {
        // Indices of types mean nothing across graphs, so only keywords without any can be compared as they are.
        let is_plain = old.constraints.iter().all(|constraint| constraint.types().is_empty());
        if is_plain && (&old.constraints, &old.rules, &old.format) == (&new.constraints, &new.rules, &new.format) {
            return;
        }
        let specs = [old.spec, new.spec];
        let (before, after) = (demands(self.old, old), demands(self.new, new));
        let only_in = |one: &[String], other: &[String]| -> Vec<String> {
            one.iter().filter(|it| !other.contains(it)).cloned().collect()
        };
        let (went, came) = (only_in(&before, &after), only_in(&after, &before));
        if !(went.is_empty() && came.is_empty()) && self.coverage.is_comparable(Fact::Constraints, specs) {
            let loosened =
                new.constraints.iter().filter(|it| old.constraints.iter().any(|earlier| loosens(earlier, it)));
            let loosened: Vec<String> = loosened.map(|constraint| self.new.constraint_phrase(constraint)).collect();
            let breaking = came.iter().any(|phrase| !loosened.contains(phrase));
            self.changed(Aspect::Constraint, [went.join("; "), came.join("; ")], breaking);
        }
    }

    fn list_keys(&mut self, old: &Type, new: &Type) {
        let keys = [old, new].map(|ty| ty.list_type.as_ref().and_then(ListType::phrase).unwrap_or_default());
        if keys[0] != keys[1] && self.coverage.is_comparable(Fact::ListTypes, [old.spec, new.spec]) {
            let breaking = !keys[1].is_empty() && self.new[new.spec].release.is_none();
            self.changed(Aspect::Constraint, keys, breaking);
        }
    }
}
