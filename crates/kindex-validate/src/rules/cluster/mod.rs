//! What administers a cluster and its namespaces.

pub(super) mod events;
pub(super) mod limit_range;
pub(super) mod node;
pub(super) mod quota;
pub(super) mod scheduling;
