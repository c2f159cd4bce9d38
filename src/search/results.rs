//! The list below the search box.

use kindex_reference::{Hit, Marked};
use leptos::prelude::*;

use crate::context::use_app;

/// Puts the hits of a section together. Sections keep the order of their best hits.
pub fn by_section(mut hits: Vec<Hit>) -> Vec<Hit> {
    let mut grouped = Vec::new();
    while let Some(section) = hits.first().map(|hit| hit.section) {
        grouped.extend(hits.extract_if(.., |hit| hit.section == section));
    }
    grouped
}

pub fn option_id(index: usize) -> String {
    format!("search-option-{index}")
}

pub fn groups(hits: &[Hit], active: Signal<usize>) -> AnyView {
    let mut indices = 0..;
    let groups = hits.chunk_by(|one, other| one.section == other.section).map(|hits| {
        let heading = hits[0].section.heading();
        let options = hits.iter().zip(&mut indices).map(|(hit, index)| option(hit, index, active)).collect_view();
        let title = view! { <div class="eyebrow" aria-hidden="true">{heading}</div> };
        view! { <div role="group" aria-label=heading>{title} {options}</div> }
    });
    groups.collect_view().into_any()
}

fn option(hit: &Hit, index: usize, active: Signal<usize>) -> impl IntoView + use<> {
    view! {
        <a
            role="option"
            id=option_id(index)
            tabindex="-1"
            href=use_app().link(hit.place.clone())
            aria-selected=move || if active.get() == index { "true" } else { "false" }
        >
            <span class="hit-title">{marked(&hit.title)}</span>
            " "
            <span class="hit-path path mono"><bdi>{marked(&hit.path)}</bdi></span>
            " "
            <span class="hit-note type">{marked(&hit.note)}</span>
        </a>
    }
}

fn marked(text: &Marked) -> Vec<AnyView> {
    let run = |(text, is_marked): (&str, bool)| match is_marked {
        true => view! { <mark>{text.to_owned()}</mark> }.into_any(),
        false => text.to_owned().into_any(),
    };
    text.runs().map(run).collect()
}
