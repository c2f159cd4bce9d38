//! What the page does for specs as it starts: those that its URL names, those kept from before, and drops.

use kindex_graph::spec_file::spec_name;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{DragEvent, UrlSearchParams};

use super::given::Given;
use super::loader::{Loader, Source, use_loader};
use super::notices::Notice;
use super::store;
use crate::route::{Page, Route};
use crate::ui::{dragged_files, listen};

/// Runs once, for a whole page and not for an element in somebody else's.
pub fn start() {
    let loader = use_loader();
    let query = UrlSearchParams::new_with_str(&location().search().unwrap_or_default());
    let urls = query.iter().flat_map(|query| query.get_all("spec")).filter_map(|url| url.as_string());
    let linked: Vec<_> = urls.filter(|url| !url.is_empty()).map(|url| (spec_name(&url), url)).collect();
    let names: Vec<_> = linked.iter().map(|(name, _)| name.clone()).collect();

    let route = loader.app.router.route.get_untracked();
    if route.specs.is_empty() && !names.is_empty() && !matches!(route.page, Page::Compare(_)) {
        loader.app.router.replace(Route { specs: names.clone(), ..route });
    }
    linked.into_iter().for_each(|(name, url)| load_linked(loader, name, url));
    restore(loader, names);
    accept_drops(loader);
}

/// It is not kept, because the link names it again at every visit.
fn load_linked(loader: Loader, name: String, url: String) {
    let expectation = loader.app.library.expect();
    loader.notices.run(loader.app.library, async move |importer| {
        let _expectation = expectation;
        match async { importer.import(&mut importer.download(name, &[url]).await?, true).await }.await {
            Ok(spec) => loader.mention_problems(&spec),
            Err(why) => {
                loader.notices.add(Notice::Failed(why));
                loader.app.router.push(Route::new(Vec::new(), Page::Specs));
            }
        }
    });
}

fn restore(loader: Loader, except: Vec<String>) {
    let library = loader.app.library;
    let expectation = library.expect();
    spawn_local(async move {
        // A store that cannot be opened holds nothing to miss. That is said when a spec cannot be kept.
        let mut names = store::names().await.unwrap_or_default();
        names.retain(|name| !except.contains(name));
        if names.is_empty() {
            return;
        }
        let (open, others): (Vec<_>, _) =
            names.into_iter().partition(|name| loader.app.spec_names.read_untracked().contains(name));
        loader.notices.run(library, async move |importer| {
            let _expectation = expectation;
            for name in open.into_iter().chain(others) {
                if let Err(why) = async { importer.import(&mut store::read(&name).await?, false).await }.await {
                    loader.notices.add(Notice::Unreadable { name, why });
                }
            }
        });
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
