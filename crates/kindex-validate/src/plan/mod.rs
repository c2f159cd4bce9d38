//! What is worked out once for a type, when a manifest first uses it.

pub(crate) mod keywords;
mod rule_set;

use std::sync::OnceLock;

use kindex_graph::{Constraint, FieldRef, Graph, OBJECT_META, Shape, TypeId};
use kindex_releases::Gates;
use rustc_hash::{FxHashMap, FxHashSet};

use keywords::Keywords;
pub(crate) use rule_set::{CheckFn, Quirk, Subject};

pub(crate) struct Plans {
    pub gates: Gates,
    subjects: &'static [&'static Subject],
    plans: Vec<OnceLock<Box<Plan>>>,
}

pub(crate) struct Plan {
    /// With the fields of its `allOf` parts.
    pub fields: FxHashMap<String, FieldPlan>,
    /// The fields that have a default, in order.
    pub defaults: Vec<(FieldRef, serde_json::Value)>,
    pub keywords: Keywords,
    pub checks: Vec<CheckFn>,
    pub is_object_meta: bool,
    /// The type has alternatives, which may know further fields.
    pub has_parts: bool,
    part_fields: FxHashSet<String>,
}

impl Plan {
    /// Whether a pattern or an alternative of the type takes this key.
    pub fn is_known_to_a_part(&self, key: &str) -> bool {
        self.keywords.pattern_fields(key).next().is_some() || self.part_fields.contains(key)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FieldPlan {
    pub field: FieldRef,
    pub handling: FieldHandling,
    pub may_be_empty: bool,
    /// The allowed values, where the spec lists none, or lists an empty one that the server may refuse.
    pub values: &'static [&'static str],
}

/// What becomes of a built-in field once it has decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FieldHandling {
    Checked,
    Unchecked,
    Dropped,
}

impl Plans {
    pub fn new(graph: &Graph, minor: Option<u32>, subjects: &'static [&'static Subject]) -> Self {
        Self { gates: Gates::of(minor), subjects, plans: graph.type_ids().map(|_| OnceLock::new()).collect() }
    }

    pub fn get(&self, graph: &Graph, ty: TypeId) -> &Plan {
        self.plans[ty.index()].get_or_init(|| Box::new(self.plan(graph, ty)))
    }

    fn plan(&self, graph: &Graph, ty: TypeId) -> Plan {
        let name = graph[ty].name.as_deref().unwrap_or_default();
        let subjects = if name.is_empty() { &[] } else { self.subjects };
        let quirks: Vec<_> =
            subjects.iter().flat_map(|subject| subject.quirks).filter(|(of, ..)| is_named(name, of)).collect();
        let quirks_of = |field: FieldRef| {
            quirks.iter().filter(move |(_, of, _)| *of == graph[field].name).map(|(.., quirk)| *quirk)
        };

        let mut fields = FxHashMap::default();
        let mut required = Vec::new();
        let declared = declared_fields(graph, ty);
        for &field in &declared {
            let handling = self.handling(graph, field, quirks_of(field));
            let demanded =
                handling == FieldHandling::Checked && !quirks_of(field).any(|quirk| quirk == Quirk::Optional);
            if field.owner == ty && graph[field].required && demanded {
                required.push(graph[field].name.as_str());
            }
            let may_be_empty = quirks_of(field).any(|quirk| quirk == Quirk::MayBeEmpty);
            let published = &graph[graph.element(graph[field].ty)].values;
            let values =
                quirks_of(field).find_map(|quirk| if let Quirk::Values(values) = quirk { Some(values) } else { None });
            let values = values
                .filter(|_| published.is_empty() || published.iter().any(|value| value.0 == "\"\""))
                .unwrap_or_default();
            fields.entry(graph[field].name.clone()).or_insert(FieldPlan { field, handling, may_be_empty, values });
        }
        let own = declared.iter().copied().filter(|field| field.owner == ty);
        let checks = subjects.iter().flat_map(|subject| subject.checks).filter(|(of, _)| is_named(name, of));
        let has_parts = graph.parts(ty).len() > 1;
        let part_fields = if has_parts { graph.fields_of(ty) } else { Vec::new() };
        Plan {
            fields,
            defaults: own.filter_map(|field| Some((field, graph[field].default.as_ref()?.to_value()))).collect(),
            keywords: Keywords::new(&graph[ty], &required),
            checks: checks.map(|(_, check)| *check).collect(),
            is_object_meta: name == OBJECT_META,
            has_parts,
            part_fields: part_fields.into_iter().map(|field| graph[field].name.clone()).collect(),
        }
    }

    fn handling(&self, graph: &Graph, field: FieldRef, quirks: impl Iterator<Item = Quirk>) -> FieldHandling {
        let is_status = graph[field].name == "status" && graph[graph[field].ty].shape == Shape::Object;
        let in_release = graph[graph[field.owner].spec].release.is_some() && graph[graph[field].ty].name.is_some();
        let usual = if is_status && in_release { FieldHandling::Unchecked } else { FieldHandling::Checked };
        quirks.fold(usual, |handling, quirk| match quirk {
            Quirk::Gated(gate) if self.gates.is_on(gate) => handling,
            Quirk::Gated(gate) if self.gates.is_off(gate) && self.gates.minor().is_some() => FieldHandling::Dropped,
            Quirk::Gated(_) | Quirk::Unchecked => FieldHandling::Unchecked,
            _ => handling,
        })
    }
}

/// The type's own fields, then those of its `allOf` parts.
fn declared_fields(graph: &Graph, ty: TypeId) -> Vec<FieldRef> {
    let mut owners = vec![ty];
    let mut next = 0;
    while let Some(&owner) = owners.get(next) {
        for constraint in &graph[owner].constraints {
            if let Constraint::AllOf(parts) = constraint {
                let new: Vec<_> = parts.iter().copied().filter(|part| !owners.contains(part)).collect();
                owners.extend(new);
            }
        }
        next += 1;
    }
    let fields = |owner: TypeId| (0..graph[owner].fields.len() as u32).map(move |index| FieldRef { owner, index });
    owners.into_iter().flat_map(fields).collect()
}

/// Whether a definition's name ends as the pattern does: `core.v1.PodSpec`, or `autoscaling.*.MetricSpec`.
fn is_named(name: &str, pattern: &str) -> bool {
    let mut parts = name.rsplit('.');
    pattern.rsplit('.').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
}
