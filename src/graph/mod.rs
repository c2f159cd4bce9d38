//! A type's neighbourhood, drawn.

use leptos::prelude::*;

#[component]
pub fn GraphTab(ty: kindex_graph::TypeId) -> impl IntoView {}
