//! Specs layered into one graph.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kindex_graph::{DocId, Graph, SearchIndex, first_sentence};

use super::LoadedSpec;
use crate::ui::plain_text;

/// Cheap to clone, and it dereferences to the graph.
#[derive(Clone)]
pub struct Layers(Arc<Joined>);

struct Joined {
    specs: Vec<Arc<LoadedSpec>>,
    graph: Arc<Graph>,
    search_index: Mutex<SearchIndex>,
}

impl Deref for Layers {
    type Target = Graph;
    fn deref(&self) -> &Graph {
        &self.0.graph
    }
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        self.is_made_of(other.specs())
    }
}

impl Layers {
    pub(super) fn new(specs: Vec<Arc<LoadedSpec>>) -> Self {
        let graph = match specs.as_slice() {
            [only] => only.graph.clone(),
            _ => Arc::new(Graph::layered(specs.iter().map(|spec| &*spec.graph))),
        };
        Self(Arc::new(Joined { specs, graph, search_index: Mutex::default() }))
    }

    pub(super) fn is_made_of(&self, specs: &[Arc<LoadedSpec>]) -> bool {
        self.specs() == specs
    }

    /// Lowest layer first.
    pub fn specs(&self) -> &[Arc<LoadedSpec>] {
        &self.0.specs
    }

    /// It starts empty, and whoever searches advances it.
    pub fn search_index(&self) -> MutexGuard<'_, SearchIndex> {
        self.0.search_index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `LoadedSpec::need_docs` for every layer.
    pub fn need_docs(&self) -> bool {
        self.specs().iter().filter(|spec| !spec.need_docs()).count() == 0
    }

    /// `Graph::doc`, but it reruns the caller when the descriptions arrive.
    pub fn doc(&self, id: DocId) -> &str {
        if !id.is_none() && !self.has_docs() {
            self.need_docs();
        }
        self.0.graph.doc(id)
    }

    /// The first sentence of `doc`, as plain text.
    pub fn summary(&self, id: DocId) -> String {
        plain_text(&first_sentence(self.doc(id)))
    }
}
