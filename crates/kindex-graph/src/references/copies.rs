//! A CRD cannot refer to `PodSpec`; it spells the type out. Such copies are recognised by their fields.

use crate::{Graph, Type, TypeId};

/// The share of fields, in percent, that a copy has in common with its original. It may be some releases behind.
const MIN_LIKENESS: usize = 75;

impl Graph {
    /// The inline types that resemble this named type more than they resemble any other.
    pub(super) fn copies(&self, id: TypeId) -> Vec<TypeId> {
        let original = &self[id];
        if original.name.is_none() || original.fields.len() < 2 {
            return Vec::new();
        }
        let rivals = self.definitions().map(|other| &self[other]);
        let rivals: Vec<&Type> = rivals
            .filter(|rival| rival.short_name() != original.short_name() && likeness(original, rival) > 0)
            .collect();
        let is_copy = |ty: &Type| {
            let score = if ty.name.is_none() { likeness(original, ty) } else { 0 };
            score >= MIN_LIKENESS && rivals.iter().all(|rival| likeness(rival, ty) < score)
        };
        self.type_ids().filter(|&candidate| is_copy(&self[candidate])).collect()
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
