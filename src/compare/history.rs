//! The History tab: a kind from release to release, and from version to version.

use std::sync::Arc;

use kindex_graph::{Graph, GroupVersionKind, KindId};
use kindex_reference::Diff;
use leptos::prelude::*;

use super::changes::{Links, LiveDiff, change_list, folded, summary};
use super::sides::Sides;
use crate::context::{use_app, use_layers};
use crate::library::{Layers, LoadedSpec};
use crate::ui::{Empty, Loading, section};

#[component]
pub fn HistoryTab(kind: KindId) -> impl IntoView {
    let (library, layers) = (use_app().library, use_layers());
    let gvk = layers[kind].gvk.clone();
    let is_built_in = layers[layers[kind].spec].release.is_some() && layers[kind].custom.is_none();
    let has_versions = layers.versions(kind).len() > 1;
    let releases = Memo::new(move |_| if is_built_in { library.releases() } else { Some(Vec::new()) });
    let steps = move || match releases.get() {
        None => view! { <Loading what="Loading the other releases…" /> }.into_any(),
        Some(releases) if releases.len() > 1 => {
            releases.windows(2).rev().map(|pair| step(pair, &gvk)).collect_view().into_any()
        }
        Some(_) if has_versions => ().into_any(),
        Some(_) => {
            view! { <Empty>"This kind has one version, and no other release of it is loaded."</Empty> }.into_any()
        }
    };
    let failures = move || {
        let failures = if is_built_in { library.release_failures().join(" ") } else { String::new() };
        (!failures.is_empty()).then(|| {
            view! {
                <p class="notice" role="alert">
                    {failures} <button type="button" class="link-button" on:click=move |_| library.retry()>"Try again"</button>
                </p>
            }
        })
    };
    view! { <div class="history">{failures} {steps} {has_versions.then(|| section("Between versions", view! { <Versions kind /> }))}</div> }
}

/// What the second of two releases did to the kind.
fn step(pair: &[Arc<LoadedSpec>], gvk: &GroupVersionKind) -> AnyView {
    let library = use_app().library;
    let alone = |spec: &LoadedSpec| library.layered(std::slice::from_ref(&spec.name)).ready();
    let (Some(old), Some(new)) = (alone(&pair[0]), alone(&pair[1])) else { return ().into_any() };
    let find = |graph: &Graph| graph.kind(&gvk.api_version(), &gvk.kind);
    let note = |text: String| view! { <p class="diff-summary">{text}</p> }.into_any();
    let is_next = pair[1].follows(&pair[0]);
    let when = if is_next { "in this release".into() } else { format!("since {}", pair[0].release_number()) };
    let gap = "The releases between these two are not loaded, so a change may have come in any of them.";
    let gap = (!is_next).then(|| view! { <p class="diff-summary muted">{gap}</p> });
    let content = match (find(&old), find(&new)) {
        (Some(before), Some(after)) => comparison(old, before, new, after),
        (None, Some(_)) => note(format!("{gvk} is new {when}.")),
        (Some(_), None) => note(format!("{gvk} was removed {when}.")),
        (None, None) => note(format!("Neither has {gvk}.")),
    };
    section(format!("{} → {}", library.title(&pair[0].name), library.title(&pair[1].name)), (gap, content))
}

#[component]
fn Versions(kind: KindId) -> impl IntoView {
    let (router, layers) = (use_app().router, use_layers());
    let versions = layers.versions(kind);
    let names: Vec<String> = versions.iter().map(|&version| layers[version].gvk.version.clone()).collect();
    let choices = names.iter().map(|name| (name.clone(), name.clone())).collect();
    // By default, the step up to the preferred version.
    let usual = [versions.iter().position(|&version| version == kind).unwrap_or(0).max(1), 0];
    let chosen = Memo::new(move |_| {
        let route = router.route.read();
        [("old", usual[0]), ("new", usual[1])].map(|(option, usual)| {
            names.iter().find(|name| route.option(option) == Some(name)).unwrap_or(&names[usual]).clone()
        })
    });
    let choose = Callback::new(move |[old, new]: [String; 2]| {
        router.replace(router.route.get().with_option("old", &old).with_option("new", &new));
    });
    let compared = move || {
        let [old, new] = chosen.get().map(|name| versions.iter().copied().find(|&it| layers[it].gvk.version == name));
        Some(comparison(layers.clone(), old?, layers.clone(), new?))
    };
    view! { <Sides choices chosen choose /> {compared} }
}

fn comparison(old: Layers, before: KindId, new: Layers, after: KindId) -> AnyView {
    let links = Links::between(&old, &new);
    let diff = LiveDiff::new(old, new, Box::new(move |old, new| Diff::of_kinds(old, before, new, after)));
    view! {
        {summary(diff)}
        {move || change_list("Changes", diff.changes.get(), links, false)}
        {move || folded("Descriptions reworded", diff.reworded.get(), links, false)}
    }
    .into_any()
}
