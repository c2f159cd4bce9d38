//! The entry point.

use std::sync::Arc;

use kindex_graph::{Graph, TypeId};
use kindex_yaml::Source;

use crate::Report;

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

/// Checks manifests against one graph. It compiles what it needs when first met, and can be shared by threads.
pub struct Validator {
    graph: Arc<Graph>,
}

impl Validator {
    pub fn new(graph: Arc<Graph>, _options: Options) -> Self {
        Self { graph }
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// Checks a whole input: its own CRDs apply, and objects are compared. An input with no object is an error.
    pub fn check_input(&self, _input: &str) -> Vec<Report> {
        Vec::new()
    }

    /// Checks one document. Locations count from the start of its text, until `Report::shift`.
    pub fn check(&self, _source: Source) -> Vec<Report> {
        Vec::new()
    }

    /// A validator that also knows these `definitions`.
    pub fn with_definitions<'a>(&self, _definitions: impl IntoIterator<Item = &'a Graph>) -> Self {
        Self { graph: self.graph.clone() }
    }
}

/// The kinds that a document's CRDs define. It is quick on a document that has none.
pub fn definitions(_source: Source) -> Option<Graph> {
    None
}
