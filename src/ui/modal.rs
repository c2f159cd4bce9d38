//! A dialog above the page.

use leptos::html::Dialog;
use leptos::prelude::*;

use super::closest;

/// It is open for as long as it exists. `on_close` should remove it.
#[component]
pub fn Modal(
    title: &'static str,
    class: &'static str,
    #[prop(default = "Close")] close_label: &'static str,
    on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    dialog.on_load(|dialog| _ = dialog.show_modal());
    // Closing it, unlike removing it, gives the focus back to where it was.
    let close = move || _ = dialog.get().inspect(|dialog| dialog.close());
    view! {
        <dialog
            class=format!("modal {class}")
            aria-label=title
            node_ref=dialog
            on:close=move |_| on_close.run(())
            on:pointerdown=move |event| if closest(&event, ".modal-content").is_none() { close() }
        >
            <div class="modal-content">
                <div class="toolbar">
                    <h2>{title}</h2>
                    <span class="spacer"></span>
                    <button type="button" class="button" on:click=move |_| close()>{close_label}</button>
                </div>
                {children()}
            </div>
        </dialog>
    }
}
