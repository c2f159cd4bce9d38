//! Builds the search index a few milliseconds at a time, so that the page keeps answering.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::context::App;
use crate::library::Layers;
use crate::ui::{Pace, after_paint};

/// Keeps the open specs indexed while `wanted`. The result changes whenever the index has become complete.
pub fn keep_indexed(app: App, wanted: Signal<bool>) -> ArcTrigger {
    let completed = ArcTrigger::new();
    let notify = completed.clone();
    Effect::new(move || {
        if let Some(layers) = app.layers.get().ready().filter(|_| wanted.get()) {
            layers.need_docs();
            let notify = notify.clone();
            after_paint(move || spawn_local(complete(layers, notify)));
        }
    });
    completed
}

async fn complete(layers: Layers, completed: ArcTrigger) {
    let mut pace = Pace::start();
    while layers.search_index().advance(&layers) {
        pace.yield_to_browser().await;
    }
    completed.notify();
}
