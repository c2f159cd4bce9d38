//! Loading the user's specs.

use leptos::prelude::*;

#[component]
pub fn SpecsPage() -> impl IntoView {}

/// Runs once as the page starts.
pub fn start(_app: crate::context::App) {}
