//! What the page does for specs as it starts: those that its URL names, those kept from before, and drops.

use leptos::ev;
use leptos::prelude::*;
use web_sys::DragEvent;

use super::given::Given;
use super::linked::Link;
use super::loader::{Loader, Source, use_loader};
use super::notices::Notice;
use super::store;
use crate::library::Origin;
use crate::route::{Page, Route};
use crate::ui::{dragged_files, listen};

/// Runs once, for a whole page and not for an element in somebody else's.
pub fn start() {
    let loader = use_loader();
    let links = Link::all_in(&location().href().unwrap_or_default(), loader.app.library);
    let route = loader.app.router.route.get_untracked();
    if route.specs.is_empty() && !links.is_empty() && !matches!(route.page, Page::Compare(_)) {
        loader.app.router.replace(Route { specs: links.iter().map(|link| link.name.clone()).collect(), ..route });
    }
    links.into_iter().for_each(|link| load_linked(loader, link));
    store::watch(move || loader.restore());
    loader.restore();
    accept_drops(loader);
}

/// It is not kept, because the link names it again at every visit.
fn load_linked(loader: Loader, link: Link) {
    let expectation = loader.app.library.expect();
    loader.notices.run(loader.app.library, async move |importer| {
        let _expectation = expectation;
        match link.load(importer).await {
            Ok(spec) => {
                loader.mention_problems(&spec);
                loader.app.library.put(spec, Origin::Link, None);
            }
            Err(why) => {
                loader.notices.add(Notice::Failed(why));
                loader.app.router.push(Route::new(Vec::new(), Page::Specs));
            }
        }
    });
}

fn accept_drops(loader: Loader) {
    // The editor claims the files that are dropped on it, as manifests.
    let unclaimed = |event: &DragEvent| if event.default_prevented() { None } else { dragged_files(event) };
    let show = move |dragging| {
        if loader.dragging.get_untracked() != dragging {
            loader.dragging.set(dragging);
        }
    };
    listen(&window(), ev::dragover, move |event| show(unclaimed(&event).is_some()));
    listen(&window(), ev::dragleave, move |event| {
        if event.related_target().is_none() {
            show(false);
        }
    });
    listen(&window(), ev::drop, move |event| {
        show(false);
        if let Some(transfer) = unclaimed(&event) {
            loader.load(Source::Given(Given::dropped(&transfer)));
        }
    });
}
