//! State that outlives the views that read it.

use leptos::prelude::*;
use leptos::reactive::graph::{Observer, Source, ToAnySource};

/// The signal, for state that outlives a page. Leptos keeps a record of every view that has ever read a signal or a
/// memo, so memory would grow with each navigation. Here a view's record goes when the view does.
pub fn forgetting_readers<T: Send + Sync + 'static>(
    source: impl Get<Value = T> + ToAnySource + Send + Sync + 'static,
) -> Signal<T> {
    Signal::derive(move || {
        if let Some(reader) = Observer::get() {
            let source = source.to_any_source();
            on_cleanup(move || source.remove_subscriber(&reader));
        }
        source.get()
    })
}
