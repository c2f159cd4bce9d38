//! Operations by their path: `POST /api/v1/namespaces/default/pods`, or any part of it.

use kindex_graph::{Graph, OperationId};

use super::hit::{Hit, Marked};
use super::query::Query;

pub(super) fn search(graph: &Graph, text: &str, limit: usize) -> Vec<Hit> {
    let (method, path) = text.split_once(' ').map_or(("", text), |(method, path)| (method, path.trim()));
    let path = path.split('?').next().unwrap_or_default();
    // A whole URL, as pasted from a log, goes by its path.
    let path = path.split_once("://").map_or(path, |(_, rest)| &rest[rest.find('/').unwrap_or(0)..]);
    let is_api_version = || graph.kinds.iter().any(|kind| kind.gvk.api_version() == text);
    if !path.contains('/') || path.contains(' ') || is_api_version() {
        return Vec::new();
    }
    let typed: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let mut ranked: Vec<(usize, OperationId, usize)> = Vec::new();
    for id in graph.operation_ids() {
        let operation = &graph[id];
        if !method.is_empty() && !operation.method.eq_ignore_ascii_case(method) {
            continue;
        }
        let Some((cost, start)) = fit(&typed, &operation.path) else { continue };
        let cost = 2 * (cost + 4 * usize::from(operation.deprecated)) + usize::from(operation.method != "GET");
        ranked.insert(ranked.partition_point(|known| known.0 <= cost), (cost, id, start));
        ranked.truncate(limit);
    }
    let hit = |(_, id, start): (usize, OperationId, usize)| {
        let mut hit = Hit::of_operation(graph, id, &Query { terms: Vec::new(), is_capitalised: false });
        hit.path = Marked::default();
        // The first piece is what stands before the leading slash.
        for (at, segment) in graph[id].path.split('/').enumerate() {
            hit.path.push(if at > 0 { "/" } else { "" }, false);
            hit.path.push(segment, at > start && at <= start + typed.len());
        }
        hit
    };
    ranked.into_iter().map(hit).collect()
}

/// How loosely the typed segments fit a run of the template's, and where that run starts.
fn fit(typed: &[&str], template: &str) -> Option<(usize, usize)> {
    let segments: Vec<&str> = template.split('/').filter(|segment| !segment.is_empty()).collect();
    let cost_at = |start: usize| {
        let mut cost = start + 3 * (segments.len() - start - typed.len());
        let mut guesses = 0;
        for (at, (typed_segment, segment)) in typed.iter().zip(&segments[start..]).enumerate() {
            let is_start = segment.get(..typed_segment.len()).is_some_and(|s| s.eq_ignore_ascii_case(typed_segment));
            match (is_start, segment.len() == typed_segment.len()) {
                (true, true) => {}
                (true, false) if at + 1 == typed.len() => cost += 4,
                // A run begins with a fixed segment, or any two words would fit.
                _ if segment.starts_with('{') && (at > 0 || start == 0) => guesses += 1,
                _ => return None,
            }
        }
        // `pods/exec` more likely names a subresource than a pod, and the words' search finds that.
        (guesses == 0 || typed.len() > 2 || start == 0).then_some((cost + 2 * guesses, start))
    };
    (0..(segments.len() + 1).checked_sub(typed.len())?).filter_map(cost_at).min()
}
