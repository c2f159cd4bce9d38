//! A type as it is written beside a field: `[]Container`, with the name a link.

use kindex_graph::{Role, Root, TypeId};
use kindex_reference::label;
use leptos::prelude::*;

use crate::context::{use_app, use_layers};

#[component]
pub fn TypeLink(
    ty: TypeId,
    /// For a link inside a widget that is one stop for Tab.
    #[prop(optional)]
    unfocusable: bool,
) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let label = label(&layers, ty);
    let href = label.link.map(|named| {
        let kind = layers.kind_of(named).filter(|&kind| layers[kind].role == Role::Resource);
        app.link(kind.map_or(Root::Type(named), Root::Kind).place(&layers))
    });
    let tabindex = (unfocusable && href.is_some()).then_some("-1");
    view! { <a class="type" href=href tabindex=tabindex>{label.to_string()}</a> }
}
