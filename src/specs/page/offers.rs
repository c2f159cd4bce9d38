//! Specs that are one click away.

use kindex_protocol::site::Offer;
use leptos::prelude::*;

use crate::specs::loader::{Source, use_loader};

#[component]
pub fn Offers(heading: &'static str, note: &'static str, examples: bool) -> impl IntoView {
    let site = use_loader().app.library.site();
    let offers = site.offers.iter().filter(|offer| offer.example == examples);
    let cards: Vec<_> = offers.map(|offer| view! { <Card offer=offer.clone() /> }).collect();
    (!cards.is_empty()).then(|| {
        view! {
            <h2>{heading}</h2>
            <p class="muted">{note}</p>
            <ul class="plain offers" aria-label=heading>{cards}</ul>
        }
    })
}

#[component]
fn Card(offer: Offer) -> impl IntoView {
    let loader = use_loader();
    let Offer { name, title, summary, .. } = offer.clone();
    view! {
        <li>
            <button type="button" class="card" on:click=move |_| loader.load(Source::Offer(offer.clone()))>
                <strong>{title}</strong>
                {move || loader.app.library.has(&name).then(|| view! { <span class="badge success">"loaded"</span> })}
                <span class="muted">{summary}</span>
            </button>
        </li>
    }
}
