//! Chooses the type of documents that have no `kind`.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::prelude::*;

use super::workbench::Workbench;
use crate::ui::session_storage;

const STORAGE_KEY: &str = "kindex-manifest-type";
const MAX_SUGGESTIONS: usize = 100;

/// A `datalist` needs an id, and several validators may share a root.
static PICKERS: AtomicU32 = AtomicU32::new(0);

#[component]
pub fn TypePicker(bench: Workbench) -> impl IntoView {
    let storage = move || bench.stored.then(session_storage).flatten();
    let kept = storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    bench.type_name.set(kept.filter(|name| bench.layers.read_value().resolve_root(name).is_ok()).unwrap_or_default());
    Effect::new(move || _ = storage().map(|storage| storage.set_item(STORAGE_KEY, &bench.type_name.read())));

    let list = StoredValue::new(format!("types-{}", PICKERS.fetch_add(1, Ordering::Relaxed)));
    let suggestions = move || {
        let (layers, typed) = (bench.layers.read_value(), bench.type_name.read().to_lowercase());
        let names = layers.definitions().filter_map(|id| layers[id].name.clone());
        let matching = names.filter(|name| name.to_lowercase().contains(&typed)).take(MAX_SUGGESTIONS);
        matching.map(|name| view! { <option value=name></option> }).collect_view()
    };
    let in_use = move || {
        bench.ty().map(|ty| bench.layers.read_value()[ty].short_name().unwrap_or("the schema's root").to_owned())
    };
    let hint = move || match in_use() {
        Some(name) => format!("Documents without a kind are checked as {name}."),
        None => match bench.type_name.read().trim() {
            "" => "To check a document without a kind, choose its type.".into(),
            name => format!("No type is called “{name}”; choose one from the list."),
        },
    };
    let is_needed = Memo::new(move |_| bench.checked.read().kindless);
    move || {
        is_needed.get().then(|| {
            view! {
                <div class="card type-picker">
                    <p aria-live="polite">{hint}</p>
                    <input
                        class="input mono"
                        aria-label="Type"
                        placeholder="Type name"
                        spellcheck="false"
                        list=list.get_value()
                        prop:value=move || bench.type_name.get()
                        on:input=move |event| bench.type_name.set(event_target_value(&event))
                    />
                    <datalist id=list.get_value()>{suggestions}</datalist>
                </div>
            }
        })
    }
}
