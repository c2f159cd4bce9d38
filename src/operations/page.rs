//! The page of one operation.

use kindex_graph::{OperationId, Root};
use leptos::prelude::*;

use super::list::signature;
use super::reference::{body, parameters, responses, security};
use super::snippets::Snippets;
use super::tags_of;
use crate::context::{use_app, use_layers};
use crate::route::Page;
use crate::ui::{Description, section};

#[component]
pub fn OperationPage(id: OperationId) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let operation = &layers[id];
    let kind =
        operation.kind.map(|kind| (layers[kind].gvk.kind.as_str(), Page::Place(Root::Kind(kind).place(&layers))));
    let owners = kind.into_iter().chain(tags_of(operation).map(|tag| (tag, Page::Tag(tag.into()))));
    let owners = owners.map(|(name, page)| view! { <a href=untrack(|| app.href(page))>{name.to_owned()}</a> });
    let doc = Some(operation.doc).filter(|&doc| doc != operation.summary).unwrap_or_default();
    view! {
        <div class="operation">
            <div class="heading"><h1>{operation.id.clone()}</h1> {owners.collect_view()}</div>
            <p class="signature">{signature(operation)}</p>
            <div class="prose"><Description doc=operation.summary /> <Description doc /></div>
            <div class="operation-columns">
                <div>
                    {operation.body.as_ref().map(body)}
                    {parameters(&layers, operation)}
                    {responses(operation)}
                    {security(&layers, operation)}
                </div>
                {section("Call it", view! { <Snippets id /> })}
            </div>
        </div>
    }
}
