//! Light or dark. The system decides until the user does.

use leptos::prelude::*;

const STORAGE_KEY: &str = "kindex-theme";

#[component]
pub fn ThemeButton() -> impl IntoView {
    let storage = || window().local_storage().ok().flatten();
    let chosen = RwSignal::new(storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?));
    let apply = move || {
        if let (Some(page), Some(theme)) = (document().document_element(), chosen.get_untracked()) {
            _ = page.set_attribute("data-theme", &theme);
        }
    };
    apply();
    let switch = move |_| {
        let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let dark = chosen.get().map_or_else(|| system.is_some_and(|query| query.matches()), |theme| theme == "dark");
        let theme = if dark { "light" } else { "dark" };
        _ = storage().map(|storage| storage.set_item(STORAGE_KEY, theme));
        chosen.set(Some(theme.into()));
        apply();
    };
    view! {
        <button type="button" class="icon-button" aria-label="Switch theme" title="Switch theme" on:click=switch>
            <span class="theme-icon"></span>
        </button>
    }
}
