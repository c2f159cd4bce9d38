//! Asks what to do with a new spec whose name one of the user's has already.

use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use leptos::prelude::*;

use super::notices::{Notice, Notices};
use super::page::contents;
use crate::library::LoadedSpec;
use crate::ui::{Modal, facts};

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
    let chosen = StoredValue::new(None);
    let on_close = Callback::new(move |()| _ = answer.unbounded_send(chosen.get_value()));
    let choose = move |choice| move |_| chosen.set_value(Some(choice));
    let describe = |spec: &LoadedSpec| format!("{} · {}", spec.graph.specs[0].title, contents(&spec.graph));
    view! {
        <Modal title="Replace your spec?" class="replace-spec" close_label="Cancel" on_close>
            <p>"You already have a spec named " <code>{earlier.name.clone()}</code> "."</p>
            {facts(vec![("Earlier", describe(&earlier)), ("New", describe(&new))])}
            <p>"If you keep both, the new one is named " <code>{free_name}</code> ". Replacing cannot be undone."</p>
            <form class="toolbar" method="dialog">
                <button class="button primary" autofocus on:click=choose(Answer::KeepBoth)>"Keep both"</button>
                <button class="button" on:click=choose(Answer::Replace)>"Replace"</button>
            </form>
        </Modal>
    }
}
