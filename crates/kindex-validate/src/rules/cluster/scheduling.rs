//! Disruption budgets, priorities and leases.

use crate::rule::rules;
use crate::rules::expect::labels::SelectorValues;
use crate::rules::{Quirk, Subject};
use crate::{At, Check};

rules! {
    BUDGET: Error "disruption-budget" "A budget has at most one of `minAvailable` and `maxUnavailable`, a count or a percentage up to 100.";
    PRIORITY: Error "priority-class" "A PriorityClass is not named `system-…`, and its value is at most a billion.";
    LEASE: Error "lease" "A Lease lasts at least a second, and its count of transitions is not negative.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "Scheduling and disruption",
    rules: RULES,
    checks: &[
        ("policy.v1.PodDisruptionBudgetSpec", budget),
        ("scheduling.v1.PriorityClass", priority),
        ("coordination.v1.LeaseSpec", lease),
    ],
    quirks: &[
        (
            "policy.v1.PodDisruptionBudgetSpec",
            "unhealthyPodEvictionPolicy",
            Quirk::Values(&["AlwaysAllow", "IfHealthyBudget"]),
        ),
        ("scheduling.v1.PriorityClass", "value", Quirk::Optional),
        ("scheduling.v1.PriorityClass", "preemptionPolicy", Quirk::Values(&["Never", "PreemptLowerPriority"])),
        ("coordination.v1.LeaseSpec", "strategy", Quirk::DroppedThrough(34)),
        ("coordination.v1.LeaseSpec", "preferredHolder", Quirk::DroppedThrough(34)),
    ],
};

/// The classes that every cluster has.
const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

fn budget(check: &mut Check, spec: At) {
    let (least, most) = (spec.get("minAvailable"), spec.get("maxUnavailable"));
    check.exclusive(BUDGET, least, most);
    check.int_or_percent(BUDGET, least, true);
    check.int_or_percent(BUDGET, most, true);
    check.selector(spec.get("selector"), SelectorValues::Checked);
}

fn priority(check: &mut Check, class: At) {
    let (name, value) = (class.get("metadata").get("name"), class.get("value"));
    if !name.text_or(class.get("metadata").get("generateName").text()).starts_with("system-") {
        check.range(PRIORITY, value, ..=1_000_000_000);
    } else if !SYSTEM_CLASSES.contains(&(name.text(), value.int().unwrap_or(0))) || class.get("globalDefault").is_true()
    {
        check.report(PRIORITY, name, "Names that start with `system-` are kept for the cluster's own classes.");
    }
}

fn lease(check: &mut Check, spec: At) {
    check.range(LEASE, spec.get("leaseDurationSeconds"), 1..);
    check.range(LEASE, spec.get("leaseTransitions"), 0..);
}
