//! Loads in progress, and what went wrong in those that have ended. They show over whichever page is open.

use futures::future::{AbortHandle, Abortable, FutureExt, LocalBoxFuture};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::import::Importer;
use super::loader::{Loader, use_loader};
use super::page::FilePicker;
use crate::library::Library;
use crate::route::Page;
use crate::ui::count_of;

#[derive(Clone)]
pub enum Notice {
    Working {
        step: ArcRwSignal<String>,
        cancel: AbortHandle,
    },
    Failed(String),
    Warning(String),
    /// The spec has loaded, but not all of it.
    Problems {
        name: String,
        count: usize,
    },
    /// A kept spec that cannot be imported again.
    Unreadable {
        name: String,
        why: String,
    },
}

#[derive(Clone, Copy, Default)]
pub struct Notices {
    shown: RwSignal<Vec<(u32, Notice)>>,
    last_id: StoredValue<u32>,
}

impl Notices {
    pub fn add(self, notice: Notice) {
        *self.last_id.write_value() += 1;
        self.shown.write().push((self.last_id.get_value(), notice));
    }

    /// Runs a load, with a notice that shows its progress and can cancel it.
    pub fn run(self, library: Library, work: impl AsyncFnOnce(Importer) + 'static) {
        let step = ArcRwSignal::new("Reading".to_owned());
        let progress = step.clone();
        let importer = Importer::new(library, move |sentence| progress.set(sentence));
        self.run_boxed(step, async move { work(importer).await }.boxed_local());
    }

    fn run_boxed(self, step: ArcRwSignal<String>, work: LocalBoxFuture<'static, ()>) {
        let (cancel, registration) = AbortHandle::new_pair();
        self.add(Notice::Working { step, cancel });
        let id = self.last_id.get_value();
        spawn_local(Abortable::new(work, registration).map(move |_| self.dismiss(id)));
    }

    pub fn clear_messages(self) {
        self.shown.write().retain(|(_, notice)| matches!(notice, Notice::Working { .. }));
    }

    fn dismiss(self, id: u32) {
        self.shown.update(|shown| shown.retain(|(other, _)| *other != id));
    }
}

#[component]
pub fn LoadNotices() -> impl IntoView {
    let loader = use_loader();
    view! {
        <div class="drop-hint" hidden=move || !loader.dragging.get()>"Drop spec files or a folder to load them"</div>
        <div class="load-notices">
            <For each=move || loader.notices.shown.get() key=|(id, _)| *id children=move |(id, notice)| show(loader, id, notice) />
        </div>
    }
}

fn show(loader: Loader, id: u32, notice: Notice) -> AnyView {
    let dismiss = move |_| loader.notices.dismiss(id);
    let (tone, message, action) = match notice {
        Notice::Working { step, cancel } => {
            return view! {
                <div class="load-notice working">
                    <span class="spinner" role="progressbar" aria-label="Loading a spec"></span>
                    <p>{move || step.get()}</p>
                    <button type="button" class="button" on:click=move |_| cancel.abort()>"Cancel"</button>
                </div>
            }
            .into_any();
        }
        Notice::Failed(why) => ("error", why, view! { <FilePicker label="Choose a file" /> }.into_any()),
        Notice::Warning(message) => ("warning", message, ().into_any()),
        Notice::Problems { name, count } => {
            let link =
                view! { <a class="button" href=move || loader.app.href(Page::Specs) on:click=dismiss>"Show"</a> };
            let parts = count_of(count, "part");
            ("warning", format!("{name} is loaded, but {parts} of it could not be read."), link.into_any())
        }
        Notice::Unreadable { name, why } => {
            let message = format!("The kept spec {name} could not be loaded: {why}");
            let remove = view! { <button type="button" class="button" on:click=move |_| loader.remove(name.clone())>"Remove it"</button> };
            ("error", message, remove.into_any())
        }
    };
    view! {
        <div class=format!("load-notice {tone}") role="alert">
            <p>{message}</p>
            {action}
            <button type="button" class="icon-button" aria-label="Dismiss" on:click=dismiss>"×"</button>
        </div>
    }
    .into_any()
}
