//! Requests and limits of a whole pod, against those of its containers.

use kindex_releases::Gate;
use rustc_hash::FxHashMap;

use super::resources::{huge_pages_need_company, requirements, thousandths};
use super::{all_containers, is_pod, is_sidecar};
use crate::plan::SchemaOverride::Gated;
use crate::validate::rules::resource_name::is_huge_pages;
use crate::{At, Check, RuleSet, rules, wording};

rules! {
    POD_RESOURCES: Error "pod-resources" "A pod's own resources are `cpu`, `memory` and huge pages, and cover what its containers ask for.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Pod-level resources", RULES)
    .checks(&[("core.v1.PodSpec", pod_resources)])
    .overrides(&[("core.v1.PodSpec", "resources", Gated(Gate::PodLevelResources))]);

fn pod_resources(check: &mut Check, spec: At) {
    let Some(resources) = spec.get("resources").present().filter(|_| check.gates.is_on(Gate::PodLevelResources)) else {
        return;
    };
    if spec.get("os").get("name").text() == "windows" {
        check.forbid(POD_RESOURCES, resources, "at the level of a Windows pod");
        return;
    }
    check.forbid(POD_RESOURCES, resources.get("claims"), "at the level of the pod, only in a container");
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    let own = limits.entries().chain(requests.entries());
    for (name, at) in own.clone() {
        if !matches!(name, "cpu" | "memory") && !is_huge_pages(name) && !check.gates.is_newer() {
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

    let limit_of = |share: &Share| thousandths(share.limit);
    let limit_is_request = is_pod(check);
    let request_of =
        |share: &Share| thousandths(share.request).or_else(|| limit_of(share).filter(|_| limit_is_request));
    if check.has_error_in(resources) || all_containers(spec).any(|each| check.has_error_in(each.get("resources"))) {
        return;
    }
    let shares = shares(check, spec);
    let of = |name| shares.get(name).map_or(&[][..], Vec::as_slice);
    for (name, request) in requests.entries() {
        covers(check, request, peak(of(name), request_of), "request");
    }
    for (name, limit) in limits.entries() {
        if is_huge_pages(name) {
            covers(check, limit, peak(of(name), limit_of), "are limited to");
        } else if filled && !check.entry(requests, name).exists() {
            covers(check, limit, peak(of(name), request_of), "request");
        }
        for share in of(name).iter().filter(|share| !share.is_init) {
            if limit_of(share) > thousandths(limit) && !check.has_error_in(limit) {
                let wanted = format!("at most the pod's own limit, {}", check.show(limit));
                check.must_be(POD_RESOURCES, share.limit, &wanted);
            }
        }
    }
}

/// What one container asks of one resource.
struct Share<'n> {
    request: At<'n>,
    limit: At<'n>,
    is_init: bool,
    keeps_running: bool,
}

/// By resource, in the order in which the containers start.
fn shares<'n>(check: &Check, spec: At<'n>) -> FxHashMap<&'n str, Vec<Share<'n>>> {
    let mut shares = FxHashMap::<_, Vec<_>>::default();
    for (index, container) in all_containers(spec).enumerate() {
        let is_init = index < spec.get("initContainers").len();
        let keeps_running = !is_init || is_sidecar(container);
        let [requests, limits] = ["requests", "limits"].map(|side| container.get("resources").get(side));
        let only_limited = limits.entries().filter(|(name, _)| !check.entry(requests, name).exists());
        for (name, _) in requests.entries().chain(only_limited) {
            let [request, limit] = [requests, limits].map(|side| check.entry(side, name));
            shares.entry(name).or_default().push(Share { request, limit, is_init, keeps_running });
        }
    }
    shares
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
fn peak(shares: &[Share], amount: impl Fn(&Share) -> Option<i128>) -> i128 {
    let (mut running, mut peak) = (0i128, 0);
    for share in shares {
        let needed = running.saturating_add(amount(share).unwrap_or(0));
        peak = peak.max(needed);
        if share.keeps_running {
            running = needed;
        }
    }
    peak
}
