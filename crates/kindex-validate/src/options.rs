//! What the user can choose about validation.

use kindex_graph::TypeId;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A kind with no schema is skipped instead of being an error.
    pub ignore_missing_schemas: bool,
    /// Kinds to skip, as `Kind` or `apiVersion/Kind`.
    pub skip: Vec<String>,
    /// What a document without `kind` is checked against.
    pub ty: Option<TypeId>,
    /// The minor version of Kubernetes whose rules apply, in place of the graph's own.
    pub minor: Option<u32>,
}
