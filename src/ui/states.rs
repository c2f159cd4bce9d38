//! What shows in place of content that is late, absent or broken.

use leptos::context::Provider;
use leptos::prelude::*;

use crate::context::use_app;
use crate::library::Load;
use crate::route::{Page, Route};

#[component]
pub fn Loading(#[prop(into)] what: String) -> impl IntoView {
    let label = what.clone();
    view! { <div class="state" role="progressbar" aria-label=label><span class="spinner"></span>{what}</div> }
}

#[component]
pub fn Empty(children: Children) -> impl IntoView {
    view! { <div class="state">{children()}</div> }
}

/// The children say what can be done about it.
#[component]
pub fn Failure(#[prop(into)] message: String, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <div class="state failure" role="alert">
            <p class="state-title">{message}</p>
            {children.map(|children| children())}
        </div>
    }
}

/// Shows its children once the open specs are loaded, and builds them anew for other specs. They may `use_layers`.
#[component]
pub fn WithLayers(children: ChildrenFn) -> impl IntoView {
    let app = use_app();
    move || match app.layers.get() {
        Load::Loading => view! { <Loading what="Loading the spec…" /> }.into_any(),
        Load::Failed(message) => view! {
            <Failure message>
                <button type="button" class="button" on:click=move |_| app.library.retry()>"Try again"</button>
            </Failure>
        }
        .into_any(),
        Load::Unknown(name) => view! { <UnknownSpec name /> }.into_any(),
        Load::Ready(layers) if layers.specs().is_empty() => view! {
            <Empty>
                <p class="state-title">"No spec is loaded"</p>
                <a class="button primary" href=move || app.href(Page::Specs)>"Load a spec"</a>
            </Empty>
        }
        .into_any(),
        Load::Ready(layers) => {
            let children = children.clone();
            view! { <Provider value=layers>{children()}</Provider> }.into_any()
        }
    }
}

/// Offers the same page in each spec that there is, the nearest name first.
#[component]
fn UnknownSpec(name: String) -> impl IntoView {
    let app = use_app();
    let message = format!("There is no spec named “{name}”");
    let mut rest = app.router.route.get_untracked();
    rest.specs.retain(|spec| *spec != name);
    let label = format!("Open without {name}");
    let without =
        (!rest.specs.is_empty()).then(|| view! { <a class="button primary" href=app.router.href(&rest)>{label}</a> });
    let choices = move || {
        let entries = app.library.entries();
        let names = || entries.iter().map(|entry| entry.name.as_str());
        let nearest = kindex_graph::closest(&name, names());
        let links = nearest.into_iter().chain(names().filter(|&other| Some(other) != nearest)).map(|choice| {
            let mut route = app.router.route.get();
            route.specs.retain(|spec| spec != choice);
            route.specs.iter_mut().filter(|spec| **spec == name).for_each(|spec| *spec = choice.into());
            view! { <li><a href=app.router.href(&route)>{choice.to_owned()}</a></li> }
        });
        links.collect_view()
    };
    view! {
        <Failure message>
            {without}
            <ul class="plain">{choices}</ul>
            <a class="button" href=app.router.href(&Route::new(Vec::new(), Page::Specs))>"Load a spec"</a>
        </Failure>
    }
}
