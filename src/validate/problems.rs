//! The findings as a list, a page at a time, and the objects that have none.

use kindex_protocol::validate::{Finding, Object, Outcome};
use leptos::prelude::*;

use super::workbench::{Phase, Workbench};
use crate::ui::with_code;

const PAGE: usize = 50;
/// A longer path loses steps from its start.
const MAX_PATH: usize = 40;

#[component]
pub fn Problems(bench: Workbench) -> impl IntoView {
    let limit = RwSignal::new(PAGE);
    let listed = move || bench.checked.read().objects.iter().map(|object| object.findings.len()).sum::<usize>();
    let items = move || {
        let checked = bench.checked.get();
        let findings = checked.objects.iter().flat_map(|object| {
            object
                .findings
                .iter()
                .enumerate()
                .map(|(index, finding)| ((index == 0).then_some(object.title.clone()), finding))
        });
        findings.take(limit.get()).map(|(heading, finding)| problem(bench, heading, finding.clone())).collect_view()
    };
    let unlisted = move || {
        let counts = bench.checked.read().counts;
        let unlisted = (counts.errors + counts.warnings) as usize - listed();
        let note = format!("{unlisted} more are not listed. Mend these to see them.");
        (unlisted > 0).then(|| view! { <p class="validator-limits">{note}</p> })
    };
    let is_current = Memo::new(move |_| *bench.phase.read() == Phase::Checked);
    let clean = move || {
        let checked = bench.checked.get();
        checked
            .objects
            .iter()
            .filter(|object| is_current.get() && object.findings.is_empty())
            .map(outcome)
            .collect_view()
    };
    let is_busy = move || (!is_current.get()).to_string();
    let all_shown = move || listed() <= limit.get();
    view! {
        <ul class="plain problems" role="list" aria-label="Problems" aria-busy=is_busy>{items}</ul>
        <button type="button" class="button more" hidden=all_shown on:click=move |_| *limit.write() += PAGE>
            "Show more problems"
        </button>
        {unlisted}
        {clean}
    }
}

fn problem(bench: Workbench, heading: Option<String>, finding: Finding) -> AnyView {
    let Finding { is_error, rule, rule_summary, from, to, line, column, path, message, place, related, fix } = finding;
    let (tone, severity) = if is_error { ("error", "Error") } else { ("warning", "Warning") };
    let jump = move |label: String, line: u32, from: u32, to: u32| {
        let (title, select) = (format!("Go to line {line}"), move |_| bench.select(from, to));
        view! { <button type="button" class="jump" title=title on:click=select>{label}</button> }
    };
    let fix = fix.map(|fix| {
        let apply = move |_| bench.fix(fix.edits.clone());
        view! { <button type="button" class="button primary" on:click=apply>{fix.title}</button> }
    });
    let href = place.map(|place| bench.app.place_href(place));
    let shown_path = if path.is_empty() && href.is_some() { "Documentation".into() } else { shortened(&path) };
    view! {
        <li>
            {heading.map(|heading| view! { <h2 class="eyebrow object">{heading}</h2> })}
            <div class="card problem">
                <p class="problem-head">
                    <strong class=format!("sign {tone}")>{severity}</strong>
                    " "
                    {jump(format!("{line}:{column}"), line, from, to)}
                    {related.map(|(at, line)| jump(format!("and line {line}"), line, at, at))}
                    " "
                    <span class="problem-rule" title=rule_summary>{rule}</span>
                </p>
                <p class="problem-message">{with_code(&message)}</p>
                <p class="problem-foot"><a class="mono" href=href title=path>{shown_path}</a> " " {fix}</p>
            </div>
        </li>
    }
    .into_any()
}

fn outcome(object: &Object) -> AnyView {
    let (tone, words) = describe(object.outcome);
    view! {
        <h2 class="eyebrow object">{object.title.clone()}</h2>
        <p class="card"><strong class=format!("sign {tone}")>{words}</strong></p>
    }
    .into_any()
}

/// An outcome's class and name.
pub fn describe(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Accepted => ("success", "Accepted"),
        Outcome::Rejected => ("error", "Rejected"),
        Outcome::Unchecked => ("warning", "Not fully checked"),
    }
}

fn shortened(path: &str) -> String {
    let steps = path.split('"').next().unwrap_or(path).match_indices('.').map(|(dot, _)| &path[dot + 1..]);
    let fitting = steps.clone().find(|rest| rest.len() < MAX_PATH).or(steps.clone().next_back());
    fitting.filter(|_| path.len() > MAX_PATH).map_or_else(|| path.into(), |rest| format!("…{rest}"))
}
