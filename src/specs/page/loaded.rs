//! The specs that the page has: which are layered, what each holds, and what could not be read of it.

use kindex_graph::Graph;
use kindex_reference::page::outline::{kinds, sizes};
use leptos::prelude::*;

use super::rename::RenameForm;
use crate::library::{Entry, Origin};
use crate::route::{Page, Route};
use crate::shell::Choice;
use crate::specs::loader::use_loader;
use crate::specs::problem_list;

#[component]
pub fn LoadedSpecs() -> impl IntoView {
    let library = use_loader().app.library;
    view! {
        <h2>"Loaded"</h2>
        <p class="muted">"Ticked specs are explored and validated as one. Where two define a kind, the one ticked last wins."</p>
        <ul class="plain spec-list" aria-label="Loaded specs" tabindex="-1">
            <For each=move || library.entries() key=|entry| format!("{} {}", entry.name, entry.title) children=|entry| view! { <Row entry /> } />
        </ul>
    }
}

#[component]
fn Row(entry: Entry) -> impl IntoView {
    let loader = use_loader();
    let (name, built_in) = (StoredValue::new(entry.name.clone()), entry.origin == Origin::BuiltIn);
    let href = loader.app.router.href(&Route::new(vec![entry.name.clone()], Page::Home));
    let [explore, rename, remove] = ["Explore", "Rename", "Remove"].map(|verb| format!("{verb} {}", entry.name));
    let badge = match entry.origin {
        Origin::BuiltIn => Some("built in"),
        Origin::Link => Some("from the link"),
        Origin::Kept(_) | Origin::Unkept(_) => None,
    };
    let is_renaming = RwSignal::new(false);
    // Asking for a built-in spec downloads it, which only an open one is worth.
    let details = move || {
        let name = name.try_get_value().filter(|name| !built_in || loader.app.spec_names.read().contains(name))?;
        let graph = &loader.app.library.spec(&name).ready()?.graph;
        Some(view! { <p class="muted">{contents(graph)}</p> {problem_list(graph.specs[0].problems.clone())} })
    };
    view! {
        <li>
            <div class="toolbar">
                <Choice entry />
                <code class="muted">{name.get_value()}</code>
                {badge.map(|text| view! { <span class="badge">{text}</span> })}
                <span class="spec-actions">
                    <a class="button" href=href aria-label=explore>"Explore"</a>
                    {badge.is_none().then(|| view! {
                        <button type="button" class="button" aria-label=rename on:click=move |_| is_renaming.set(true)>"Rename"</button>
                    })}
                    {(!built_in).then(|| view! {
                        <button type="button" class="button" aria-label=remove on:click=move |_| loader.remove(&name.get_value())>"Remove"</button>
                    })}
                </span>
            </div>
            {move || is_renaming.get().then(|| view! { <RenameForm name=name.get_value() is_shown=is_renaming /> })}
            {details}
        </li>
    }
}

/// `CRD · 1 kind · 2 types`
pub fn contents(graph: &Graph) -> String {
    let spec = &graph.specs[0];
    let sizes = sizes(graph, &kinds(graph));
    [spec.format.clone()].into_iter().chain(spec.version.clone()).chain(sizes).collect::<Vec<_>>().join(" · ")
}
