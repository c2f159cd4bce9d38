//! Content that is built only when it is wanted.

use leptos::prelude::*;
use web_sys::HtmlDetailsElement;

use super::after_paint;

/// How many more items one click adds.
pub const PAGE: usize = 100;

/// A list that shows its first items, and more on request.
#[component]
pub fn Paged(
    #[prop(optional)] class: &'static str,
    count: usize,
    first: usize,
    /// Builds the item of this index. It is called once for each, in order.
    item: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    paged(class, count, first, Callback::new(item))
}

fn paged(class: &'static str, count: usize, first: usize, item: Callback<usize, AnyView>) -> AnyView {
    let shown = RwSignal::new(first.min(count));
    let label = move || more_label(count - shown.get());
    let more = move |_| shown.update(|shown| *shown = count.min(*shown + PAGE));
    view! {
        <ul class=format!("plain {class}")>
            <For each=move || 0..shown.get() key=|index| *index children=move |index| view! { <li>{item.run(index)}</li> } />
        </ul>
        {move || (shown.get() < count).then(|| view! {
            <button type="button" class="link-button" on:click=more>{label}</button>
        })}
    }
    .into_any()
}

/// For what adds a `PAGE` of the items that are `left`.
pub fn more_label(left: usize) -> String {
    if left <= PAGE { format!("Show {left} more") } else { format!("Show {PAGE} more of {left}") }
}

/// A count that grows by `step` a frame up to `total`, so that a long list is never built in one task.
pub fn counting_up(total: usize, step: usize) -> ReadSignal<usize> {
    let count = RwSignal::new(step.min(total));
    Effect::new(move || {
        let reached = count.get();
        if reached < total {
            after_paint(move || _ = count.try_set(total.min(reached + step)));
        }
    });
    count.read_only()
}

/// A `<details>` whose content exists only while it is open.
#[component]
pub fn Fold(
    summary: AnyView,
    #[prop(optional)] open: bool,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    fold(summary, open, Box::new(content))
}

fn fold(summary: AnyView, open: bool, content: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    let toggled = RwSignal::new(open);
    let is_open = Memo::new(move |_| toggled.get());
    let on_toggle = move |event: web_sys::Event| toggled.set(event_target::<HtmlDetailsElement>(&event).open());
    view! {
        <details class="fold" open=open on:toggle=on_toggle>
            <summary>{summary}</summary>
            {move || is_open.get().then(&content)}
        </details>
    }
    .into_any()
}

/// Content that takes some work and is not the point of its page. It follows a frame later.
#[component]
pub fn Deferred(content: impl Fn() -> AnyView + Send + Sync + 'static) -> impl IntoView {
    deferred(Box::new(content))
}

fn deferred(content: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    let due = RwSignal::new(false);
    after_paint(move || _ = due.try_set(true));
    (move || due.get().then(&content)).into_any()
}
