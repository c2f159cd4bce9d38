//! The page of one operation.

use kindex_graph::OperationId;
use kindex_reference::page::OperationPage;
use leptos::prelude::*;

use super::list::signature;
use super::reference::{body, parameter, response, security};
use super::snippets::Snippets;
use crate::context::{use_app, use_layers};
use crate::route::Page;
use crate::ui::{Description, list_section, section};

#[component]
pub fn OperationDetail(id: OperationId) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let operation = &layers[id];
    let page = OperationPage::of(&layers, id);
    let kind = page.kind.map(|(name, place)| (name, Page::Place(place)));
    let owners = kind.into_iter().chain(page.tags.into_iter().map(|tag| (tag, Page::Tag(tag.into()))));
    let owners = owners.map(|(name, page)| view! { <a href=untrack(|| app.href(page))>{name.to_owned()}</a> });
    view! {
        <div class="operation">
            <div class="heading"><h1>{operation.id.clone()}</h1> {owners.collect_view()}</div>
            <p class="signature">{signature(operation)}</p>
            <div class="prose"><Description doc=page.docs[0] /> <Description doc=page.docs[1] /></div>
            <div class="operation-columns">
                <div>
                    {page.body.map(body)}
                    {list_section("Parameters", "entries", page.parameters.into_iter().map(parameter).collect())}
                    {list_section("Responses", "entries", page.responses.into_iter().map(response).collect())}
                    {security(&page.security)}
                </div>
                {section("Call it", view! { <Snippets id /> })}
            </div>
        </div>
    }
}
