//! All about a kind or a type.

use kindex_graph::{Graph, Kind, PrinterColumn, Root};
use leptos::prelude::*;

use super::TypeFacts;
use crate::context::{use_app, use_layers};
use crate::explore::used_by::UsedBySummary;
use crate::route::Page;
use crate::ui::{CopyButton, Description, breakable, facts, list_section};

#[component]
pub fn Overview(root: Root) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let ty = root.ty(&layers);
    let kind = if let Root::Kind(kind) = root { Some(&layers[kind]) } else { None };
    let warning = kind.and_then(|kind| kind.deprecation.clone()).filter(|warning| !warning.is_empty());
    let mut rows = kind.map(kind_facts).unwrap_or_default();
    rows.push(("Definition", layers[ty].name.clone().unwrap_or_default()));
    rows.push(("Source", layers[kind.map_or(layers[ty].spec, |kind| kind.spec)].title.clone()));
    let columns = kind.iter().flat_map(|kind| &kind.custom).flat_map(|custom| &custom.printer_columns);
    let url = untrack(|| app.router.url(&app.route_to(Page::Place(root.place(&layers)))));
    view! {
        <h2>"About " {breakable(root.name(&layers))}</h2>
        {warning.map(|warning| view! { <p class="warning">{warning}</p> })}
        <Description doc=layers[ty].doc />
        {facts(rows)}
        <div class="toolbar"><CopyButton label="Copy link" text=url /></div>
        {has_tree(&layers, root).then(|| view! { <TypeFacts ty /> })}
        {list_section("Printer columns", "rules", columns.map(printer_column).collect())}
        <UsedBySummary root />
    }
}

/// A type without fields shows its facts in the tree's place.
fn has_tree(graph: &Graph, root: Root) -> bool {
    !graph.children(root.ty(graph)).is_empty()
}

fn kind_facts(kind: &Kind) -> Vec<(&'static str, String)> {
    let mut rows = vec![
        ("apiVersion", kind.gvk.api_version()),
        ("Resource", kind.plural.clone().unwrap_or_default()),
        ("Short names", kind.short_names.join(", ")),
    ];
    if let Some(custom) = &kind.custom {
        let subresources =
            [custom.status_subresource.then_some("status"), custom.scale_replicas_path.as_ref().map(|_| "scale")];
        rows.push(("Subresources", subresources.into_iter().flatten().collect::<Vec<_>>().join(", ")));
        rows.push(("Storage version", if custom.storage { "yes" } else { "no" }.into()));
    }
    rows
}

fn printer_column(column: &PrinterColumn) -> AnyView {
    let note = format!(" {}{}", column.ty, if column.priority > 0 { ", with -o wide" } else { "" });
    view! {
        <p>{column.name.clone()} <span class="muted">{note}</span></p>
        <code>{column.json_path.clone()}</code>
        <Description doc=column.doc />
    }
    .into_any()
}
