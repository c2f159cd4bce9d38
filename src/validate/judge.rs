//! Has the validate worker judge an example's patterns and CEL rules. An example that meets none does not start it.

use kindex_protocol::validate::Request;
use kindex_reference::{Answers, Judge, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::session::Shared;
use crate::context::{use_app, use_layers};
use crate::library::{Layers, Library};
use crate::ui::{Failure, Loading};

#[derive(Clone, Copy)]
pub struct WorkerJudge {
    library: Library,
    layers: StoredValue<Layers>,
    answers: RwSignal<Answers>,
    pub failure: RwSignal<Option<String>>,
}

impl WorkerJudge {
    pub fn new() -> Self {
        let (library, layers) = (use_app().library, StoredValue::new(use_layers()));
        Self { library, layers, answers: RwSignal::default(), failure: RwSignal::default() }
    }

    /// `None` while an answer is lacking. It reruns the caller when more arrive.
    pub fn attempt<T>(self, make: impl FnOnce(&Layers, Judge) -> T) -> Option<T> {
        let made = self.answers.read().attempt(|judge| make(&self.layers.read_value(), judge));
        made.map_err(|queries| self.ask(queries)).ok()
    }

    /// What stands in for an example until then.
    pub fn placeholder(self) -> AnyView {
        let view = move || match self.failure.get() {
            None => view! { <Loading what="Loading…" /> }.into_any(),
            Some(message) => view! {
                <Failure message>
                    <button type="button" class="button" on:click=move |_| self.answers.notify()>"Try again"</button>
                </Failure>
            }
            .into_any(),
        };
        view.into_any()
    }

    fn ask(self, queries: Vec<Query>) {
        let shared = Shared::get(&untrack(|| self.library.site()));
        let target = shared.target(self.layers.read_value().specs(), None);
        self.failure.set(None);
        spawn_local(async move {
            match shared.judge(&Request::Judge { target, queries: queries.clone() }).await {
                Ok(new) => {
                    self.answers.try_update(|answers| {
                        queries.into_iter().zip(new).for_each(|(query, answer)| answers.add(query, answer))
                    });
                }
                Err(failure) => _ = self.failure.try_set(Some(format!("The example could not be made: {failure}."))),
            }
        });
    }
}
