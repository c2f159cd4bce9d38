//! State that outlives the views that read it.

use leptos::prelude::*;
use leptos::reactive::graph::{Observer, Source, ToAnySource};

/// A signal or a memo keeps a record of every reader that it ever had, which would make a long visit grow. This view
/// of one forgets a reader when that is removed.
pub fn lasting<T: Send + Sync + 'static>(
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
