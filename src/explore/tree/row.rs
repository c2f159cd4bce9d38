//! One line of the tree.

use kindex_graph::FieldRef;
use kindex_reference::label;
use kindex_reference::page::FieldLine;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{Row, Shows, Tree};
use crate::context::use_layers;
use crate::explore::releases::NewBadge;
use crate::ui::{TypeLink, badge_list, closest, more_label};

pub(super) fn view(tree: Tree, row: Row) -> AnyView {
    let level = row.path.len() - tree.depth;
    let item = match row.shows {
        Shows::Field(field) => field_item(tree, row, field, level),
        Shows::More(left) => more_item(tree, row, left, level),
    };
    item.attr("aria-level", level).into_any()
}

fn field_item(tree: Tree, row: Row, reference: FieldRef, level: usize) -> AnyView {
    let layers = use_layers();
    let FieldLine { name, ty, doc, mut flags, hints } = FieldLine::of(&layers, reference);
    let has_fields = row.expanded.is_some();
    let row = StoredValue::new(row);
    let selected = Memo::new(move |_| *tree.selected.read() == row.read_value().path);
    let is_open = move || tree.is_open(&row.read_value().path);
    let on_click = move |event: MouseEvent| {
        if has_fields && closest(&event, ".twisty").is_some() {
            tree.set_open(&row.get_value().path, !is_open());
        } else if closest(&event, "a[href]").is_none() {
            tree.activate(&row.get_value());
        }
    };
    let spoken = format!("{}{}", label(&layers, ty), if layers[reference].required { ", required" } else { "" });
    let for_summary = layers.clone();
    flags.extend(hints);
    view! {
        <div
            role="treeitem"
            aria-label=name.to_owned()
            aria-description=spoken
            aria-expanded=has_fields.then_some(move || if is_open() { "true" } else { "false" })
            aria-selected=move || if selected.get() { "true" } else { "false" }
            tabindex=move || if *tree.tab_stop.read() == row.read_value().path { "0" } else { "-1" }
            style:--level=level.to_string()
        >
            <div class="row" on:click=on_click>
                <span class="twisty"></span>
                <span class="row-name mono">{name.to_owned()}</span>
                <TypeLink ty=ty unfocusable=true />
                {badge_list(flags)}
                <NewBadge field=reference />
                <span class="row-summary">{move || for_summary.summary(doc)}</span>
            </div>
            {tree.detail.map(|detail| move || selected.get().then(|| detail.run(row.get_value().path)))}
        </div>
    }
    .into_any()
}

fn more_item(tree: Tree, row: Row, left: usize, level: usize) -> AnyView {
    view! {
        <div role="treeitem" aria-selected="false" tabindex="-1" style:--level=level.to_string()>
            <div class="row" on:click=move |_| tree.activate(&row)>
                <span class="twisty"></span>
                <span class="link-button">{more_label(left)}</span>
            </div>
        </div>
    }
    .into_any()
}
