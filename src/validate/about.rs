//! The documentation beside a completion or under the pointer.

use kindex_protocol::validate::{About, Description};
use leptos::prelude::*;

use crate::context::{use_app, use_layers};
use crate::ui::{Markdown, with_code};

#[component]
pub fn AboutCard(about: RwSignal<Option<About>>) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    move || {
        let About { name, label, facts, description, place } = about.get()?;
        let text = match description {
            Description::InSpecs(doc) => layers.doc(doc).to_owned(),
            Description::Text(text) => text,
        };
        let href = place.map(|place| app.place_href(place));
        Some(view! {
            <div class="about">
                <p><a class="mono" href=href>{name}</a> " " <span class="type">{label}</span></p>
                <p class="muted">{with_code(&facts.join(" · "))}</p>
                <Markdown text />
            </div>
        })
    }
}
