//! A custom resource's defaults. One may hold fields with defaults of their own, so they can multiply.

use kindex_graph::TypeId;
use kindex_yaml::{Entry, MAX_DEPTH, Node, Span};
use serde_json::Value as Json;

use super::{Decoder, Trail, has_key};
use crate::findings::Finding;
use crate::plan::Plan;
use crate::schema::UNCHECKED_KEYWORD;
use crate::wording::label;

/// Defaults may add this many values to one object, which is about the most that a server stores. 64 bytes of text
/// count as one.
const MAX_ADDED: usize = 100_000;

impl<'s> Decoder<'_, 's> {
    /// `place` stands for the map in findings.
    pub(super) fn add_defaults(&mut self, entries: &mut Vec<Entry<'s>>, plan: &Plan, trail: &Trail, place: Span) {
        let (graph, mut added) = (self.graph, Vec::new());
        let is_written = has_key(entries.iter(), plan.defaults.len());
        for (field, default) in &plan.defaults {
            let (name, ty) = (&graph[*field].name, graph[*field].ty);
            if is_written(name) || self.is_dropped_status(name, trail) {
                continue;
            }
            let Some(node) = self.default(default, ty, &trail.key(name, place), place) else { break };
            added.push(Entry { key: name.clone().into(), key_span: place, node });
        }
        drop(is_written);
        entries.append(&mut added);
    }

    /// The default, decoded. `None` past the limit.
    fn default(&mut self, default: &Json, ty: TypeId, trail: &Trail, place: Span) -> Option<Node<'s>> {
        let mut node =
            self.afford(default, trail, place).then(|| Node::from_json(default, Span { end: place.start, ..place }))?;
        let in_list = std::mem::take(&mut self.in_list);
        self.value(&mut node, ty, trail);
        self.in_list = in_list;
        Some(node)
    }

    /// Counts a default against the limit, and reports the first that passes it.
    pub(super) fn afford(&mut self, default: &Json, trail: &Trail, place: Span) -> bool {
        if self.lacks_defaults {
            return false;
        }
        self.added += size(default) + trail.key.map_or(0, |(key, _)| key.len() / 64);
        self.lacks_defaults = self.added > MAX_ADDED || trail.depth > MAX_DEPTH;
        if self.lacks_defaults {
            let mut path = trail.path();
            path.0.truncate(1);
            let message = format!(
                "The defaults in {} pass the limit of {MAX_ADDED} values or {MAX_DEPTH} levels, so this object's values were not checked.",
                label(&path)
            );
            self.findings.incomplete = true;
            self.findings.add(Finding::new(UNCHECKED_KEYWORD, path, place, message));
        }
        !self.lacks_defaults
    }
}

fn size(value: &Json) -> usize {
    1 + match value {
        Json::String(text) => text.len() / 64,
        Json::Array(items) => items.iter().map(size).sum(),
        Json::Object(entries) => entries.iter().map(|(key, value)| key.len() / 64 + size(value)).sum(),
        _ => 0,
    }
}
