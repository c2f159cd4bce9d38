//! Trees for where there is no room for a pane: the selected row shows its details below itself.

use kindex_graph::{FieldPath, Root, Trail, TypeId};
use leptos::prelude::*;

use super::detail::{FieldDetail, TypeFacts};
use super::fields::MissingField;
use super::tree::{FieldTree, Folds};
use crate::context::use_layers;

/// The fields below `top` in a kind or a type, with one of them selected at first.
#[component]
pub fn InlineTree(root: Root, top: FieldPath, #[prop(optional)] selected: FieldPath) -> impl IntoView {
    let layers = use_layers();
    if layers.walk(root.ty(&layers), &top).len() < top.len() {
        return view! { <MissingField root path=top /> }.into_any();
    }
    tree(root, top, selected)
}

/// The fields of a schema that has no name, and so no page.
#[component]
pub fn LocalTree(ty: TypeId) -> impl IntoView {
    tree(Root::Type(ty), Vec::new(), Vec::new())
}

fn tree(root: Root, top: FieldPath, selected: FieldPath) -> AnyView {
    let layers = use_layers();
    let ty = root.ty(&layers);
    let below = layers.walk(ty, &top).last().map_or(ty, |&field| layers[field].ty);
    let is_leaf = layers.children(below).is_empty();
    let detail = Callback::new(move |path: FieldPath| {
        view! { <div class="detail"><FieldDetail trail=Trail { root, fields: layers.walk(ty, &path) } /></div> }
            .into_any()
    });
    if is_leaf {
        return if top.is_empty() { view! { <TypeFacts ty /> }.into_any() } else { detail.run(top) };
    }
    let mut folds = Folds::default();
    folds.reveal(&selected);
    let selected = RwSignal::new(selected);
    let on_select = Callback::new(move |(path, _)| selected.set(path));
    view! { <FieldTree ty=below top folds=RwSignal::new(folds) selected on_select detail /> }.into_any()
}
