//! StorageClasses and VolumeAttributesClasses.

use std::collections::{BTreeMap, BTreeSet};

use crate::plan::SchemaOverride::{MayBeEmpty, Values};
use crate::syntax::Name;
use crate::validate::rules::pod::placement::node_label;
use crate::{At, Check, RuleSet, rules};

rules! {
    CLASS: Error "storage-class" "A class names its provisioner or driver in the form of a label key, and reclaims by `Delete` or `Retain`.";
    PARAMETERS: Error "class-parameters" "A class has up to 512 parameters, of 256 KiB together, with no empty key; an attributes class has at least one.";
    TOPOLOGY: Error "allowed-topologies" "Allowed topologies are distinct, and each has one or more distinct label keys with distinct values.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Storage classes", RULES)
    .checks(&[("storage.v1.StorageClass", storage_class), ("storage.*.VolumeAttributesClass", attributes_class)])
    .overrides(&[
        ("storage.v1.StorageClass", "reclaimPolicy", MayBeEmpty),
        ("storage.v1.StorageClass", "volumeBindingMode", Values(&["Immediate", "WaitForFirstConsumer"])),
    ]);

const MAX_PARAMETER_BYTES: usize = 256 * 1024;

fn storage_class(check: &mut Check, class: At) {
    check.name_in_any_case(CLASS, class.get("provisioner"), Name::Qualified);
    check.one_of(CLASS, class.get("reclaimPolicy"), &["", "Delete", "Retain"]);
    parameters(check, class.get("parameters"));

    let terms = class.get("allowedTopologies").items();
    for expressions in terms.clone().map(|term| term.get("matchLabelExpressions")) {
        check.require(TOPOLOGY, expressions);
        for expression in expressions.items() {
            let (key, values) = (expression.get("key"), expression.get("values"));
            check.name(TOPOLOGY, key, Name::Qualified);
            node_label(check, key.text(), key, false);
            check.require(TOPOLOGY, values);
            check.unique_by(TOPOLOGY, values.items().map(|value| (value.text(), value)), |check, value| {
                format!("The value {} is listed twice.", check.show(value))
            });
        }
        check.unique(TOPOLOGY, expressions.items().map(|expression| expression.get("key")), "key");
    }
    check.unique_by(TOPOLOGY, terms.map(|term| (meaning(term), term)), |_, _| "This topology is listed twice.".into());
}

/// A topology term, without regard to order.
fn meaning(term: At<'_>) -> BTreeMap<&str, BTreeSet<&str>> {
    let expressions = term.get("matchLabelExpressions").items();
    expressions.map(|each| (each.get("key").text(), each.get("values").items().map(At::text).collect())).collect()
}

fn attributes_class(check: &mut Check, class: At) {
    check.name_in_any_case(CLASS, class.get("driverName"), Name::Qualified);
    let all = class.get("parameters");
    check.require(PARAMETERS, all);
    parameters(check, all);
}

fn parameters(check: &mut Check, parameters: At) {
    if let Some(unnamed) = parameters.get("").present() {
        check.report_key(PARAMETERS, unnamed, "A parameter's key must not be empty.");
    }
    let size: usize = parameters.entries().map(|(key, value)| key.len() + value.text().len()).sum();
    if check.at_most(PARAMETERS, parameters, 512) && size > MAX_PARAMETER_BYTES {
        let message = format!("`parameters` may take at most {MAX_PARAMETER_BYTES} bytes together, not {size}.");
        check.report(PARAMETERS, parameters, message);
    }
}
