//! All about one field.

use kindex_graph::Trail;
use kindex_reference::page::FieldPage;
use kindex_reference::yaml_fragment;
use leptos::prelude::*;

use super::facts::value_facts;
use crate::context::{use_app, use_layers};
use crate::explore::releases::{FieldReleases, NewBadge};
use crate::explore::used_by::AlsoReachedFrom;
use crate::route::Page;
use crate::ui::{CopyButton, Description, TypeLink, Yaml, badge_list, section};
use crate::validate::WorkerJudge;

#[component]
pub fn FieldDetail(trail: Trail) -> impl IntoView {
    let (app, layers) = (use_app(), use_layers());
    let FieldPage { line, facts, owner, above, place, path } = FieldPage::of(&layers, &trail)?;
    let field = *trail.fields.last()?;
    let crumbs = above.into_iter().map(|(name, place)| view! { <a href=place.map(|place| app.link(place))>{name}</a> });
    let (judge, fields) = (WorkerJudge::new(), trail.fields.clone());
    let yaml = Memo::new(move |_| judge.attempt(|graph, judge| yaml_fragment(graph, &fields, judge)));
    let url = place.map(|place| untrack(|| app.router.url(&app.route_to(Page::Place(place)))));
    let in_yaml = view! {
        {move || yaml.get().map_or_else(|| judge.placeholder(), |text| view! { <Yaml text /> }.into_any())}
        <div class="toolbar">
            {move || yaml.get().map(|text| view! { <CopyButton label="Copy YAML" text /> })}
            <CopyButton label="Copy path" text=path />
            {url.map(|text| view! { <CopyButton label="Copy link" text /> })}
        </div>
    };
    Some(view! {
        <div class="detail-head">
            <p class="crumbs mono">{crumbs.collect_view()}</p>
            <h2 class="mono">{line.name.to_owned()}</h2>
            <p class="toolbar">
                <span><TypeLink ty=line.ty /> {owner.map(|ty| view! { " in " <TypeLink ty /> })}</span>
                {badge_list([line.flags, line.hints].concat())} <NewBadge field />
            </p>
        </div>
        <Description doc=line.doc />
        {value_facts(facts)}
        {section("In YAML", in_yaml)}
        {trail.root.has_place(&layers).then(|| view! { <AlsoReachedFrom trail /> })}
        <FieldReleases field />
    })
}
