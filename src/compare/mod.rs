//! What differs between specs.

use leptos::prelude::*;

#[component]
pub fn ComparePage() -> impl IntoView {}

#[component]
pub fn HistoryTab(kind: kindex_graph::KindId) -> impl IntoView {}
