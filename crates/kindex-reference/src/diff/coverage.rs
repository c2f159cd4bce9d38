//! Sources of one API differ in what they publish: Kubernetes' Swagger file has no enums, and its server's has.
//! Silence about all of something is not a change to each.

use kindex_graph::{Extra, Graph, Kind, Role, Shape, SpecId, Type};

/// A spec that is no Kubernetes release must have this many of something before another's lack of it is put down to
/// its source.
const MANY: usize = 10;

#[derive(Clone, Copy)]
pub(super) enum Fact {
    Values,
    Defaults,
    Constraints,
    ListTypes,
    Integers,
    Nullability,
    ClosedObjects,
}

const FACTS: [(Fact, &str); 7] = [
    (Fact::Values, "allowed values"),
    (Fact::Defaults, "defaults"),
    (Fact::Constraints, "constraints"),
    (Fact::ListTypes, "list keys"),
    (Fact::Integers, "integer types"),
    (Fact::Nullability, "nullable fields"),
    (Fact::ClosedObjects, "rules for unknown fields"),
];

/// For each spec of the two graphs, how many of its types state each fact.
pub(super) struct Coverage<'g> {
    sides: [(&'g Graph, Vec<FactCounts>); 2],
    pub notes: Vec<String>,
}

/// `None` for CRDs, which are the source itself and so always say everything.
type FactCounts = Option<[usize; FACTS.len()]>;

impl<'g> Coverage<'g> {
    pub fn new(old: &'g Graph, new: &'g Graph) -> Self {
        Self { sides: [old, new].map(|graph| (graph, count(graph))), notes: Vec::new() }
    }

    /// Whether a difference in this fact between these specs is real. When it is not, that is noted.
    pub fn is_comparable(&mut self, fact: Fact, specs: [SpecId; 2]) -> bool {
        let stated = |side: usize| self.sides[side].1[specs[side].index()].map(|counts| counts[fact as usize]);
        let spec = |side: usize| &self.sides[side].0[specs[side]];
        // Two specs of one format can both state these facts, so if one states none, its author removed them.
        let both_can_state =
            matches!(fact, Fact::Nullability | Fact::ClosedObjects) && spec(0).format == spec(1).format;
        let is_silent = |&side: &usize| {
            let other_states_many = || !both_can_state && stated(1 - side).is_none_or(|n| n >= MANY);
            stated(side) == Some(0) && (spec(side).release.is_some() || other_states_many())
        };
        let Some(side) = (0..2).find(is_silent) else { return true };
        let note = format!("{} publishes no {}, so they are not compared.", spec(side).name, FACTS[fact as usize].1);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        false
    }
}

/// A release's Swagger file has alpha and beta versions, and its server's documents only those that are served.
#[derive(Default)]
pub(super) struct Unserved<'g> {
    /// Of the types that one side has and the other could not list.
    packages: Vec<&'g str>,
    pub note: Option<String>,
}

impl<'g> Unserved<'g> {
    pub fn between(old: &'g Graph, new: &'g Graph) -> Self {
        let (silent, packages) = match [old, new].map(|graph| graph.release().map(|_| unserved_packages(graph))) {
            [Some(none), Some(some)] if none.is_empty() && !some.is_empty() => (old, some),
            [Some(some), Some(none)] if none.is_empty() && !some.is_empty() => (new, some),
            _ => return Self::default(),
        };
        let name = silent.specs.iter().rfind(|spec| spec.release.is_some()).map_or("", |spec| &spec.name);
        let note = format!("{name} lists only the versions that it serves by default, so the others are not compared.");
        let is_listed = |own: &&str| silent.types.iter().any(|ty| package(ty) == Some(own));
        Self { packages: packages.into_iter().filter(|own| !is_listed(own)).collect(), note: Some(note) }
    }

    pub fn holds(&self, ty: &Type) -> bool {
        package(ty).is_some_and(|own| self.packages.contains(&own))
    }
}

fn unserved_packages(graph: &Graph) -> Vec<&str> {
    let is_unserved = |kind: &&Kind| kind.role == Role::Resource && !kind.served && kind.custom.is_none();
    graph.kinds.iter().filter(is_unserved).filter_map(|kind| package(&graph[kind.ty])).collect()
}

fn package(ty: &Type) -> Option<&str> {
    Some(ty.name.as_ref()?.rsplit_once('.')?.0)
}

fn count(graph: &Graph) -> Vec<FactCounts> {
    let mut counts = vec![Some([0; FACTS.len()]); graph.specs.len()];
    for ty in &graph.types {
        for (count, (fact, _)) in counts[ty.spec.index()].iter_mut().flatten().zip(FACTS) {
            *count += usize::from(states(ty, fact));
        }
    }
    for spec in graph.spec_ids().filter(|&spec| graph[spec].release.is_none()) {
        if graph.kinds.iter().any(|kind| kind.spec == spec && kind.custom.is_some()) {
            counts[spec.index()] = None;
        }
    }
    counts
}

fn states(ty: &Type, fact: Fact) -> bool {
    match fact {
        Fact::Values => !ty.values.is_empty(),
        Fact::Defaults => ty.fields.iter().any(|field| field.default.is_some()),
        Fact::Constraints => !ty.rules.is_empty() || ty.constraints.iter().any(|it| it.types().is_empty()),
        Fact::ListTypes => ty.list_type.is_some(),
        Fact::Integers => ty.shape == Shape::Integer,
        Fact::Nullability => ty.nullable || ty.shape == Shape::Null,
        Fact::ClosedObjects => ty.extra == Extra::Closed,
    }
}
