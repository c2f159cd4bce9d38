//! A CRD cannot refer to `PodSpec`; it spells the type out. Such copies are recognised by their fields.

use kindex_graph::{Graph, Type, TypeId};

/// The share of fields, in percent, that a copy has in common with its original. It may be some releases behind.
const MIN_LIKENESS: usize = 75;

/// The inline types that resemble a named type at least as much as they resemble any other.
#[derive(Default)]
pub(super) struct Copies<'g> {
    /// Each with whether another named type resembles it just as much.
    types: Vec<(TypeId, bool)>,
    /// What the fields that hold the original are called. That tells `podAffinity` from `podAntiAffinity`.
    holders: Vec<&'g str>,
}

impl<'g> Copies<'g> {
    pub fn of(graph: &'g Graph, id: TypeId) -> Self {
        let original = &graph[id];
        if original.name.is_none() || original.fields.len() < 2 {
            return Self::default();
        }
        let named: Vec<&Type> = graph.definitions().map(|other| &graph[other]).collect();
        let is_rival = |other: &&Type| other.short_name() != original.short_name() && likeness(original, other) > 0;
        let rivals: Vec<&Type> = named.iter().copied().filter(is_rival).collect();
        let copy = |candidate: TypeId| {
            let ty = Some(&graph[candidate]).filter(|ty| ty.name.is_none())?;
            let score = Some(likeness(original, ty)).filter(|&score| score >= MIN_LIKENESS)?;
            let rivalry = rivals.iter().map(|rival| likeness(rival, ty)).max().unwrap_or(0);
            (rivalry <= score).then_some((candidate, rivalry == score))
        };
        let holders = named.iter().flat_map(|ty| &ty.fields).filter(|field| graph.element(field.ty) == id);
        Self { types: graph.type_ids().filter_map(copy).collect(), holders: holders.map(|it| &*it.name).collect() }
    }

    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        self.types.iter().map(|&(ty, _)| ty)
    }

    /// Whether a field of this name, which holds `element`, holds a copy.
    pub fn is_held(&self, name: &str, element: TypeId) -> bool {
        let found = self.types.binary_search_by_key(&element, |&(ty, _)| ty);
        found.is_ok_and(|at| !self.types[at].1 || self.holders.contains(&name))
    }
}

/// Shared field names as a percentage of all field names; 0 when that is less than half.
fn likeness(one: &Type, other: &Type) -> usize {
    let (fewer, more) = (one.fields.len().min(other.fields.len()), one.fields.len().max(other.fields.len()));
    if fewer == 0 || fewer * 2 < more {
        return 0;
    }
    let shared = one.fields.iter().filter(|field| other.field(&field.name).is_some()).count();
    Some(100 * shared / (fewer + more - shared).max(1)).filter(|&percent| percent >= 50).unwrap_or(0)
}
