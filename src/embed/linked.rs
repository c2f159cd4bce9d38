//! The specs that elements name by URL. Each element names its own, and they share only the downloads.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::library::{Library, Load, LoadedSpec, Origin};
use crate::specs::{ImportWorker, Link};

type Loading = Shared<LocalBoxFuture<'static, Result<Arc<LoadedSpec>, String>>>;

#[derive(Clone, Default)]
pub struct Downloads(Rc<RefCell<Vec<(Link, Loading)>>>);

impl Downloads {
    /// Puts the specs into one element's library, unless the element is removed first.
    pub fn load_into(&self, library: Library, links: &[Link]) -> RwSignal<Load<()>> {
        let state = RwSignal::new(if links.is_empty() { Load::Ready(()) } else { Load::Loading });
        let all: Vec<_> = links.iter().map(|link| self.start(library, link)).collect();
        if !all.is_empty() {
            spawn_local(async move {
                for loading in all {
                    match loading.await {
                        _ if state.is_disposed() => return,
                        Ok(spec) => library.put(spec, Origin::Link, None),
                        Err(why) => return state.set(Load::Failed(why)),
                    }
                }
                state.set(Load::Ready(()));
            });
        }
        state
    }

    fn start(&self, library: Library, link: &Link) -> Loading {
        let mut started = self.0.borrow_mut();
        started.retain(|(_, loading)| !matches!(loading.peek(), Some(Err(_))));
        if let Some((_, loading)) = started.iter().find(|(other, _)| other == link) {
            return loading.clone();
        }
        let loading = link.clone().load(ImportWorker::new(library, |_| {})).boxed_local().shared();
        spawn_local(loading.clone().map(drop));
        started.push((link.clone(), loading.clone()));
        loading
    }
}
