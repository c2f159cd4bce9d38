//! Persistent volumes, their claims and classes, and the objects of CSI.

pub(super) mod claim;
pub(super) mod class;
pub(super) mod csi;
pub(super) mod persistent_volume;
