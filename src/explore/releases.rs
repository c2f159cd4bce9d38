//! A field in the other releases of Kubernetes.

use std::sync::Arc;

use kindex_graph::{FieldRef, Graph};
use kindex_reference::{Presence, introduced_in, presence};
use leptos::context::Provider;
use leptos::prelude::*;

use crate::context::{use_app, use_layers};
use crate::library::LoadedSpec;
use crate::ui::{Badge, Tone, badges, section};

/// Oldest first, and empty until all are there.
#[derive(Clone, Copy)]
struct Releases(Memo<Vec<Arc<LoadedSpec>>>);

/// Fetches the other releases for its children, after the descriptions, which matter more.
#[component]
pub fn WithReleases(children: Children) -> impl IntoView {
    let (library, layers) = (use_app().library, use_layers());
    let releases = Memo::new(move |_| {
        let wanted = layers.release().is_some() && layers.need_docs();
        wanted.then(|| library.releases()).flatten().unwrap_or_default()
    });
    view! { <Provider value=Releases(releases)>{children()}</Provider> }
}

#[component]
pub fn NewBadge(field: FieldRef) -> impl IntoView {
    let (Releases(releases), layers) = (use_context()?, use_layers());
    Some(move || {
        let releases = releases.read();
        let first = introduced_in(&graphs(&releases), &layers, field)?;
        Some(badges([Some(Badge::toned(format!("new {}", when(&releases, first)), Tone::Success))]))
    })
}

#[component]
pub fn FieldReleases(field: FieldRef) -> impl IntoView {
    let (Releases(releases), layers) = (use_context()?, use_layers());
    let library = use_app().library;
    Some(move || {
        let releases = releases.read();
        let states = presence(&graphs(&releases), &layers, field);
        let mut events = Vec::new();
        let mut marks = Vec::new();
        for (index, state) in states.iter().enumerate() {
            let (tone, event) = match state {
                Presence::Absent if index > 0 && states[index - 1] != Presence::Absent => {
                    (Tone::Absent, Some("removed".into()))
                }
                Presence::Absent => (Tone::Absent, None),
                Presence::Added => (Tone::Success, Some("added".into())),
                Presence::Changed(changes) => (Tone::Warning, Some(changes.join(", "))),
                Presence::Present => (Tone::Success, None),
            };
            events.extend(
                event.map(|event: String| format!("{}: {event}", when(&releases, index).trim_start_matches("in "))),
            );
            marks.push(Some(Badge::toned(releases[index].release_number(), tone)));
        }
        let story = if events.is_empty() { "unchanged".into() } else { events.join("; ") };
        let line = view! { <p class="toolbar">{badges(marks)} <small class="muted">{story}</small></p> };
        let failures = if states.is_empty() { String::new() } else { library.release_failures().join(" ") };
        let line = (states.len() > 1).then_some(line);
        let failures = (!failures.is_empty()).then(|| view! { <p class="warning"><small>{failures}</small></p> });
        (line.is_some() || failures.is_some()).then(|| section("Releases", (line, failures)))
    })
}

fn graphs(releases: &[Arc<LoadedSpec>]) -> Vec<&Graph> {
    releases.iter().map(|release| &*release.graph).collect()
}

/// When a change came that this release has and the one before it in the list has not: `in 1.34`, or `since 1.32`.
fn when(releases: &[Arc<LoadedSpec>], index: usize) -> String {
    match (&releases[index - 1], &releases[index]) {
        (earlier, release) if release.follows(earlier) => format!("in {}", release.release_number()),
        (earlier, _) => format!("since {}", earlier.release_number()),
    }
}
