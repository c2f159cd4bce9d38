//! The specs that the page has: which are layered, what each holds, and what could not be read of it.

use kindex_graph::Graph;
use leptos::prelude::*;

use crate::explore::{kinds, sizes};
use crate::library::Entry;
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
        <ul class="plain spec-list" aria-label="Loaded specs">
            {move || library.entries().into_iter().map(|entry| view! { <Row entry /> }).collect_view()}
        </ul>
    }
}

#[component]
fn Row(entry: Entry) -> impl IntoView {
    let loader = use_loader();
    let (name, built_in) = (entry.name.clone(), entry.built_in);
    let href = loader.app.router.href(&Route::new(vec![name.clone()], Page::Home));
    let [explore, remove] = ["Explore", "Remove"].map(|verb| format!("{verb} {name}"));
    // Asking for a built-in spec downloads it, which only an open one is worth.
    let details = {
        let name = name.clone();
        move || {
            let wanted = !built_in || loader.app.spec_names.read().contains(&name);
            wanted.then(|| loader.app.library.spec(&name).ready()).flatten().map(|spec| details(&spec.graph))
        }
    };
    view! {
        <li>
            <div class="toolbar">
                <Choice entry />
                <code class="muted">{name.clone()}</code>
                {built_in.then(|| view! { <span class="badge">"built in"</span> })}
                <span class="spec-actions">
                    <a class="button" href=href aria-label=explore>"Explore"</a>
                    {(!built_in).then(|| view! {
                        <button type="button" class="button" aria-label=remove on:click=move |_| loader.remove(name.clone())>"Remove"</button>
                    })}
                </span>
            </div>
            {details}
        </li>
    }
}

fn details(graph: &Graph) -> impl IntoView + use<> {
    let spec = &graph.specs[0];
    let sizes = sizes(graph, &kinds(graph));
    let facts: Vec<_> = [spec.format.clone()].into_iter().chain(spec.version.clone()).chain(sizes).collect();
    view! { <p class="muted">{facts.join(" · ")}</p> {problem_list(spec.problems.clone())} }
}
