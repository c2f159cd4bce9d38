//! Explains a field that its type does not have: misplaced, misspelt, or neither.

use std::collections::VecDeque;

use kindex_graph::{Extra, Graph, Shape, TypeId};
use kindex_yaml::{Entry, Node};

use super::{Decoder, UNKNOWN_FIELD, UNLISTED_FIELD, types};
use crate::findings::Finding;
use crate::wording::{code, label, list, nearest};
use crate::{Path, Remedy, Step};

/// How many levels up or down a misplaced field's home is looked for.
const MAX_DISTANCE: usize = 4;

/// An unknown entry, taken out of the tree. It is explained once the rest is decoded and can be looked at.
pub(crate) struct Stray<'s> {
    entry: Entry<'s>,
    owner: TypeId,
    path: Path,
}

/// A map that is in the manifest, or could be added to it.
#[derive(Clone)]
struct Home<'a> {
    path: Path,
    ty: TypeId,
    node: Option<&'a Node<'a>>,
    /// Steps from the stray. One into a map that is not written counts double.
    distance: usize,
}

impl<'s> Decoder<'_, 's> {
    pub(super) fn keep_stray(&mut self, entry: &Entry<'s>, owner: TypeId, path: Path) {
        if self.strays.len() <= crate::findings::LIMIT {
            self.strays.push(Stray { entry: entry.clone(), owner, path });
        }
    }

    pub(super) fn report_stray(&mut self, stray: &Stray, root: &Node, root_type: TypeId) {
        let Stray { entry, owner, path } = stray;
        let graph = self.graph;
        let start = format!("{} has no field {}", self.owner_name(*owner, path), code(&entry.key));
        let names = || graph[*owner].fields.iter().map(|field| field.name.as_str());
        let mut parent = path.clone();
        parent.0.pop();
        let (message, remedy, meant) = if let Some(home) = find_home(graph, stray, root, root_type) {
            let place = if home.0.is_empty() { "at the top level".into() } else { format!("under `{home}`") };
            (format!("{start}; it belongs {place}."), Some(Remedy::Move(home.clone())), Some(home.with(&entry.key)))
        } else if let Some(near) = nearest(&entry.key, names()).or_else(|| namesake(graph, stray, root, root_type)) {
            (format!("{start}; did you mean {}?", code(near)), None, Some(parent.with(near)))
        } else if (1..=8).contains(&names().len()) {
            (format!("{start}; it takes {}.", list(names(), "and")), None, None)
        } else {
            (format!("{start}."), None, None)
        };
        self.findings.add(Finding::new(UNKNOWN_FIELD, path.clone(), entry.key_span, message)).remedy = remedy;
        meant.into_iter().for_each(|meant| self.findings.explain(meant));
    }

    pub(super) fn report_unlisted(&mut self, entry: &Entry, owner: TypeId, path: Path) {
        if self.findings.is_full(UNLISTED_FIELD) {
            self.findings.overflow(UNLISTED_FIELD);
            return;
        }
        let graph = self.graph;
        let near = nearest(&entry.key, graph.fields_of(owner).into_iter().map(|field| graph[field].name.as_str()));
        let ending = near.map_or(", so it may be ignored.".into(), |near| format!("; did you mean {}?", code(near)));
        let message = format!("{} does not list a field {}{ending}", self.owner_name(owner, &path), code(&entry.key));
        self.findings.add(Finding::new(UNLISTED_FIELD, path, entry.key_span, message)).remedy =
            near.map(|near| Remedy::Rename(near.into()));
    }

    /// What to call the map that holds the entry at `path`: its type's name, or else its field's.
    pub(super) fn owner_name(&self, owner: TypeId, path: &Path) -> String {
        let parent = || label(&Path(path.0[..path.0.len().saturating_sub(1)].to_vec()));
        self.graph[owner].short_name().map_or_else(parent, str::to_owned)
    }
}

/// The one unwritten field whose name has the stray's at an end, or the other way round: `apiKeyRef` for `apiKey`.
fn namesake<'g>(graph: &'g Graph, stray: &Stray, root: &Node, root_type: TypeId) -> Option<&'g str> {
    const SHORTEST: usize = 4;
    let holder = ancestors(graph, &stray.path, root, root_type).pop()?.node?;
    let ends = |long: &str, short: &str| short.len() >= SHORTEST && (long.starts_with(short) || long.ends_with(short));
    let written = stray.entry.key.to_ascii_lowercase();
    let mut alike = graph[stray.owner].fields.iter().filter(|field| {
        let name = field.name.to_ascii_lowercase();
        (ends(&name, &written) || ends(&written, &name))
            && is_free(holder, &field.name)
            && suits(graph, &stray.entry.node, field.ty)
    });
    alike.next().filter(|_| alike.next().is_none()).map(|field| field.name.as_str())
}

