//! Requests and limits of a whole pod, against those of its containers.

use super::resources::{huge_pages_need_company, requirements, thousandths};
use super::{all_containers, is_pod, is_sidecar};
use crate::rule::rules;
use crate::rules::Quirk::DroppedThrough;
use crate::rules::Subject;
use crate::rules::resource_name::is_huge_pages;
use crate::{At, Check, wording};

rules! {
    POD_RESOURCES: Error "pod-resources" "A pod's own resources are `cpu`, `memory` and huge pages, and cover what its containers ask for.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "Pod-level resources",
    rules: RULES,
    checks: &[("core.v1.PodSpec", pod_resources)],
    quirks: &[("core.v1.PodSpec", "resources", DroppedThrough(33))],
};

fn pod_resources(check: &mut Check, spec: At) {
    let Some(resources) = spec.get("resources").present().filter(|_| check.since(34)) else { return };
    if spec.get("os").get("name").text() == "windows" {
        check.forbid(POD_RESOURCES, resources, "at the level of a Windows pod");
        return;
    }
    check.forbid(POD_RESOURCES, resources.get("claims"), "at the level of the pod, only in a container");
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    let own = limits.entries().chain(requests.entries());
    for (name, at) in own.clone() {
        if !matches!(name, "cpu" | "memory") && !is_huge_pages(name) && !check.is_newer() {
            let message =
                format!("A pod's own resources are `cpu`, `memory` and huge pages, not {}.", wording::code(name));
            check.report_key(POD_RESOURCES, at, message);
            return;
        }
    }
    requirements(check, resources);

    // In a Pod with limits, absent requests are filled in from the containers.
    let filled = is_pod(check) && !limits.is_empty();
    let inherited = all_containers(spec).filter(move |_| filled).flat_map(|container| {
        let amounts = ["limits", "requests"].map(|side| container.get("resources").get(side));
        amounts.into_iter().flat_map(At::entries).filter(|(name, _)| !is_huge_pages(name))
    });
    huge_pages_need_company(check, resources, own.chain(inherited));

    let limit_of = |container: At, name: &str| thousandths(container.get("resources").get("limits").get(name));
    let limit_is_request = is_pod(check);
    let request_of = |container: At, name: &str| {
        let request = thousandths(container.get("resources").get("requests").get(name));
        request.or_else(|| limit_of(container, name).filter(|_| limit_is_request))
    };
    if check.has_error_in(resources) || all_containers(spec).any(|each| check.has_error_in(each.get("resources"))) {
        return;
    }
    for (name, request) in requests.entries() {
        covers(check, request, peak(spec, |container| request_of(container, name)), "request");
    }
    for (name, limit) in limits.entries() {
        if is_huge_pages(name) {
            covers(check, limit, peak(spec, |container| limit_of(container, name)), "are limited to");
        } else if filled && !requests.has(name) {
            covers(check, limit, peak(spec, |container| request_of(container, name)), "request");
        }
        for container in spec.get("containers").items() {
            if limit_of(container, name) > thousandths(limit) && !check.has_error_in(limit) {
                let wanted = format!("at most the pod's own limit, {}", check.show(limit));
                check.must_be(POD_RESOURCES, container.get("resources").get("limits").get(name), &wanted);
            }
        }
    }
}

fn covers(check: &mut Check, at: At, needed: i128, verb: &str) {
    if thousandths(at).is_some_and(|amount| amount < needed) {
        let (whole, mebibyte) = (needed / 1000, 1 << 20);
        let total = match needed % 1000 {
            0 if whole % mebibyte == 0 => format!("{}Mi", whole / mebibyte),
            0 => whole.to_string(),
            _ => format!("{needed}m"),
        };
        check.must_be(POD_RESOURCES, at, &format!("at least the `{total}` that the containers {verb} together"));
    }
}

/// The most that is needed at one time: sidecars keep running, and other init containers take turns.
fn peak(spec: At, amount: impl Fn(At) -> Option<i128>) -> i128 {
    let (mut running, mut peak) = (0i128, 0);
    for container in spec.get("initContainers").items() {
        let needed = running.saturating_add(amount(container).unwrap_or(0));
        peak = peak.max(needed);
        if is_sidecar(container) {
            running = needed;
        }
    }
    spec.get("containers").items().filter_map(amount).fold(running, i128::saturating_add).max(peak)
}
