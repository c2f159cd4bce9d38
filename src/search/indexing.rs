//! Builds the search index a few milliseconds at a time, so that the page keeps answering.

use std::time::Duration;

use leptos::prelude::*;

use crate::context::App;
use crate::library::Layers;
use crate::ui::after_paint;

/// Keeps the open specs indexed while `wanted`. The result changes whenever the index has become complete.
pub fn keep_indexed(app: App, wanted: Signal<bool>) -> ArcTrigger {
    let completed = ArcTrigger::new();
    let notify = completed.clone();
    Effect::new(move || {
        if let Some(layers) = app.layers.get().ready().filter(|_| wanted.get()) {
            layers.need_docs();
            let notify = notify.clone();
            after_paint(move || advance(layers, notify));
        }
    });
    completed
}

fn advance(layers: Layers, completed: ArcTrigger) {
    if layers.search_index().advance(&layers) {
        set_timeout(move || advance(layers, completed), Duration::ZERO);
    } else {
        completed.notify();
    }
}
