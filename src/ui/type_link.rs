//! A type as it is written beside a field: `[]Container`, with every name a link.

use kindex_graph::{Place, TypeId};
use leptos::prelude::*;

use crate::context::{use_app, use_layers};

#[component]
pub fn TypeLink(ty: TypeId) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let element = &layers[layers.element(ty)];
    let href = element.name.clone().map(|name| untrack(|| app.place_href(Place::Type(name, Vec::new()))));
    view! { <a class="type" href=href>{element.short_name().map(str::to_owned)}</a> }
}
