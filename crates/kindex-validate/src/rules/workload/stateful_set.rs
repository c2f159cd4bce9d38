//! What only a StatefulSet has.

use crate::rule::rules;
use crate::rules::Quirk::{DroppedThrough, MayBeEmpty, Optional, Unchecked, UncheckedThrough, Values};
use crate::rules::Subject;
use crate::rules::pod::annotations::annotations;
use crate::rules::pod::spec::template_metadata;
use crate::syntax::Name;
use crate::{At, Check};

rules! {
    STATEFUL_SET: Error "stateful-set" "A StatefulSet's service and claim templates are named by DNS labels, its claims are retained or deleted, and its ordinals start at 0 or more.";
    HISTORY: Warning "unbounded-history" "A StatefulSet's `revisionHistoryLimit` is not negative.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "StatefulSets",
    rules: RULES,
    checks: &[("apps.v1.StatefulSetSpec", spec)],
    quirks: &[
        // These releases leave a StatefulSet's pods and claims to be refused when the controller creates them.
        ("apps.v1.StatefulSetSpec", "template", UncheckedThrough(33)),
        ("apps.v1.StatefulSetSpec", "volumeClaimTemplates", UncheckedThrough(33)),
        ("core.v1.PersistentVolumeClaim", "status", Unchecked),
        ("apps.v1.StatefulSetSpec", "serviceName", Optional),
        ("apps.v1.StatefulSetSpec", "podManagementPolicy", MayBeEmpty),
        ("apps.v1.StatefulSetSpec", "podManagementPolicy", Values(&["OrderedReady", "Parallel"])),
        ("apps.v1.RollingUpdateStatefulSetStrategy", "maxUnavailable", DroppedThrough(34)),
    ],
};

fn spec(check: &mut Check, spec: At) {
    if check.since(33) {
        check.optional_name(STATEFUL_SET, spec.get("serviceName"), Name::DnsLabel);
    }
    if check.since(34) {
        for template in spec.get("volumeClaimTemplates").items() {
            check.name(STATEFUL_SET, template.get("metadata").get("name"), Name::DnsLabel);
        }
    } else {
        template_metadata(check, spec.get("template"));
        annotations(check, spec.get("template"));
    }
    check.range(STATEFUL_SET, spec.get("ordinals").get("start"), 0..);
    for (_, policy) in spec.get("persistentVolumeClaimRetentionPolicy").entries() {
        check.one_of(STATEFUL_SET, policy, &["", "Retain", "Delete"]);
    }
    let history = spec.get("revisionHistoryLimit");
    if history.int().is_some_and(|limit| limit < 0) {
        check.report(HISTORY, history, "A negative `revisionHistoryLimit` keeps every old revision.");
    }
}
