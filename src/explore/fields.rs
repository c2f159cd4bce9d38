//! The Fields tab: the tree, with its selection and its filter in the route.

use kindex_graph::{FieldPath, Root, closest};
use kindex_reference::shape_label;
use leptos::html::Div;
use leptos::prelude::*;

use super::tree::{FieldTree, Filter, Folds, Pick};
use crate::context::{use_app, use_layers};
use crate::later::{Part, later};
use crate::route::{Page, Route, Router};
use crate::ui::show_selected_field;

#[component]
pub fn FieldsTab(root: Root) -> impl IntoView {
    let (router, layers) = (use_app().router, use_layers());
    let ty = root.ty(&layers);
    if layers.children(ty).is_empty() {
        let note = format!("{} has no fields. It is {}.", root.name(&layers), shape_label(&layers, ty));
        return view! { <p class="tree-note muted">{note}</p> {later(Part::TypeFacts(ty))} }.into_any();
    }
    let asked = Memo::new(move |_| router.route.read().page.field_path().to_vec());
    let for_walk = layers.clone();
    let selected = Memo::new(move |_| asked.with(|asked| asked[..for_walk.walk(ty, asked).len()].to_vec()));
    let filter = Memo::new(move |_| {
        let route = router.route.read();
        let text = route.option("filter").unwrap_or_default().into();
        Filter { text, required_only: route.option("required").is_some() }
    });
    let folds = remembered_folds(router, selected);
    let on_select = Callback::new(move |(path, pick): (FieldPath, Pick)| {
        let route = Route { page: Page::Place(root.field_place(&layers, path)), ..router.route.get() };
        if pick == Pick::Chosen {
            router.push(route)
        } else {
            router.replace(route)
        }
        record(router, &folds.read());
    });
    let tools = NodeRef::<Div>::new();
    let set_option = move |name, value: &str| {
        folds.write().closed.clear();
        router.replace(router.route.get().with_option(name, value));
        // The rows above a field that was picked from the matches were open only for the filter.
        if filter.read_untracked().is_off() {
            folds.write().show(&selected.read_untracked());
            request_animation_frame(move || {
                let pane = tools.try_get_untracked().flatten().and_then(|tools| tools.closest(".pane").ok()?);
                pane.inspect(show_selected_field);
            });
        }
    };
    view! {
        <div class="toolbar tree-tools" node_ref=tools>
            <input
                class="input"
                type="text"
                placeholder="Filter fields"
                aria-label="Filter fields"
                spellcheck="false"
                prop:value=move || filter.get().text
                on:input=move |event| set_option("filter", &event_target_value(&event))
            />
            <label>
                <input
                    type="checkbox"
                    prop:checked=move || filter.read().required_only
                    on:change=move |event| set_option("required", if event_target_checked(&event) { "only" } else { "" })
                />
                "Required only"
            </label>
            <button type="button" class="link-button" on:click=move |_| folds.set(Folds::default())>
                "Collapse all"
            </button>
        </div>
        {move || (asked.get() != selected.get()).then(|| view! { <MissingField root path=asked.get() /> })}
        <FieldTree ty folds filter selected on_select />
    }
    .into_any()
}

/// The rows that were open when the user left this visit. On a new visit, those that show the selected field.
fn remembered_folds(router: Router, selected: Memo<FieldPath>) -> RwSignal<Folds> {
    let arrive =
        move |folds: &mut Folds| match router.bookmark(|saved| Some((saved.open.clone()?, saved.pages.clone()))) {
            Some(saved) => (folds.open, folds.pages) = saved,
            None if selected.read_untracked().is_empty() => folds.reveal(&["spec".into()]),
            None => folds.reveal(&selected.read_untracked()),
        };
    let folds = RwSignal::new(Folds::default());
    folds.update_untracked(arrive);
    Effect::new(move |last_visit: Option<u32>| {
        let visit = router.visit();
        if last_visit.is_some_and(|last| last != visit) {
            folds.update(arrive);
        }
        record(router, &folds.read());
        visit
    });
    folds
}

fn record(router: Router, folds: &Folds) {
    router.bookmark(|bookmark| (bookmark.open, bookmark.pages) = (Some(folds.open.clone()), folds.pages.clone()));
}

/// Says which step of the path does not exist, and what was probably meant.
#[component]
pub fn MissingField(root: Root, path: FieldPath) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let ty = root.ty(&layers);
    let found = layers.walk(ty, &path);
    let written = path.get(found.len())?;
    let siblings = layers.children(found.last().map_or(ty, |&field| layers[field].ty));
    let suggestion = closest(written, siblings.iter().map(|&field| layers[field].name.as_str())).map(|name| {
        let mut mended = path.clone();
        mended[found.len()] = name.into();
        view! { " Did you mean " <a href=app.link(root.field_place(&layers, mended))>{name.to_owned()}</a> "?" }
    });
    let message = format!("{} has no field {}.", root.name(&layers), path[..=found.len()].join("."));
    Some(view! { <p class="notice" role="alert">{message} {suggestion}</p> })
}
