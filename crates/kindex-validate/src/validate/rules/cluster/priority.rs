//! PriorityClass.

use crate::plan::SchemaOverride::{Optional, Values};
use crate::{At, Check, RuleSet, rules};

rules! {
    PRIORITY: Error "priority-class" "A PriorityClass is not named `system-…`, and its value is at most a billion.";
}

pub(crate) const RULE_SET: &RuleSet =
    &RuleSet::new("Priority classes", RULES).checks(&[("scheduling.v1.PriorityClass", priority)]).overrides(&[
        ("scheduling.v1.PriorityClass", "value", Optional),
        ("scheduling.v1.PriorityClass", "preemptionPolicy", Values(&["Never", "PreemptLowerPriority"])),
    ]);

/// The classes that every cluster has.
const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

fn priority(check: &mut Check, class: At) {
    let (name, value) = (class.get("metadata").get("name"), class.get("value"));
    if !name.text_or(class.get("metadata").get("generateName").text()).starts_with("system-") {
        check.range(PRIORITY, value, ..=1_000_000_000);
    } else if !SYSTEM_CLASSES.contains(&(name.text(), value.int().unwrap_or(0))) || class.get("globalDefault").is_true()
    {
        check.report(PRIORITY, name, "Names that start with `system-` are kept for the cluster's own classes.");
    }
}
