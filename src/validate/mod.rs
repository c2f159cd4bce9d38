//! The editor and its verdicts.

use leptos::prelude::*;

#[component]
pub fn ValidatePage() -> impl IntoView {}
