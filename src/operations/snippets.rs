//! What is needed to call an operation, ready to copy.

use kindex_graph::OperationId;
use kindex_reference::snippets;
use leptos::prelude::*;

use crate::context::use_layers;
use crate::ui::CodeBlock;

#[component]
pub fn Snippets(id: OperationId) -> impl IntoView {
    let layers = use_layers();
    let snippets = snippets(&layers, id);
    let curl = if layers[id].kind.is_some() { "curl, with kubectl proxy running" } else { "curl" };
    let named = [
        ("kubectl", snippets.kubectl),
        (curl, Some(snippets.curl)),
        ("RBAC rule", snippets.rbac),
        ("Example body", snippets.body),
    ];
    let blocks = named.into_iter().filter_map(|(name, text)| {
        let text = text?;
        Some(view! { <div role="group" aria-label=name><span class="muted">{name}</span> <CodeBlock text /></div> })
    });
    view! { <div class="snippets">{blocks.collect_view()}</div> }
}
