//! Dots walk: `deploy.spec.strategy`, `Probe.httpGet`, and `deploy.spec.` for what may come next.

use super::hit::Hit;
use super::name::{Name, Term};
use super::query::Query;
use crate::{FieldRef, Graph, Trail};

/// A step must match at least this well: the start of a word, or a near miss of a whole name.
const MIN_SCORE: u32 = 40;

pub(super) fn search(graph: &Graph, text: &str, limit: usize) -> Vec<Hit> {
    let unmarked = Query { terms: Vec::new(), is_capitalised: false };
    if let Some(root) = text.contains(['.', '/']).then(|| graph.resolve_root(text).ok()).flatten() {
        return vec![Hit::of_trail(graph, &Trail::at(root), &unmarked)];
    }
    let Some((first, rest)) = text.split_once('.').filter(|_| !text.contains(' ')) else { return Vec::new() };
    let Ok(root) = graph.resolve_root(first) else { return Vec::new() };
    let steps: Vec<&str> = rest.split('.').map(|step| step.split('[').next().unwrap_or_default()).collect();
    let terms = [first].iter().chain(&steps).map(|step| Term::new(step)).collect();
    let query = Query { terms, ..unmarked };

    let mut trail = Trail::at(root);
    let mut choices = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        if index > 0 {
            let Some(&best) = choices.first() else { return Vec::new() };
            trail.fields.push(best);
        }
        choices = matching_children(graph, &trail, step);
    }
    let hit = |&field| {
        Hit::of_trail(graph, &Trail { root, fields: trail.fields.iter().copied().chain([field]).collect() }, &query)
    };
    choices.iter().take(limit).map(hit).collect()
}

/// The fields below a trail that a step may mean, best first. An empty step means all of them.
fn matching_children(graph: &Graph, trail: &Trail, step: &str) -> Vec<FieldRef> {
    let children = graph.children(trail.ty(graph));
    if step.is_empty() {
        return children;
    }
    let mut query = Query { terms: vec![Term::new(step)], is_capitalised: false };
    for _attempt in ["as written", "as a typo"] {
        let mut ranked: Vec<(u32, FieldRef)> = Vec::new();
        for &field in &children {
            let score = query.score(&Name::new(&graph[field].name)).sum();
            if score >= MIN_SCORE {
                ranked.insert(ranked.partition_point(|known| known.0 >= score), (score, field));
            }
        }
        if !ranked.is_empty() {
            return ranked.into_iter().map(|(_, field)| field).collect();
        }
        query.terms[0].forgive_typos();
    }
    Vec::new()
}
