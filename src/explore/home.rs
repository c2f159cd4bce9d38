//! The start page: what is open, and where to begin.

use kindex_graph::{Root, SpecId};
use kindex_reference::page::outline;
use leptos::prelude::*;

use crate::context::{use_app, use_layers};
use crate::later::{Part, later};
use crate::route::Page;
use crate::ui::list_section;

const CARDS: usize = 12;
const BASE_CARDS: usize = 3;

#[component]
pub fn Home() -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let kinds = outline::kinds(&layers);
    let sizes = outline::sizes(&layers, &kinds);
    let roots = layers.specs.iter().filter_map(|spec| spec.root).map(Root::Type);
    let mut starts: Vec<Root> = roots.filter(|root| root.has_place(&layers)).collect();
    // What is layered on a release is what the user came for.
    let is_base = |spec: SpecId| layers.specs.len() > 1 && layers[spec].release.is_some();
    let share = (CARDS / layers.spec_ids().filter(|&spec| !is_base(spec)).count().max(1)).max(2);
    for spec in layers.spec_ids().rev() {
        let own = kinds.iter().filter(|&&kind| layers[kind].spec == spec);
        starts.extend(own.take(if is_base(spec) { BASE_CARDS } else { share }).map(|&kind| Root::Kind(kind)));
    }
    let mut cards: Vec<_> = starts.into_iter().map(schema_card).collect();
    if kinds.is_empty() {
        cards.extend(outline::tags(&layers).into_iter().take(CARDS).map(tag_card));
    }
    if cards.is_empty() {
        cards.extend(layers.definitions().take(CARDS).map(Root::Type).map(schema_card));
    }

    let tools = [
        (Page::Validate, "Validate a manifest", "Paste YAML and see what the API would refuse, at the exact line."),
        (Page::Compare(Vec::new()), "Compare two specs", "See what a release adds, removes and breaks."),
        (Page::Specs, "Load your own", "CRDs, OpenAPI or JSON Schema. They stay in this browser."),
    ];
    let tools = tools.map(|(page, title, text)| card(untrack(|| app.href(page)), title, text.into_any()));
    view! {
        <div class="home">
            <h1>{layers.title()}</h1>
            <p class="lead">
                {sizes.join(" · ")} ". Press " <kbd>"/"</kbd> " to search them, or " <kbd>"?"</kbd> " for the shortcuts."
            </p>
            {list_section("Start with", "cards", cards)}
            {list_section("Tools", "cards", tools.into())}
            {layers.spec_ids().map(Part::AboutSpec).map(later).collect_view()}
        </div>
    }
}

fn schema_card(root: Root) -> AnyView {
    let layers = use_layers();
    let (href, name) = (use_app().link(root.place(&layers)), root.name(&layers).to_owned());
    card(href, &name, (move || layers.summary(layers[root.ty(&layers)].doc)).into_any())
}

fn tag_card(tag: String) -> AnyView {
    let (app, layers) = (use_app(), use_layers());
    let doc = outline::tag_doc(&layers, &tag);
    card(untrack(|| app.href(Page::Tag(tag.clone()))), &tag, (move || layers.summary(doc)).into_any())
}

fn card(href: String, title: &str, text: AnyView) -> AnyView {
    view! { <div class="card"><a href=href>{title.to_owned()}</a><p class="muted">{text}</p></div> }.into_any()
}
