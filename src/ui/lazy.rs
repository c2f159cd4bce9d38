//! Content that is built only when it is wanted.

use leptos::prelude::*;
use web_sys::HtmlDetailsElement;

use super::after_paint;
use super::lists::list_item;

/// How many more items one click adds.
const PAGE: usize = 200;

/// A list that shows its first items, and more on request.
#[component]
pub fn Paged(
    #[prop(optional)] class: &'static str,
    count: usize,
    first: usize,
    /// Builds the item of this index.
    item: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    paged(class, count, first, Callback::new(item))
}

fn paged(class: &'static str, count: usize, first: usize, item: Callback<usize, AnyView>) -> AnyView {
    let shown = RwSignal::new(first.min(count));
    let label = move || match count - shown.get() {
        ..=PAGE => format!("Show all {count}"),
        left => format!("Show {PAGE} more of {left}"),
    };
    let more = move |_| shown.update(|shown| *shown = count.min(*shown + PAGE));
    view! {
        <ul class=format!("plain {class}")>
            <For each=move || 0..shown.get() key=|index| *index children=move |index| list_item(item.run(index)) />
        </ul>
        {move || (shown.get() < count).then(|| view! {
            <button type="button" class="link-button" on:click=more>{label}</button>
        })}
    }
    .into_any()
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
