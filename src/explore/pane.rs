//! The explorer's panes.

use leptos::html::Div;
use leptos::prelude::*;

use crate::context::use_layers;
use crate::later;
use crate::ui::bookmarked_scroll;

/// The scrolling middle. It returns to where it was when the user comes back.
#[component]
pub fn Pane(children: Children) -> impl IntoView {
    let layers = use_layers();
    let pane = NodeRef::<Div>::new();
    // Descriptions and late parts make the page longer.
    let settled = Memo::new(move |_| layers.need_docs() && later::has_arrived());
    let record = bookmarked_scroll(pane, settled);
    view! { <div class="page pane" tabindex="-1" node_ref=pane on:scroll=move |_| record()>{children()}</div> }
}

/// On a narrow screen, it shows or hides the element after it. On a wide one, CSS hides the bar instead.
#[component]
pub fn FoldBar(label: &'static str, unfolded: RwSignal<bool>) -> impl IntoView {
    let expanded = move || if unfolded.get() { "true" } else { "false" };
    let toggle = move |_| unfolded.update(|unfolded| *unfolded = !*unfolded);
    view! { <button type="button" class="fold-bar" aria-expanded=expanded on:click=toggle>{label}</button> }
}
