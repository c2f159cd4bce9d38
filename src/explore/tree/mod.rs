//! The field tree. It knows nothing of routes: its owner says what is selected.

mod keys;
mod row;
mod rows;

use kindex_graph::{FieldPath, TypeId};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::context::use_layers;
use crate::ui::{Empty, closest};
use keys::Action;
pub use rows::{Filter, Folds};
use rows::{Row, Rows};

/// How a row came to be selected.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Chosen,
    /// By an arrow key, on the way to another.
    Passing,
}

/// What the rows share.
#[derive(Clone, Copy)]
struct Tree {
    rows: Memo<Rows>,
    /// How many names of a path lie above the first level.
    depth: usize,
    folds: RwSignal<Folds>,
    selected: Signal<FieldPath>,
    /// The row that Tab reaches.
    tab_stop: Memo<FieldPath>,
    on_select: Callback<(FieldPath, Pick)>,
    detail: Option<Callback<FieldPath, AnyView>>,
}

#[component]
pub fn FieldTree(
    /// What the field at `top` holds.
    ty: TypeId,
    #[prop(optional)] top: FieldPath,
    folds: RwSignal<Folds>,
    #[prop(optional, into)] filter: Signal<Filter>,
    #[prop(into)] selected: Signal<FieldPath>,
    on_select: Callback<(FieldPath, Pick)>,
    /// What the selected row shows below itself, where there is no pane beside the tree.
    #[prop(optional)]
    detail: Option<Callback<FieldPath, AnyView>>,
) -> impl IntoView {
    let (layers, depth) = (use_layers(), top.len());
    let rows = Memo::new(move |_| Rows::new(&layers, ty, &top, &folds.read(), &filter.read()));
    let tab_stop = Memo::new(move |_| {
        let (rows, selected) = (&rows.read().rows, selected.read());
        rows.iter().find(|row| row.path == *selected).or(rows.first()).map(|row| row.path.clone()).unwrap_or_default()
    });
    let tree = Tree { rows, depth, folds, selected, tab_stop, on_select, detail };
    let list = NodeRef::<Div>::new();
    let on_key = move |event| _ = list.get().and_then(|list| tree.handle_key(&event, &list));
    let is_empty = Memo::new(move |_| rows.read().rows.is_empty());
    view! {
        <div class="tree" role="tree" aria-label="Fields" hidden=move || is_empty.get() node_ref=list on:keydown=on_key>
            <For each=move || rows.get().rows key=|row| row.path.clone() children=move |row| row::view(tree, row) />
        </div>
        {move || is_empty.get().then(|| view! { <Empty>"No field matches."</Empty> })}
        <p class="tree-note muted" hidden=move || !rows.read().truncated>
            "More fields match. Narrow the filter to see them."
        </p>
    }
}

impl Tree {
    fn is_expanded(self, path: &[String]) -> Option<bool> {
        self.rows.read().rows.iter().find(|row| row.path == path)?.expanded
    }

    fn set_open(self, path: &[String], open: bool) {
        self.folds.write().set(path, open);
    }

    /// The first click selects a row and opens it, and only the next one closes it.
    fn activate(self, path: &[String]) {
        if let Some(expanded) = self.is_expanded(path) {
            self.set_open(path, !expanded || *self.selected.read() != path);
        }
        self.on_select.run((path.to_vec(), Pick::Chosen));
    }

    fn handle_key(self, event: &KeyboardEvent, list: &HtmlElement) -> Option<()> {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        let focused = closest(event, "[role=treeitem], .detail")?;
        let items = list.children();
        let index = (0..items.length()).position(|index| items.item(index).as_ref() == Some(&focused))?;
        let rows: Vec<Row> = self.rows.get().rows;
        match keys::action(&event.key(), &rows, index)? {
            Action::SetOpen(open) => self.set_open(&rows[index].path, open),
            Action::Activate => self.activate(&rows[index].path),
            Action::MoveTo(other) => {
                _ = items.item(other as u32)?.unchecked_into::<HtmlElement>().focus();
                self.on_select.run((rows[other].path.clone(), Pick::Passing));
            }
        }
        event.prevent_default();
        Some(())
    }
}
