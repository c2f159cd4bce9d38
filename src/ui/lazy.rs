//! Content that is built only when it is wanted.

use leptos::html::Ul;
use leptos::prelude::*;
use web_sys::HtmlDetailsElement;

use super::bookmarked::bookmarked;
use super::{after_paint, focus};

/// How many more items one click adds.
pub const PAGE: usize = 100;

/// A list that shows its first items, and more on request.
#[component]
pub fn Paged(
    /// Tells it from the others on its page, so that Back finds it as it was left.
    #[prop(into)]
    name: String,
    #[prop(optional)] class: &'static str,
    count: usize,
    first: usize,
    /// Builds the item of this index. It is called once for each, in order.
    item: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    paged(name, class, count, first, Callback::new(item))
}

fn paged(name: String, class: &'static str, count: usize, first: usize, item: Callback<usize, AnyView>) -> AnyView {
    let (shown, list) = (bookmarked(format!("{name} {count}"), first.min(count)), NodeRef::<Ul>::new());
    let label = move || more_label(count - shown.get());
    let more = move |_| {
        let next = shown.get_untracked();
        shown.set(count.min(next + PAGE));
        // The button goes with the last page, so the first new item takes the focus.
        request_animation_frame(move || {
            let item = list.try_get_untracked().flatten().and_then(|list| list.children().item(next as u32));
            if let Some(item) = item.filter(|_| next + PAGE >= count) {
                _ = item.set_attribute("tabindex", "-1");
                focus(&item);
            }
        });
    };
    view! {
        <ul class=format!("plain {class}") node_ref=list>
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
    /// As for `Paged`.
    #[prop(into)]
    name: String,
    summary: AnyView,
    #[prop(optional)] open: bool,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    fold(name, summary, open, Box::new(content))
}

fn fold(name: String, summary: AnyView, open: bool, content: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    let toggled = bookmarked(name, open.into());
    let is_open = Memo::new(move |_| toggled.get() > 0);
    let on_toggle = move |event: web_sys::Event| toggled.set(event_target::<HtmlDetailsElement>(&event).open().into());
    view! {
        <details class="fold" open=toggled.get_untracked().gt(&0) on:toggle=on_toggle>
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
