//! Keeps the page's specs in step with the store: as it starts, and whenever another tab changes something.

use kindex_graph::spec_file::free_name;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::import::ImportWorker;
use super::loader::Loader;
use super::notices::Notice;
use super::store::{self, Listing};
use crate::library::{Entry, Identity, Origin};
use crate::route::Page;

/// The right to change the user's specs. Whoever has it sees no other change from this tab.
#[derive(Default)]
pub struct Turn {
    /// Each kept spec is imported once, also when that fails or is cancelled.
    tried: Vec<Identity>,
}

impl Loader {
    pub fn restore(self) {
        let library = self.app.library;
        let expectation = library.expect();
        spawn_local(async move {
            let (listing, kept) = (self.listing().await, self.kept());
            if listing.specs.len() != kept.len() || kept.iter().any(|(_, spec)| !listing.specs.contains(spec)) {
                self.notices.run(library, async move |importer| {
                    let _expectation = expectation;
                    self.catch_up(&mut *self.turn.get_value().lock().await, &importer).await;
                });
            }
        });
    }

    /// Makes the library's kept specs those of the store, and gives what that holds.
    pub(super) async fn catch_up(self, turn: &mut Turn, importer: &ImportWorker) -> Listing {
        let listing = self.listing().await;
        for (entry, shown) in self.kept().into_iter().filter(|_| listing.is_read()) {
            if listing.specs.iter().all(|spec| spec.key != shown.key) {
                self.removed_elsewhere(&entry.name);
            }
        }
        let is_open = |spec: &&Identity| spec.names().any(|name| self.is_open(name));
        let (open, others): (Vec<_>, Vec<_>) = listing.specs.iter().partition(is_open);
        for spec in open.into_iter().chain(others) {
            if let Err(why) = self.show(spec, &listing, turn, importer).await {
                self.notices.add(Notice::Unreadable { spec: spec.clone(), why });
            }
        }
        listing
    }

    async fn show(
        self,
        kept: &Identity,
        all: &Listing,
        turn: &mut Turn,
        importer: &ImportWorker,
    ) -> Result<(), String> {
        let library = self.app.library;
        let shown = self.kept().into_iter().find(|(_, shown)| shown.key == kept.key);
        let spec = match &shown {
            Some((_, shown)) if shown == kept => None,
            Some((entry, shown)) if shown.has_same_files(kept) => untrack(|| library.spec(&entry.name)).ready(),
            _ if turn.tried.iter().any(|tried| tried.has_same_files(kept)) => None,
            _ => {
                turn.tried.push(kept.clone());
                let Some(mut original) = store::read(kept).await? else { return Ok(()) };
                Some(importer.import(&mut original, false).await?)
            }
        };
        let Some(spec) = spec else { return Ok(()) };
        let name = match &shown {
            Some((entry, shown)) if shown.name() == kept.name() => entry.name.clone(),
            // If a built-in or a linked spec has taken the name, this tab uses another. The store keeps the first.
            _ => free_name(kept.name(), &|name| self.is_taken(name, all, Some(kept))),
        };
        let spec = spec.named(&name, kept.title.as_deref()).await;
        if shown.as_ref().is_some_and(|(entry, shown)| !shown.has_same_files(kept) && self.is_open(&entry.name)) {
            self.notices.add(Notice::Warning(format!("{name} was replaced in another tab.")));
        }
        library.put(spec, Origin::Kept(kept.clone()), shown.as_ref().map(|(entry, _)| &*entry.name));
        Ok(())
    }

    /// It stays in the route, so that the page says what is missing and does not go on without it.
    fn removed_elsewhere(self, name: &str) {
        if self.is_open(name) {
            self.notices.add(Notice::Warning(format!("{name} was removed in another tab.")));
        }
        if self.app.router.route.get_untracked().page == Page::Specs {
            self.close(name);
        } else {
            self.app.library.remove(name);
        }
    }

    /// Whether the name leads to a spec other than `own`, in this page or in the store.
    pub(super) fn is_taken(self, name: &str, listing: &Listing, own: Option<&Identity>) -> bool {
        let is_other = |spec: Option<&Identity>| own.is_none_or(|own| spec.is_none_or(|spec| spec.key != own.key));
        let is_unkept_twin = |entry: &Entry| matches!(&entry.origin, Origin::Unkept(spec) if Some(spec) != own);
        let entry = untrack(|| self.app.library.entry(name));
        self.app.library.is_reserved(name)
            || entry.is_some_and(|entry| is_other(entry.origin.identity()) || is_unkept_twin(&entry))
            || listing.specs.iter().any(|spec| spec.has_name(name) && is_other(Some(spec)))
    }

    fn is_open(self, name: &str) -> bool {
        self.app.spec_names.get_untracked().iter().any(|open| open == name)
    }

    fn kept(self) -> Vec<(Entry, Identity)> {
        let with_identity = |entry: Entry| match entry.origin.clone() {
            Origin::Kept(identity) => Some((entry, identity)),
            _ => None,
        };
        untrack(|| self.app.library.entries()).into_iter().filter_map(with_identity).collect()
    }

    /// A store that cannot be opened holds nothing to miss. That is said when a spec cannot be kept.
    async fn listing(self) -> Listing {
        if self.app.router.is_embedded() { Listing::default() } else { store::list().await.unwrap_or_default() }
    }
}
