//! A route that leads nowhere: what was not found, and what was probably meant.

use kindex_graph::{Graph, Place, Root, closest};
use kindex_reference::page::outline;
use leptos::prelude::*;

use crate::context::{use_app, use_layers};
use crate::route::Page;
use crate::ui::Failure;

const MAX_MATCHES: usize = 8;

#[component]
pub fn Missing(page: Page) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let (what, name) = match &page {
        Page::Place(Place::Kind(gvk, _)) => (format!("kind {gvk}"), gvk.kind.as_str()),
        Page::Place(Place::Type(name, _)) => (format!("type {name}"), name.rsplit('.').next().unwrap_or(name)),
        Page::Place(Place::Operation(id)) => (format!("operation {id}"), id.as_str()),
        Page::Tag(tag) => (format!("tag {tag}"), tag.as_str()),
        Page::Unknown(path) => (format!("page {path}"), path.rsplit('/').next().unwrap_or(path)),
        _ => ("page".into(), ""),
    };
    let message = format!("The {what} was not found in {}", layers.title());
    let links = near_matches(&layers, name, page.field_path()).into_iter().map(|(label, page)| {
        view! { <li><a href=untrack(|| app.href(page))>{label}</a></li> }
    });
    let links: Vec<_> = links.collect();
    let matches = (!links.is_empty()).then(|| view! { <p>"Did you mean"</p> <ul class="plain">{links}</ul> });
    view! {
        <Failure message>
            {matches}
            <a class="button" href=move || app.href(Page::Home)>"Back to the start"</a>
        </Failure>
    }
}

/// Everything that has the nearest name, then what has the written one inside its own.
fn near_matches(graph: &Graph, written: &str, path: &[String]) -> Vec<(String, Page)> {
    let page = |root: Root| Page::Place(root.field_place(graph, path.to_vec()));
    let tags = outline::tags(graph);
    let mut known: Vec<(&str, String, Page)> = Vec::new();
    for kind in graph.by_preference(graph.kind_ids().collect()) {
        known.push((&graph[kind].gvk.kind, graph[kind].gvk.to_string(), page(Root::Kind(kind))));
    }
    for ty in graph.definitions().filter(|&ty| graph.kind_of(ty).is_none()) {
        known.push((Root::Type(ty).name(graph), graph[ty].name.clone().unwrap_or_default(), page(Root::Type(ty))));
    }
    for operation in &graph.operations {
        known.push((&operation.id, operation.id.clone(), Page::Place(Place::Operation(operation.id.clone()))));
    }
    known.extend(tags.iter().map(|tag| (tag.as_str(), tag.clone(), Page::Tag(tag.clone()))));
    known.push(("validate", "Validate".into(), Page::Validate));

    let alias = graph.resolve_kind(written).ok().map(|kind| graph[kind].gvk.kind.as_str());
    let nearest = alias.or_else(|| closest(written, known.iter().map(|(name, ..)| *name)));
    let written = written.to_ascii_lowercase();
    let same = known.iter().filter(|(name, ..)| Some(*name) == nearest);
    let longer =
        known.iter().filter(|(name, ..)| Some(*name) != nearest && name.to_ascii_lowercase().contains(&written));
    same.chain(longer).take(MAX_MATCHES).map(|(_, label, page)| (label.clone(), page.clone())).collect()
}