/// A default stands where nothing is written.
fn is_free(map: &Node, key: &str) -> bool {
    map.get(key).is_none_or(|node| node.span.is_empty())
}

/// The nearest map that has such a field, could hold this value, and does not have it yet.
fn find_home(graph: &Graph, stray: &Stray, root: &Node, root_type: TypeId) -> Option<Path> {
    let Stray { entry, path, .. } = stray;
    let mut queue: VecDeque<Home> = ancestors(graph, path, root, root_type).into_iter().rev().collect();
    let mut fitting = Vec::new();
    let mut seen = Vec::new();
    while let Some(home) = queue.pop_front() {
        if home.distance > MAX_DISTANCE || seen.len() > 2000 || seen.contains(&home.path) {
            continue;
        }
        let takes_it = graph[home.ty].field(&entry.key).is_some_and(|field| suits(graph, &entry.node, field.ty));
        let free = home.node.is_none_or(|node| is_free(node, &entry.key));
        // A scalar such as `name` fits almost anywhere. Far off, only a written map straight above or below is believed.
        let in_line = path.starts_with(&home.path) || home.path.0.starts_with(&path.0[..path.0.len() - 1]);
        let likely =
            (home.node.is_some() && in_line) || home.distance <= 2 || entry.node.is_map() || entry.node.is_list();
        if takes_it && free && likely {
            fitting.push(home.clone());
        }
        queue.extend(children(graph, &home, entry));
        seen.push(home.path);
    }
    let best = fitting.iter().min_by_key(|home| (home.distance, home.node.is_none()))?;
    // Of several maps that are not written, none is a better guess than the others.
    let is_alone = fitting.iter().filter(|home| home.distance == best.distance).count() == 1;
    (best.node.is_some() || is_alone).then(|| best.path.clone())
}

/// The value has the type's form, and if it has keys, the type knows one of them.
fn suits(graph: &Graph, node: &Node, ty: TypeId) -> bool {
    let (sample, element) = (node.items().first().unwrap_or(node), &graph[graph[ty].items.unwrap_or(ty)]);
    let known = |entry: &Entry| element.field(&entry.key).is_some();
    types::could_be(node, &graph[ty])
        && (element.extra != Extra::Closed || sample.entries().is_empty() || sample.entries().iter().any(known))
}

/// The maps from the root down to the one that held the stray.
fn ancestors<'a>(graph: &Graph, path: &Path, root: &'a Node<'a>, root_type: TypeId) -> Vec<Home<'a>> {
    let mut homes = Vec::new();
    let mut here = Some((root, root_type));
    for (depth, step) in path.0.iter().enumerate() {
        let Some((node, ty)) = here else { break };
        here = match step {
            Step::Index(index) => node.items().get(*index).zip(graph[ty].items),
            Step::Key(key) => {
                let distance = path.0[depth + 1..].iter().filter(|step| matches!(step, Step::Key(_))).count();
                homes.push(Home { path: Path(path.0[..depth].to_vec()), ty, node: Some(node), distance });
                let values = if let Extra::Typed(values) = graph[ty].extra { Some(values) } else { None };
                node.get(key).zip(graph[ty].field(key).map(|field| field.ty).or(values))
            }
        };
    }
    homes
}

/// The maps one field below. Of a list, it is the last item written before the stray, unless one item needs it.
fn children<'a>(graph: &Graph, home: &Home<'a>, stray: &Entry) -> Vec<Home<'a>> {
    let fields = graph[home.ty].fields.iter().filter(|field| field.name != "status");
    let homes = fields.filter_map(|field| {
        let mut path = home.path.clone().with(&field.name);
        let mut node = home.node.and_then(|node| node.get(&field.name));
        let ty = graph[field.ty].items.unwrap_or(field.ty);
        if graph[field.ty].shape == Shape::Array {
            let items = node?.items();
            let is_required = graph[ty].field(&stray.key).is_some_and(|field| field.required);
            let needy = items.iter().rposition(|item| is_required && is_free(item, &stray.key));
            let before = || items.iter().rposition(|item| item.span.start < stray.key_span.start);
            let index = needy.or_else(before).unwrap_or(0);
            path.0.push(Step::Index(index));
            node = Some(items.get(index)?);
        }
        let distance = home.distance + if node.is_some() || field.name == "spec" || field.required { 1 } else { 2 };
        (!graph[ty].fields.is_empty()).then_some(Home { path, ty, node, distance })
    });
    homes.collect()
}
