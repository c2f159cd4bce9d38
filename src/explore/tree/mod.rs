//! The field tree. It knows nothing of routes: its owner says what is selected.

mod keys;
mod row;
mod rows;

use kindex_graph::{FieldPath, TypeId};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::context::use_layers;
use crate::ui::{Empty, closest, focus};
use keys::KeyAction;
pub use rows::{Filter, Folds};
use rows::{Row, Rows, Shows};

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
    list: NodeRef<Div>,
    rows: Memo<Rows>,
    /// The paths of the open rows, which are few, so that no row searches all the others.
    opened: Memo<Vec<FieldPath>>,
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
    let opened = Memo::new(move |_| {
        rows.read().rows.iter().filter(|row| row.expanded == Some(true)).map(|row| row.path.clone()).collect()
    });
    let list = NodeRef::new();
    let tree = Tree { list, rows, opened, depth, folds, selected, tab_stop, on_select, detail };
    let on_key = move |event| _ = tree.handle_key(&event);
    let is_empty = Memo::new(move |_| rows.read().rows.is_empty());
    view! {
        <div class="tree" role="tree" aria-label="Fields" hidden=move || is_empty.get() node_ref=list on:keydown=on_key>
            <For each=move || rows.get().rows key=|row| (row.path.clone(), row.shows) children=move |row| row::view(tree, row) />
        </div>
        {move || is_empty.get().then(|| view! { <Empty>"No field matches."</Empty> })}
        <p class="tree-note muted" hidden=move || !rows.read().truncated>
            "More fields match. Narrow the filter to see them."
        </p>
    }
}

impl Tree {
    fn is_open(self, path: &FieldPath) -> bool {
        self.opened.read().contains(path)
    }

    fn set_open(self, path: &[String], open: bool) {
        self.folds.write().set(path, open);
    }

    /// The first click selects a row and opens it, and only the next one closes it.
    fn activate(self, row: &Row) {
        if let Shows::More(_) = row.shows {
            return self.show_more(row.path.clone());
        }
        if row.expanded.is_some() {
            self.set_open(&row.path, !self.is_open(&row.path) || *self.selected.read() != row.path);
        }
        self.on_select.run((row.path.clone(), Pick::Chosen));
    }

    /// The row that had the focus goes, so the first new field takes it.
    fn show_more(self, first: FieldPath) {
        self.folds.write().pages.push(first[..first.len() - 1].to_vec());
        request_animation_frame(move || {
            let index = self.rows.try_with(|rows| rows.rows.iter().position(|row| row.path == first));
            index.flatten().and_then(|index| self.move_to(index));
        });
    }

    fn move_to(self, index: usize) -> Option<()> {
        focus(&self.list.get()?.children().item(index as u32)?);
        let row = self.rows.read().rows.get(index)?.clone();
        matches!(row.shows, Shows::Field(_)).then(|| self.on_select.run((row.path, Pick::Passing)))
    }

    fn handle_key(self, event: &KeyboardEvent) -> Option<()> {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        let focused = closest(event, "[role=treeitem], .detail")?;
        let items = self.list.get()?.children();
        let index = (0..items.length()).position(|index| items.item(index).as_ref() == Some(&focused))?;
        let action = keys::action(&event.key(), &self.rows.read().rows, index)?;
        let row = self.rows.read().rows[index].clone();
        match action {
            KeyAction::SetOpen(open) => self.set_open(&row.path, open),
            KeyAction::Activate => self.activate(&row),
            KeyAction::MoveTo(other) => _ = self.move_to(other),
        }
        event.prevent_default();
        Some(())
    }
}
