//! What the custom elements show. web/embed.ts defines them, and decides when each starts.

mod linked;
mod schema;

use std::any::Any;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::context::{App, use_app};
use crate::later::{Part, later};
use crate::library::{Library, Load};
use crate::route::{Page, Route, Router};
use crate::shell::Shell;
use crate::specs::{Link, provide_loader};
use crate::ui::{Failure, Loading, WithLayers};
use linked::Downloads;
use schema::StartAt;
pub use schema::{FollowedLink, Schema, Start};

/// What all the elements of a page share.
#[wasm_bindgen]
pub struct Elements {
    library: Library,
    downloads: Downloads,
}

/// One element's view. Freeing it removes the view, with its listeners.
#[wasm_bindgen]
pub struct Mounted {
    attributes: ArcRwSignal<Attributes>,
    _view: Box<dyn Any>,
}

#[derive(Clone, Default, PartialEq)]
struct Attributes {
    /// Names and URLs. `None` until the element has been told.
    specs: Option<Vec<String>>,
    kind: String,
    path: String,
}

#[wasm_bindgen]
impl Elements {
    #[wasm_bindgen(constructor)]
    pub fn new(site_json: &str) -> Result<Self, JsError> {
        Ok(Self { library: Library::new(serde_json::from_str(site_json)?), downloads: Downloads::default() })
    }

    /// `element` is `schema`, `validator` or `explorer`. `site_url` is where links lead in a new tab, and has the URLs
    /// of the element's specs as `?spec=`.
    pub fn mount(&self, root: HtmlElement, element: String, site_url: String, manifest: String) -> Mounted {
        let (library, downloads) = (self.library, self.downloads.clone());
        let attributes = ArcRwSignal::new(Attributes::default());
        let shared = attributes.clone();
        let view = leptos::mount::mount_to(root.clone(), move || {
            let library = library.for_element();
            let links = Link::all_in(&site_url, library);
            let loaded = downloads.load_into(library, &links);
            provide_loader(App::provide(library, Router::for_element(site_url), &root));
            element_view(element, manifest, shared, links, loaded)
        });
        Mounted { attributes, _view: Box::new(view) }
    }
}

#[wasm_bindgen]
impl Mounted {
    /// `specs` is names, and URLs that it was mounted with. With none, the site's default opens.
    pub fn show(&self, specs: Vec<String>, kind: String, path: String) {
        self.attributes.set(Attributes { specs: Some(specs), kind, path });
    }
}

fn element_view(
    element: String,
    manifest: String,
    attributes: ArcRwSignal<Attributes>,
    links: Vec<Link>,
    loaded: RwSignal<Load<()>>,
) -> impl IntoView {
    let app = use_app();
    let attributes = Memo::new(move |_| attributes.get());
    let specs = Memo::new(move |_| attributes.get().specs);
    let start = Memo::new(move |_| (attributes.get().kind, attributes.get().path));
    move || match (specs.get(), loaded.get()) {
        (_, Load::Failed(message)) => framed(view! { <Failure message /> }.into_any()),
        (Some(specs), Load::Ready(())) => {
            let name = |spec| links.iter().find(|link| link.url == spec).map_or(spec, |link| link.name.clone());
            let names: Vec<String> = specs.into_iter().map(name).collect();
            let names = if names.is_empty() { untrack(|| app.library.default_specs()) } else { names };
            app.router.restart(Route::new(names, Page::Home));
            let part = match element.as_str() {
                "explorer" => return view! { <StartAt start /> <Shell /> }.into_any(),
                "validator" => Part::ValidatorElement(manifest.clone()),
                _ => Part::SchemaElement(start),
            };
            framed(view! { <WithLayers>{later(part.clone())}</WithLayers> }.into_any())
        }
        _ => framed(view! { <Loading what="Loading the spec…" /> }.into_any()),
    }
}

fn framed(content: AnyView) -> AnyView {
    view! { <div class="kindex element" tabindex="-1">{content} {later(Part::Preview)}</div> }.into_any()
}
