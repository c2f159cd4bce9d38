//! The editor and its verdicts.

use leptos::prelude::*;

#[component]
pub fn ValidatePage() -> impl IntoView {}

#[component]
pub fn Validator(initial: String) -> impl IntoView {}

pub fn open_in_editor(_app: crate::context::App, _text: String) {}
