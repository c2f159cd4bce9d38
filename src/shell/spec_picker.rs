//! Chooses the open specs: at most one Kubernetes release, and any others layered on it.

use leptos::ev;
use leptos::html::Details;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::context::{App, use_app};
use crate::library::Entry;
use crate::route::{Page, Route};
use crate::ui::listen;

#[component]
pub fn SpecPicker() -> impl IntoView {
    let app = use_app();
    let menu = NodeRef::<Details>::new();
    let close = move || _ = menu.get_untracked().map(|menu| menu.set_open(false));
    listen(&app.root(), ev::pointerdown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into().ok());
        if !menu.get_untracked().is_some_and(|menu| menu.contains(target.as_ref())) {
            close();
        }
    });
    // The focus is on something that closing hides.
    let leave = move || {
        close();
        app.focus(".spec-picker summary");
    };
    let label = move || match app.spec_names.get().as_slice() {
        [] => "No spec".to_owned(),
        [first, others @ ..] => {
            let title = app.library.title(first);
            if others.is_empty() { title } else { format!("{title} + {}", others.len()) }
        }
    };
    let group = move |heading: &'static str, releases: bool| {
        let entries = move || app.library.entries().into_iter().filter(move |entry| entry.release == releases);
        view! {
            <fieldset hidden=move || entries().next().is_none()>
                <legend class="eyebrow">{heading}</legend>
                <For each=entries key=|entry| format!("{} {}", entry.name, entry.title) children=|entry| view! { <Choice entry /> } />
            </fieldset>
        }
    };
    view! {
        <details class="spec-picker" node_ref=menu on:keydown=move |event| if event.key() == "Escape" { leave() }>
            <summary class="button dropdown" title="Choose specs"><span>{label}</span></summary>
            <div class="popover">
                {group("Kubernetes", true)}
                {group("Layers", false)}
                <a href=move || app.href(Page::Specs) on:click=move |_| leave()>"Load more specs…"</a>
            </div>
        </details>
    }
}

#[component]
pub fn Choice(entry: Entry) -> impl IntoView {
    let app = use_app();
    let (name, title) = (entry.name.clone(), entry.title.clone());
    let open = Memo::new(move |_| app.spec_names.read().contains(&name));
    // The last one stays open. `disabled` would take the focus from it just as it is ticked.
    let is_last = move || open.get() && app.spec_names.read().len() == 1;
    view! {
        <label>
            <input
                type="checkbox"
                prop:checked=move || open.get()
                aria-disabled=move || is_last().then_some("true")
                on:click=move |event| if is_last() { event.prevent_default() }
                on:change=move |_| toggle(app, &entry)
            />
            {title}
        </label>
    }
}

fn toggle(app: App, entry: &Entry) {
    let mut specs = app.spec_names.get();
    if specs.contains(&entry.name) {
        specs.retain(|name| *name != entry.name);
    } else if entry.release {
        specs.retain(|name| app.library.entry(name).is_some_and(|other| !other.release));
        specs.insert(0, entry.name.clone());
    } else {
        specs.push(entry.name.clone());
    }
    app.router.push(match app.router.route.get() {
        // Compare's route names its two sides and no open specs, so the choice leads to the start page.
        Route { page: Page::Compare(_), .. } => Route::new(specs, Page::Home),
        route => Route { specs, ..route },
    });
}
