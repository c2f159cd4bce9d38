//! What a route names in a graph.

use kindex_graph::{FieldPath, Graph, OperationId, Place, Root, Trail};

use crate::operations::tags_of;
use crate::route::Page;

/// It leaves out the selected field and the tab, so those change without a new page.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Home,
    Schema(Root),
    Operation(OperationId),
    Tag(String),
    Missing(Page),
}

impl Subject {
    pub fn of(graph: &Graph, page: &Page) -> Self {
        let found = match page {
            Page::Place(Place::Kind(gvk, _)) => {
                graph.kind(&gvk.api_version(), &gvk.kind).map(Root::Kind).map(Self::Schema)
            }
            Page::Place(Place::Type(name, _)) => graph.type_named(name).map(Root::Type).map(Self::Schema),
            Page::Place(Place::Operation(id)) => graph.operation(id).map(Self::Operation),
            Page::Tag(tag) => {
                graph.operations.iter().flat_map(tags_of).any(|other| other == tag).then(|| Self::Tag(tag.clone()))
            }
            Page::Unknown(_) => None,
            _ => Some(Self::Home),
        };
        found.unwrap_or_else(|| Self::Missing(page.clone()))
    }
}

/// The selected field.
pub fn path_of(page: &Page) -> &[String] {
    match page {
        Page::Place(Place::Kind(_, path) | Place::Type(_, path)) => path,
        _ => &[],
    }
}

/// The place of a field below a kind or a type.
pub fn place_in(graph: &Graph, root: Root, path: FieldPath) -> Place {
    match Trail::at(root).place(graph) {
        Place::Kind(gvk, _) => Place::Kind(gvk, path),
        Place::Type(name, _) => Place::Type(name, path),
        operation => operation,
    }
}
