//! What administers a cluster and its namespaces.

pub(super) mod disruption;
pub(super) mod events;
pub(super) mod lease;
pub(super) mod limit_range;
pub(super) mod namespace;
pub(super) mod node;
pub(super) mod priority;
pub(super) mod quota;
