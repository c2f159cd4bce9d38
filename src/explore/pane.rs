//! The explorer's panes.

use leptos::html::Div;
use leptos::prelude::*;

use crate::context::{use_app, use_layers};
use crate::later;
use crate::ui::scroll_to_show;

/// The scrolling middle. It returns to where it was when the user comes back.
#[component]
pub fn Pane(children: Children) -> impl IntoView {
    let (router, layers) = (use_app().router, use_layers());
    let pane = NodeRef::<Div>::new();
    // Descriptions and late parts make the page longer, so a position means little before they are there.
    let settled = Memo::new(move |_| layers.need_docs() && later::has_arrived());
    let record = move || {
        if let (Some(Some(pane)), Some(true)) = (pane.try_get_untracked(), settled.try_get_untracked()) {
            router.bookmark(|bookmark| bookmark.scroll = Some(pane.scroll_top()));
        }
    };
    let visit = Memo::new(move |_| router.visit());
    Effect::new(move || {
        visit.track();
        settled.track();
        let saved = router.bookmark(|bookmark| bookmark.scroll);
        request_animation_frame(move || {
            let Some(Some(pane)) = pane.try_get_untracked() else { return };
            match saved {
                Some(position) => pane.set_scroll_top(position),
                None => scroll_to_show(&pane, "[role=treeitem][aria-selected=true]"),
            }
            record();
        });
    });
    view! { <div class="page pane" tabindex="-1" node_ref=pane on:scroll=move |_| record()>{children()}</div> }
}

/// On a narrow screen, it shows or hides the element after it. On a wide one, CSS hides the bar instead.
#[component]
pub fn FoldBar(label: &'static str, unfolded: RwSignal<bool>) -> impl IntoView {
    let expanded = move || if unfolded.get() { "true" } else { "false" };
    let toggle = move |_| unfolded.update(|unfolded| *unfolded = !*unfolded);
    view! { <button type="button" class="fold-bar" aria-expanded=expanded on:click=toggle>{label}</button> }
}
