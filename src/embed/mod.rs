//! What the custom elements show. web/embed.ts defines them, and decides when each starts.

mod schema;

use std::any::Any;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::context::{App, use_app};
use crate::later::{Part, later};
use crate::library::Library;
use crate::route::{Page, Route, Router};
use crate::shell::Shell;
use crate::specs::load_url;
use crate::ui::{Failure, Loading, WithLayers};
use schema::StartAt;
pub use schema::{FollowedLink, Schema, Start};

/// What all the elements of a page share.
#[wasm_bindgen]
pub struct Elements {
    library: Library,
}

/// One element's view. Freeing it removes the view, with its listeners.
#[wasm_bindgen]
pub struct Mounted {
    attributes: ArcRwSignal<Attributes>,
    _view: Box<dyn Any>,
}

#[derive(Clone, Default, PartialEq)]
struct Attributes {
    /// `None` while a spec's URL is loading.
    specs: Option<Result<Vec<String>, String>>,
    kind: String,
    path: String,
}

#[wasm_bindgen]
impl Elements {
    #[wasm_bindgen(constructor)]
    pub fn new(site_json: &str) -> Result<Self, JsError> {
        Ok(Self { library: Library::new(serde_json::from_str(site_json)?) })
    }

    /// Imports the spec at a URL. The promise gives its name.
    pub fn load(&self, url: String) -> js_sys::Promise {
        let library = self.library;
        wasm_bindgen_futures::future_to_promise(async move { Ok(load_url(library, &url).await?.into()) })
    }

    /// `element` is `schema`, `validator` or `explorer`. `site_url` is where links lead in a new tab.
    pub fn mount(&self, root: HtmlElement, element: String, site_url: String, manifest: String) -> Mounted {
        let (library, attributes) = (self.library, ArcRwSignal::new(Attributes::default()));
        let shared = attributes.clone();
        let view = leptos::mount::mount_to(root.clone(), move || {
            App::provide(library, Router::for_element(site_url), &root);
            element_view(element, manifest, shared)
        });
        Mounted { attributes, _view: Box::new(view) }
    }
}

#[wasm_bindgen]
impl Mounted {
    /// `specs` is names joined by `+`, or empty for the site's default.
    pub fn show(&self, specs: &str, kind: String, path: String) {
        let specs = specs.split('+').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
        self.attributes.set(Attributes { specs: Some(Ok(specs)), kind, path });
    }

    pub fn fail(&self, message: String) {
        self.attributes.write().specs = Some(Err(message));
    }
}

fn element_view(element: String, manifest: String, attributes: ArcRwSignal<Attributes>) -> impl IntoView {
    let app = use_app();
    let attributes = Memo::new(move |_| attributes.get());
    let specs = Memo::new(move |_| attributes.get().specs);
    let start = Memo::new(move |_| (attributes.get().kind, attributes.get().path));
    move || match specs.get() {
        None => framed(view! { <Loading what="Loading the spec…" /> }.into_any()),
        Some(Err(message)) => framed(view! { <Failure message /> }.into_any()),
        Some(Ok(names)) => {
            let names = if names.is_empty() { untrack(|| app.library.default_specs()) } else { names };
            app.router.restart(Route::new(names, Page::Home));
            let part = match element.as_str() {
                "explorer" => return view! { <StartAt start /> <Shell /> }.into_any(),
                "validator" => Part::ValidatorElement(manifest.clone()),
                _ => Part::SchemaElement(start),
            };
            framed(view! { <WithLayers>{later(part.clone())}</WithLayers> }.into_any())
        }
    }
}

fn framed(content: AnyView) -> AnyView {
    view! { <div class="kindex element">{content} {later(Part::Preview)}</div> }.into_any()
}
