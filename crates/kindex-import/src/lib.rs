//! Spec files in, a type graph out. A format's oddities end here.
//!
//! ```
//! let bytes = br#"{"openapi": "3.1.0", "components": {"schemas": {"Seed": {"type": "string"}}}}"#;
//! let graph = kindex_import::import("garden", &[kindex_import::File { path: "garden.json", bytes }]).unwrap();
//! assert!(graph.type_named("Seed").is_some());
//! ```

mod crd;
mod document;
mod files;
mod importer;
mod input;
mod json_schema;
mod kinds;
mod naming;
mod nodes;
mod openapi;
mod problems;
mod prose;
mod reference;
mod schema;
mod swagger_doc;
mod typescript;

use kindex_graph::Graph;
use kindex_yaml::Node;

use document::{Document, Format};
pub use files::{missing_references, separate_specs};
use importer::Importer;
pub use kinds::assume_default_server;

/// A file as the user has it: any format, gzipped or not.
#[derive(Debug, Clone, Copy)]
pub struct File<'a> {
    /// Its path or URL, for messages and for relative references.
    pub path: &'a str,
    pub bytes: &'a [u8],
}

impl File<'_> {
    /// Its path as references are resolved, and as `missing_references` would name it.
    pub fn plain_path(&self) -> String {
        reference::plain_path(self.path)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct ImportError {
    pub place: String,
    pub message: String,
}

impl ImportError {
    fn new(place: impl Into<String>, message: impl Into<String>) -> Self {
        Self { place: place.into(), message: message.into() }
    }
}

/// Imports files that together are one spec. Discovery documents among them add short names and what is served.
///
/// It fails only when no file holds a spec. Anything less is listed in the spec's `problems`.
pub fn import(name: &str, files: &[File]) -> Result<Graph, ImportError> {
    let mut errors = Vec::new();
    let texts = input::texts(files, &mut errors);
    let trees = input::trees(&texts, &mut errors);
    let documents = document::documents(&trees);
    if !documents.iter().any(|document| document.format.is_some_and(Format::has_types)) {
        return Err(errors.into_iter().next().unwrap_or_else(|| document::not_a_spec(name, files, &documents)));
    }
    Ok(Importer::new(&documents, errors).run(name))
}

/// The kinds that these CustomResourceDefinition objects define.
pub fn import_crds(name: &str, crds: &[&Node]) -> Graph {
    let documents: Vec<_> = crds.iter().map(|crd| Document::alone(name, crd, Format::Crd)).collect();
    Importer::new(&documents, Vec::new()).run(name)
}
