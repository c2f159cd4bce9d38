//! Loads in progress, and what went wrong in those that have ended. They show over whichever page is open.

use futures::future::{AbortHandle, Abortable, FutureExt, LocalBoxFuture};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::import::ImportWorker;
use super::loader::{Loader, use_loader};
use super::page::FilePicker;
use super::replace::Question;
use crate::later::{Part, later};
use crate::library::{Identity, Library};
use crate::route::Page;
use crate::ui::count_of;

#[derive(Clone)]
pub enum Notice {
    Working {
        step: ArcRwSignal<String>,
        cancel: AbortHandle,
    },
    Asking(Question),
    Failed(String),
    Warning(String),
    /// The spec has loaded, but not all of it.
    Problems {
        name: String,
        count: usize,
    },
    /// A kept spec that cannot be imported again.
    Unreadable {
        spec: Identity,
        why: String,
    },
}

#[derive(Clone, Copy)]
pub struct Notices {
    shown: RwSignal<Vec<(u32, Notice)>>,
    last_id: StoredValue<u32>,
}

/// Dropping it removes the notice.
pub struct NoticeGuard(Notices, u32);

impl Drop for NoticeGuard {
    fn drop(&mut self) {
        self.0.dismiss(self.1);
    }
}

impl Notices {
    /// The loads end when the element that shows them is removed.
    pub fn new() -> Self {
        let shown = ArcRwSignal::new(Vec::new());
        let notices = Self { shown: shown.clone().into(), last_id: StoredValue::new(0) };
        on_cleanup(move || {
            for (_, notice) in shown.read_untracked().iter() {
                if let Notice::Working { cancel, .. } = notice {
                    cancel.abort();
                }
            }
        });
        notices
    }

    pub fn show(self, notice: Notice) -> NoticeGuard {
        self.add(notice);
        NoticeGuard(self, self.last_id.get_value())
    }

    pub fn add(self, notice: Notice) {
        *self.last_id.write_value() += 1;
        self.shown.write().push((self.last_id.get_value(), notice));
    }

    /// Runs a load, with a notice that shows its progress and can cancel it.
    pub fn run(self, library: Library, work: impl AsyncFnOnce(ImportWorker) + 'static) {
        let step = ArcRwSignal::new("Reading".to_owned());
        let progress = step.clone();
        let importer = ImportWorker::new(library, move |sentence| progress.set(sentence));
        self.run_boxed(step, async move { work(importer).await }.boxed_local());
    }

    fn run_boxed(self, step: ArcRwSignal<String>, work: LocalBoxFuture<'static, ()>) {
        let (cancel, registration) = AbortHandle::new_pair();
        let shown = self.show(Notice::Working { step, cancel });
        spawn_local(Abortable::new(work, registration).map(move |_| drop(shown)));
    }

    pub fn clear_messages(self) {
        self.shown.write().retain(|(_, notice)| matches!(notice, Notice::Working { .. } | Notice::Asking(_)));
    }

    fn dismiss(self, id: u32) {
        self.shown.try_update(|shown| shown.retain(|(other, _)| *other != id));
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
        Notice::Asking(question) => return later(Part::ReplaceDialog(question)),
        Notice::Failed(why) => ("error", why, view! { <FilePicker label="Choose a file" /> }.into_any()),
        Notice::Warning(message) => ("warning", message, ().into_any()),
        Notice::Problems { name, count } => {
            let link =
                view! { <a class="button" href=move || loader.app.href(Page::Specs) on:click=dismiss>"Show"</a> };
            let parts = count_of(count, "part");
            ("warning", format!("{name} is loaded, but {parts} of it could not be read."), link.into_any())
        }
        Notice::Unreadable { spec, why } => {
            let message = format!("The kept spec {} could not be loaded: {why}", spec.name());
            let forget = move |event| {
                loader.forget(spec.clone(), None);
                dismiss(event);
            };
            let remove = view! { <button type="button" class="button" on:click=forget>"Remove it"</button> };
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
