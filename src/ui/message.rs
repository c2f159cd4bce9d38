//! Sentences from the engine.

use leptos::prelude::*;

/// A message, with what it has in backticks as code.
pub fn with_code(message: &str) -> AnyView {
    let parts = message.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    });
    parts.collect_view().into_any()
}
