//! Operations: their lists, by kind or by tag, and the page of one.

mod list;
mod page;
mod reference;
mod snippets;

use kindex_graph::{DocId, Graph, Operation};

pub use list::{OperationList, TagPage, operation_line};
pub use page::OperationPage;

/// An operation without tags is filed under "untagged", so that it can be found.
pub fn tags_of(operation: &Operation) -> impl Iterator<Item = &str> {
    operation.tags.iter().map(String::as_str).chain(operation.tags.is_empty().then_some("untagged"))
}

pub fn tag_doc(graph: &Graph, name: &str) -> DocId {
    graph.specs.iter().flat_map(|spec| &spec.tags).rfind(|tag| tag.name == name).map_or(DocId::NONE, |tag| tag.doc)
}
