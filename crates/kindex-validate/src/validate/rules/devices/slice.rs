//! ResourceSlice.

use kindex_releases::Gate;
use kindex_syntax::is_semantic_version;

use super::is_attribute_name;
use crate::plan::SchemaOverride::{Gated, Optional};
use crate::syntax::Name;
use crate::validate::rules::pod::affinity::node_selector;
use crate::wording::code;
use crate::{At, Check, RuleSet, rules};

rules! {
    POOL: Error "device-pool" "A slice has a driver, and a pool with a name, a generation of 0 or more and at least one slice.";
    NODES: Error "device-nodes" "A slice is for one named node, for the nodes of a selector with one term, or for all nodes.";
    DEVICE: Error "device" "A slice has at most 128 devices, with different names and at most 32 attributes and capacities each.";
    ATTRIBUTE: Error "device-attribute" "An attribute is named by an identifier and has one value, of at most 64 characters; a version is semantic.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("ResourceSlice", RULES)
    .checks(&[
        ("resource.v1.ResourceSliceSpec", slice),
        ("resource.v1.ResourcePool", pool),
        ("resource.v1.Device", device),
        ("resource.v1.DeviceAttribute", attribute),
    ])
    .overrides(&[
        ("resource.v1.ResourcePool", "generation", Optional),
        ("resource.v1.DeviceCapacity", "value", Optional),
        ("resource.v1.DeviceCapacity", "requestPolicy", Gated(Gate::DRAConsumableCapacity)),
        ("resource.v1.ResourceSliceSpec", "perDeviceNodeSelection", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.ResourceSliceSpec", "sharedCounters", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.Device", "allNodes", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.Device", "allowMultipleAllocations", Gated(Gate::DRAConsumableCapacity)),
        ("resource.v1.Device", "bindingConditions", Gated(Gate::DRADeviceBindingConditions)),
        ("resource.v1.Device", "bindingFailureConditions", Gated(Gate::DRADeviceBindingConditions)),
        ("resource.v1.Device", "bindsToNode", Gated(Gate::DRADeviceBindingConditions)),
        ("resource.v1.Device", "consumesCounters", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.Device", "nodeName", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.Device", "nodeSelector", Gated(Gate::DRAPartitionableDevices)),
        ("resource.v1.Device", "taints", Gated(Gate::DRADeviceTaints)),
    ]);

fn slice(check: &mut Check, spec: At) {
    check.driver_name(POOL, spec.get("driver"));
    let (name, selector, all) = (spec.get("nodeName"), spec.get("nodeSelector"), spec.get("allNodes"));
    check.name_if_written(NODES, name, Name::DnsSubdomain);
    if all.bool() == Some(false) {
        check.forbid(NODES, all, "as `false`; leave it out");
    } else if ![name, selector, all, spec.get("perDeviceNodeSelection")].iter().any(|way| way.exists()) {
        _ = check.has_error_in(spec)
            || check.require_when(NODES, name, "unless there is a `nodeSelector` or `allNodes: true`");
    } else {
        _ = check.exclusive(NODES, name, selector)
            && check.exclusive(NODES, name, all)
            && check.exclusive(NODES, selector, all);
    }
    if selector.exists() {
        node_selector(check, selector);
        check.at_most(NODES, selector.get("nodeSelectorTerms"), 1);
    }
    let devices = spec.get("devices");
    check.unique(DEVICE, devices.items().map(|device| device.get("name")), "device name");
    check.at_most(DEVICE, devices, 128);
}

fn pool(check: &mut Check, pool: At) {
    let name = pool.get("name");
    if !name.text().split('/').all(|part| Name::DnsSubdomain.accepts(part)) {
        check.must_be(POOL, name, "one or more lower-case DNS names with `/` between them");
    }
    check.at_most(POOL, name, 253);
    check.range(POOL, pool.get("generation"), 0..);
    check.require_range(POOL, pool.get("resourceSliceCount"), 1..);
}

fn device(check: &mut Check, device: At) {
    check.name(DEVICE, device.get("name"), Name::DnsLabel);
    let entries = device.get("attributes").entries().chain(device.get("capacity").entries());
    for (key, value) in entries.clone().filter(|(key, _)| !is_attribute_name(key)) {
        let message = format!(
            "The name {} must be up to 32 letters, digits and `_`, with or without a domain and `/` before it.",
            code(key)
        );
        check.report_key(ATTRIBUTE, value, message);
    }
    let count = entries.count();
    if count > 32 {
        check.report(
            DEVICE,
            device,
            format!("A device may have at most 32 attributes and capacities together, not {count}."),
        );
    }
}

fn attribute(check: &mut Check, attribute: At) {
    check.exactly_one(ATTRIBUTE, attribute, &["int", "bool", "string", "version"], &[]);
    let version = attribute.get("version");
    if version.as_str().is_some_and(|text| !is_semantic_version(text)) {
        check.must_be(ATTRIBUTE, version, "a semantic version such as `1.2.3`");
    }
    check.at_most(ATTRIBUTE, attribute.get("string"), 64);
    check.at_most(ATTRIBUTE, version, 64);
}
