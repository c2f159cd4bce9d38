//! What a spec says of itself, and what of it could not be imported.

use kindex_graph::SpecId;
use leptos::prelude::*;

use crate::context::use_layers;
use crate::ui::{Description, Paged, count_of, facts, section};

#[component]
pub fn AboutSpec(id: SpecId) -> impl IntoView {
    let layers = use_layers();
    let spec = &layers[id];
    let rows = vec![
        ("Version", spec.version.clone().unwrap_or_default()),
        ("Format", spec.format.clone()),
        ("Servers", spec.servers.join(", ")),
    ];
    let (problems, count) = (spec.problems.clone(), spec.problems.len());
    let item = move |index: usize| {
        let problem: &kindex_graph::SpecProblem = &problems[index];
        view! { <code>{problem.place.clone()}</code> ": " {crate::ui::with_code(&problem.message)} }.into_any()
    };
    let problems = (count > 0).then(|| {
        view! {
            <p class="warning">{format!("{} could not be imported. The rest is usable.", count_of(count, "part"))}</p>
            <Paged class="bullets" count first=5 item />
        }
    });
    section(format!("About {}", spec.title), view! { <Description doc=spec.doc /> {facts(rows)} {problems} })
}
