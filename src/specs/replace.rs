//! Asks what to do with a new spec whose name one of the user's has already.

use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use leptos::html::Dialog;
use leptos::prelude::*;

use super::notices::{Notice, Notices};
use super::page::contents;
use crate::library::LoadedSpec;
use crate::ui::facts;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Replace,
    KeepBoth,
}

#[derive(Clone)]
pub struct Question {
    earlier: Arc<LoadedSpec>,
    new: Arc<LoadedSpec>,
    /// The new one's name, if both are kept.
    free_name: String,
    answer: UnboundedSender<Option<Answer>>,
}

impl Question {
    /// `None` when the user cancels.
    pub async fn ask(
        notices: Notices,
        earlier: Arc<LoadedSpec>,
        new: Arc<LoadedSpec>,
        free_name: String,
    ) -> Option<Answer> {
        let (answer, mut answers) = unbounded();
        let _shown = notices.show(Notice::Asking(Self { earlier, new, free_name, answer }));
        answers.next().await?
    }
}

#[component]
pub fn ReplaceDialog(question: Question) -> impl IntoView {
    let Question { earlier, new, free_name, answer } = question;
    let (dialog, chosen) = (NodeRef::<Dialog>::new(), StoredValue::new(None));
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    // Closing it first gives the focus back to where it was.
    let button = move |label: &'static str, choice: Option<Answer>| {
        let choose = move |_| {
            chosen.set_value(choice);
            dialog.get_untracked().inspect(|dialog| dialog.close());
        };
        let is_safe = choice == Some(Answer::KeepBoth);
        view! { <button type="button" class="button" class:primary=is_safe on:click=choose>{label}</button> }
    };
    let describe = |spec: &LoadedSpec| format!("{} · {}", spec.graph.specs[0].title, contents(&spec.graph));
    let title = format!("You already have a spec named {}", earlier.name);
    view! {
        <dialog class="help replace-spec" aria-label=title.clone() node_ref=dialog on:close=move |_| _ = answer.unbounded_send(chosen.get_value())>
            <div class="help-content">
                <h2>{title.clone()}</h2>
                {facts(vec![("Earlier", describe(&earlier)), ("New", describe(&new))])}
                <p>"If you keep both, the new one is named " <code>{free_name}</code> ". Replacing cannot be undone."</p>
                <div class="toolbar">
                    {button("Keep both", Some(Answer::KeepBoth))}
                    {button("Replace", Some(Answer::Replace))}
                    {button("Cancel", None)}
                </div>
            </div>
        </dialog>
    }
}
