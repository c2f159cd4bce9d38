//! The keys that work everywhere, and the dialog that lists all keys.

use leptos::ev;
use leptos::prelude::*;
use web_sys::{EventTarget, KeyboardEvent};

use crate::context::use_app;
use crate::ui::{Modal, closest, listen, section};

const KEYS: [(&str, &[(&str, &str)]); 4] = [
    ("Everywhere", &[("/ or Ctrl+K", "Search"), ("t", "Go to the field tree"), ("?", "Show this list")]),
    ("Search", &[("↑ or ↓", "Move"), ("Enter", "Open"), ("Esc", "Close")]),
    (
        "Field tree",
        &[
            ("↑ or ↓", "Select the previous or next field"),
            ("→", "Open, then step inside"),
            ("←", "Close, then step outside"),
            ("Home or End", "Select the first or last field"),
            ("Enter", "Open or close"),
            ("a–z", "Select the next field with that initial"),
        ],
    ),
    (
        "Editor",
        &[
            ("Ctrl+Space", "Complete"),
            ("F8", "Go to the next problem"),
            ("Ctrl+.", "Apply the fix on this line"),
            ("Ctrl+F", "Find"),
            ("Esc, Tab", "Leave the editor"),
        ],
    ),
];

/// The header's button, with its dialog.
#[component]
pub fn Shortcuts() -> impl IntoView {
    let app = use_app();
    let is_open = RwSignal::new(false);
    let show = move || _ = is_open.try_maybe_update(|is_open| (!std::mem::replace(is_open, true), ()));
    // An element hears keys only while the focus is inside it. The rest are the host page's.
    let scope: EventTarget = if app.router.is_embedded() { app.root().into() } else { window().into() };
    listen(&scope, ev::keydown, move |event: KeyboardEvent| {
        let command = event.ctrl_key() || event.meta_key();
        let is_typing = closest(&event, "input:not([type=checkbox]), textarea, select, [contenteditable]").is_some();
        match event.key().as_str() {
            _ if event.default_prevented() || event.alt_key() => return,
            "k" if command => app.focus("[role=combobox]"),
            _ if command || is_typing => return,
            "/" => app.focus("[role=combobox]"),
            "t" => app.focus_content(),
            "?" => show(),
            _ => return,
        }
        event.prevent_default();
    });
    let on_close = Callback::new(move |()| is_open.set(false));
    let dialog = move || {
        let notices = app.library.site().assets.get("licenses.txt").cloned();
        view! {
            <Modal title="Keyboard shortcuts" class="help" on_close>
                {KEYS.into_iter().map(|(title, keys)| section(title, key_list(keys))).collect_view()}
                {notices.map(|url| view! { <p class="help-notices"><a href=url target="_blank">"Licences"</a></p> })}
            </Modal>
        }
    };
    view! {
        <button
            type="button"
            class="icon-button"
            aria-label="Keyboard shortcuts"
            title="Keyboard shortcuts"
            on:click=move |_| show()
        >
            "?"
        </button>
        {move || is_open.get().then(dialog)}
    }
}

fn key_list(keys: &'static [(&str, &str)]) -> impl IntoView {
    let rows = keys.iter().map(|&(keys, effect)| view! { <dt><kbd>{keys}</kbd></dt><dd>{effect}</dd> });
    view! { <dl class="facts">{rows.collect_view()}</dl> }
}
