//! Spec files in, a type graph out. A format's oddities end here.

use kindex_graph::Graph;
use kindex_yaml::Node;

/// A file as the user has it: any format, gzipped or not.
#[derive(Debug, Clone, Copy)]
pub struct File<'a> {
    /// Its path or URL, for messages and for relative references.
    pub path: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct ImportError {
    pub place: String,
    pub message: String,
}

/// Imports files that together are one spec. Discovery documents among them add short names and what is served.
pub fn import(name: &str, _files: &[File]) -> Result<Graph, ImportError> {
    Err(ImportError { place: name.into(), message: "no importer yet".into() })
}

/// The kinds that these CustomResourceDefinition objects define.
pub fn import_crds(_name: &str, _crds: &[&Node]) -> Graph {
    Graph::default()
}
