//! Search over kinds, types, field paths, allowed values, operations and descriptions.
//!
//! Each word of a query is matched once against every distinct name. One pass down the table of paths then adds up
//! what each path's steps matched, so the cost does not depend on how often a type is reused.

mod descriptions;
mod endpoints;
mod hit;
mod index;
mod name;
mod query;
mod rank;
mod usage;
mod walk;

pub use hit::{Hit, Marked, Section};
pub use index::SearchIndex;

use kindex_graph::Graph;

use query::Query;

impl SearchIndex {
    /// The best `limit` answers, best first. `graph` is the one that the index was built from.
    pub fn search(&self, graph: &Graph, text: &str, limit: usize) -> Vec<Hit> {
        let text = text.trim();
        let mut hits = endpoints::search(graph, text, limit);
        if !hits.is_empty() && (text.starts_with('/') || text.contains(" /")) {
            return hits;
        }
        hits.extend(walk::search(graph, text, limit));
        // What reads as a path was not meant as words of a sentence.
        let is_path = !hits.is_empty();
        for hit in rank::search(self, graph, &Query::new(self, text), limit) {
            if !(is_path && hit.section == Section::Descriptions) && hits.iter().all(|known| known.place != hit.place) {
                hits.push(hit);
            }
        }
        hits.truncate(limit);
        hits
    }
}
