//! The Examples menu: a minimal manifest of the kinds that people write most.

use kindex_graph::{Graph, Root};
use kindex_reference::minimal_example;
use kindex_reference::page::outline;
use leptos::html::Details;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::FocusEvent;

use super::judge::WorkerJudge;
use super::workbench::{Notice, Workbench};

const MAX_PER_SPEC: usize = 12;
pub const MISTAKES: &str = include_str!("mistakes.yaml");

#[component]
pub fn Examples(bench: Workbench) -> impl IntoView {
    let menu = NodeRef::<Details>::new();
    let close = move || _ = menu.get_untracked().map(|menu| menu.set_open(false));
    let leave = move |event: FocusEvent| {
        let next = event.related_target().and_then(|target| target.dyn_into().ok());
        // The focus also leaves when the page is removed.
        if menu.try_get_untracked().flatten().is_some_and(|menu| !menu.contains(next.as_ref())) {
            close();
        }
    };
    let (judge, chosen) = (WorkerJudge::new(), RwSignal::new(None));
    let show = move |text| {
        chosen.set(None);
        bench.open(text);
        bench.select(0, 0);
    };
    Effect::new(move || {
        let example = chosen.get().and_then(|root| judge.attempt(|graph, judge| minimal_example(graph, root, judge)));
        untrack(|| example.map(|example| show(example.yaml)));
    });
    Effect::new(move || _ = judge.failure.get().map(|message| bench.notice.set(Some(Notice::Problem(message)))));
    let choice = move |title: String, root: Option<Root>| {
        let open = move |_| {
            let layers = bench.layers.get_value();
            if let Some(Root::Type(ty)) = root {
                bench.type_name.set(layers[ty].name.clone().unwrap_or_default());
            }
            if root.is_some() { chosen.set(root) } else { show(MISTAKES.into()) }
        };
        view! { <button type="button" on:click=open>{title}</button> }
    };
    let layers = bench.layers.get_value();
    let mistakes = layers.kind("apps/v1", "Deployment").map(|_| choice("A manifest with mistakes".into(), None));
    let choices = roots(&layers).into_iter().map(|root| choice(root.name(&layers).into(), Some(root))).collect_view();
    view! {
        <details
            class="examples"
            node_ref=menu
            on:focusout=leave
            on:keydown=move |event| if event.key() == "Escape" { close() }
        >
            <summary class="button dropdown">"Examples"</summary>
            // Safari gives a pressed button no focus, which would close the menu before the click.
            <div class="popover" on:mousedown=|event| event.prevent_default()>{mistakes}{choices}</div>
        </details>
    }
}

/// The topmost spec first. One without kinds offers its types.
fn roots(graph: &Graph) -> Vec<Root> {
    let mut kinds = outline::kinds(graph);
    kinds.retain(|&id| graph[id].served);
    let of_spec = |spec| {
        let kinds = kinds.iter().filter(|&&id| graph[id].spec == spec).map(|&id| Root::Kind(id));
        let own: Vec<_> = kinds.take(MAX_PER_SPEC).collect();
        let types = graph.definitions().filter(|&id| graph[id].spec == spec && !graph[id].fields.is_empty());
        match graph[spec].root {
            _ if !own.is_empty() => own,
            Some(root) => vec![Root::Type(root)],
            None => types.take(MAX_PER_SPEC).map(Root::Type).collect(),
        }
    };
    graph.spec_ids().rev().flat_map(of_spec).collect()
}
