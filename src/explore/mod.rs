//! Kinds, types and their fields.

use leptos::prelude::*;

#[component]
pub fn Explorer() -> impl IntoView {}
