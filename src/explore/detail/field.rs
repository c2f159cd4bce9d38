//! All about one field.

use kindex_graph::{FieldRef, Root, Trail};
use kindex_reference::yaml_fragment;
use leptos::prelude::*;

use super::TypeFacts;
use crate::context::{use_app, use_layers};
use crate::explore::badges::field_badges;
use crate::explore::releases::{FieldReleases, NewBadge};
use crate::explore::used_by::AlsoReachedFrom;
use crate::route::Page;
use crate::ui::{CopyButton, Description, TypeLink, Yaml, section};

#[component]
pub fn FieldDetail(
    /// `None` below a schema without a name, whose fields have no route.
    root: Option<Root>,
    /// From the root down to the field.
    fields: Vec<FieldRef>,
) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let (&last, above) = fields.split_last()?;
    let field = &layers[last];
    let trail = |fields: &[FieldRef]| root.map(|root| Trail { root, fields: fields.to_vec() });
    let href = |fields: &[FieldRef]| trail(fields).map(|trail| app.link(trail.place(&layers)));
    let crumbs = (0..above.len()).map(|index| {
        view! { <a href=href(&above[..=index])>{layers.element_path_text(&above[index..=index])}</a> }
    });
    let owner = layers[last.owner].name.is_some().then(|| view! { " in " <TypeLink ty=last.owner /> });
    let default =
        field.default.as_ref().map(|value| view! { <pre class="card literals">{value.bare().to_owned()}</pre> });
    let yaml = yaml_fragment(&layers, &fields);
    let url = trail(&fields).map(|trail| untrack(|| app.router.url(&app.route_to(Page::Place(trail.place(&layers))))));
    let in_yaml = view! {
        <Yaml text=yaml.clone() />
        <div class="toolbar">
            <CopyButton label="Copy YAML" text=yaml />
            <CopyButton label="Copy path" text=layers.path_text(&fields) />
            {url.map(|text| view! { <CopyButton label="Copy link" text /> })}
        </div>
    };
    Some(view! {
        <div class="detail-head">
            <p class="crumbs mono">
                {root.map(|root| view! { <a href=href(&[])>{root.name(&layers).to_owned()}</a> })}
                {crumbs.collect_view()}
            </p>
            <h2 class="mono">{field.name.clone()}</h2>
            <p class="toolbar">
                <span><TypeLink ty=field.ty /> {owner}</span>
                {field_badges(&layers, field)} <NewBadge field=last />
            </p>
        </div>
        <Description doc=layers.field_doc(last) />
        {default.map(|default| section("Default", default))}
        <TypeFacts ty=field.ty />
        {section("In YAML", in_yaml)}
        {trail(&fields).map(|trail| view! { <AlsoReachedFrom trail /> })}
        <FieldReleases field=last />
    })
}
