//! Gives a new spec its identity and keeps it. It takes another's place only when the user says so.

use std::sync::Arc;

use kindex_graph::spec_file::free_name;
use leptos::prelude::*;

use super::import::ImportWorker;
use super::loader::Loader;
use super::notices::Notice;
use super::replace::{Answer, Question};
use super::store::{self, Listing, Original, Written};
use crate::library::{Entry, Identity, LoadedSpec, Origin};

/// Where a new spec goes.
struct Slot {
    name: String,
    identity: Identity,
    replaces: Option<Entry>,
}

impl Loader {
    /// Without `may_replace`, it gets a free name and nothing is asked. `None` when the user cancels.
    pub(super) async fn keep(
        self,
        spec: Arc<LoadedSpec>,
        original: &Original,
        may_replace: bool,
        importer: &ImportWorker,
    ) -> Option<Arc<LoadedSpec>> {
        let (turns, mut answered) = (self.turn.get_value(), None);
        // It goes round again after the user's answer, and when another tab has changed the store meanwhile.
        loop {
            let mut turn = turns.lock().await;
            let listing = self.catch_up(&mut turn, importer).await;
            let free = free_name(&spec.name, &|name| self.is_taken(name, &listing, None));
            let rival = self.rival(&spec.name, &listing).filter(|_| may_replace);
            let answer = rival.as_ref().map_or(Some(Answer::KeepBoth), |(_, identity)| {
                answered.take_if(|(about, _)| about != identity);
                answered.as_ref().map(|(_, answer)| *answer)
            });
            let slot = match (rival, answer) {
                (Some((entry, identity)), None) => {
                    drop(turn);
                    let earlier = untrack(|| self.app.library.spec(&entry.name)).ready()?;
                    answered = Some((identity, Question::ask(self.notices, earlier, spec.clone(), free).await?));
                    continue;
                }
                (Some((entry, identity)), Some(Answer::Replace)) => {
                    Slot { name: entry.name.clone(), identity, replaces: Some(entry) }
                }
                _ => Slot { name: free.clone(), identity: Identity::new(free), replaces: None },
            };
            let named = spec.clone().named(&slot.name, slot.identity.title.as_deref()).await;
            let Some(origin) = self.write(&slot, original, &listing).await else { continue };
            if may_replace && answered.is_none() && named.name != spec.name {
                let note = format!("The name {} belongs to another spec, so this one is {}.", spec.name, named.name);
                self.notices.add(Notice::Warning(note));
            }
            self.app.library.put(named.clone(), origin, slot.replaces.as_ref().map(|entry| &*entry.name));
            return Some(named);
        }
    }

    /// The user's spec that has the name which this one would get. Names that cannot be had at all are passed over:
    /// those of built-in and linked specs, former names, and those of records that cannot be read.
    fn rival(self, wanted: &str, listing: &Listing) -> Option<(Entry, Identity)> {
        let own = |name: &str| {
            let entry = untrack(|| self.app.library.entry(name)).filter(|entry| entry.name == name)?;
            entry.origin.identity().cloned().map(|identity| (entry, identity))
        };
        own(&free_name(wanted, &|name| self.is_taken(name, listing, None) && own(name).is_none()))
    }

    /// `None` when the listing is out of date.
    async fn write(self, slot: &Slot, original: &Original, listing: &Listing) -> Option<Origin> {
        let mut identity = slot.identity.clone();
        identity.revision = Some(format!("{:x}", js_sys::Math::random().to_bits()));
        if self.app.router.is_embedded() {
            return Some(Origin::Unkept(identity));
        }
        let kept = slot.replaces.as_ref().map(|entry| &entry.origin).filter(|origin| matches!(origin, Origin::Kept(_)));
        let is_free = || identity.names().all(|name| listing.specs.iter().all(|spec| !spec.has_name(name)));
        let written = if kept.is_some() || is_free() {
            store::write(listing, &identity, original).await
        } else {
            Err("another tab has kept a spec of that name".into())
        };
        match written {
            Ok(Written::Done) => Some(Origin::Kept(identity)),
            Ok(Written::Outdated) => None,
            Err(why) => {
                let fate = if kept.is_some() { "the earlier one will be back" } else { "will be gone" };
                self.notices
                    .add(Notice::Warning(format!("{} is loaded, but {fate} after a reload: {why}.", slot.name)));
                Some(kept.cloned().unwrap_or(Origin::Unkept(identity)))
            }
        }
    }
}
