//! Lists of operations. Each row unfolds into what is needed to call it.

use kindex_graph::{Operation, OperationId, Place};
use kindex_reference::operation_groups;
use kindex_reference::page::outline::{tag_doc, tags_of};
use leptos::prelude::*;

use super::snippets::Snippets;
use crate::context::{use_app, use_layers};
use crate::ui::{Badge, Description, Fold, Paged, badges, count_of, section};

const SCREENFUL: usize = 50;

#[component]
pub fn TagPage(tag: String) -> impl IntoView {
    let layers = use_layers();
    let operations: Vec<_> = layers.operation_ids().filter(|&id| tags_of(&layers[id]).any(|own| own == tag)).collect();
    let count = count_of(operations.len(), "operation");
    view! {
        <div class="heading"><h1>{tag.clone()}</h1> <span class="badge">{count}</span></div>
        <div class="prose"><Description doc=tag_doc(&layers, &tag) /></div>
        {rows(operations)}
    }
}

/// A kind's operations, by verb and subresource.
#[component]
pub fn OperationList(operations: Vec<OperationId>) -> impl IntoView {
    let groups = operation_groups(&use_layers(), &operations);
    groups.into_iter().map(|group| section(group.title, rows(group.operations))).collect_view()
}

fn rows(operations: Vec<OperationId>) -> AnyView {
    let (count, name) = (operations.len(), format!("{:?}", operations.first()));
    view! { <Paged name class="operations" count first=SCREENFUL item=move |index| row(operations[index]) /> }
        .into_any()
}

fn row(id: OperationId) -> AnyView {
    let layers = use_layers();
    let operation = &layers[id];
    let (title, for_summary) = (signature(operation), layers.clone());
    let doc = if operation.summary.is_none() { operation.doc } else { operation.summary };
    let content = move || view! { <Snippets id /> }.into_any();
    view! {
        <Fold name=operation.id.clone() summary=title content />
        <p class="operation-note">
            <a href=use_app().link(Place::Operation(operation.id.clone()))>{operation.id.clone()}</a>
            <span class="muted">{move || for_summary.summary(doc)}</span>
        </p>
    }
    .into_any()
}

/// The method and the path, as a link.
pub fn operation_line(id: OperationId) -> AnyView {
    let operation = &use_layers()[id];
    let href = use_app().link(Place::Operation(operation.id.clone()));
    view! { <a class="signature" href=href title=operation.id.clone()>{signature(operation)}</a> }.into_any()
}

pub(super) fn signature(operation: &Operation) -> AnyView {
    view! {
        <span class="method" data-method=operation.method.clone()>{operation.method.clone()}</span>
        " "
        <span class="mono endpoint">{operation.path.clone()}</span>
        {badges([Badge::deprecated(operation.deprecated)])}
    }
    .into_any()
}
