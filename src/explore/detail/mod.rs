//! The pane beside the tree: all about the selected field, or about the kind or type when none is.

mod facts;
mod field;
mod overview;

use kindex_graph::{Root, Trail};
use leptos::html::Aside;
use leptos::prelude::*;

use super::pane::FoldBar;
use crate::context::{use_app, use_layers};
use crate::later::{Part, later};
pub use facts::TypeFacts;
pub use field::FieldDetail;
pub use overview::Overview;

#[component]
pub fn DetailPane(root: Root) -> impl IntoView {
    let (router, layers) = (use_app().router, use_layers());
    let fields = Memo::new(move |_| layers.walk(root.ty(&layers), router.route.read().page.field_path()));
    // On a narrow screen the pane is a sheet below the tree, which rises when a field is selected.
    let raised = RwSignal::new(false);
    Effect::new(move || raised.set(!fields.read().is_empty()));
    let content = move || match fields.get() {
        fields if fields.is_empty() => later(Part::Overview(root)),
        fields => later(Part::FieldDetail(Trail { root, fields })),
    };
    let pane = NodeRef::<Aside>::new();
    Effect::new(move || {
        fields.track();
        pane.get().inspect(|pane| pane.set_scroll_top(0));
    });
    view! {
        <aside class="detail-pane" aria-label="Details" tabindex="0" node_ref=pane>
            <FoldBar label="Details" unfolded=raised />
            <div class="detail">{content}</div>
        </aside>
    }
}
