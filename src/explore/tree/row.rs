//! One line of the tree.

use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{Row, Tree};
use crate::context::use_layers;
use crate::explore::badges::field_badges;
use crate::explore::releases::NewBadge;
use crate::ui::{TypeLink, closest};

pub(super) fn view(tree: Tree, row: Row) -> impl IntoView {
    let layers = use_layers();
    let field = &layers[row.field];
    let level = row.path.len() - tree.depth;
    let path = StoredValue::new(row.path);
    let selected = Memo::new(move |_| *tree.selected.read() == *path.read_value());
    let expanded = move || tree.is_expanded(&path.read_value()).map(|open| if open { "true" } else { "false" });
    let on_click = move |event: MouseEvent| {
        let path = path.get_value();
        if let (Some(_), Some(open)) = (closest(&event, ".twisty"), tree.is_expanded(&path)) {
            tree.set_open(&path, !open);
        } else if closest(&event, "a[href]").is_none() {
            tree.activate(&path);
        }
    };
    let spoken = format!("{}{}", layers.label(field.ty), if field.required { ", required" } else { "" });
    let (doc, for_summary) = (layers.field_doc(row.field), layers.clone());
    view! {
        <div
            role="treeitem"
            aria-label=field.name.clone()
            aria-description=spoken
            aria-expanded=expanded
            aria-selected=move || if selected.get() { "true" } else { "false" }
            tabindex=move || if *tree.tab_stop.read() == *path.read_value() { "0" } else { "-1" }
            style:--level=level.to_string()
        >
            <div class="row" on:click=on_click>
                <span class="twisty"></span>
                <span class="row-name mono">{field.name.clone()}</span>
                <TypeLink ty=field.ty unfocusable=true />
                {field_badges(&layers, field)}
                <NewBadge field=row.field />
                <span class="row-summary">{move || for_summary.summary(doc)}</span>
            </div>
            {tree.detail.map(|detail| move || selected.get().then(|| detail.run(path.get_value())))}
        </div>
    }
    .attr("aria-level", level)
}
