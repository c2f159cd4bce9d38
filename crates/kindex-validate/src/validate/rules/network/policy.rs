//! NetworkPolicy.

use super::PROTOCOLS;
use crate::plan::SchemaOverride::{Optional, Values};
use crate::validate::rules::expect::labels::SelectorValues;
use crate::{At, Check, RuleSet, rules};

rules! {
    PORT: Error "network-policy-port" "A port is a valid number or name, and `endPort` ends a range that starts at a number.";
    PEER: Error "network-policy-peer" "A peer is selectors or an `ipBlock`, whose exceptions lie inside its range.";
    TYPES: Error "network-policy-types" "`policyTypes` lists at most `Ingress` and `Egress`.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Network policies", RULES)
    .checks(&[
        ("networking.v1.NetworkPolicySpec", spec),
        ("networking.v1.NetworkPolicyPort", port),
        ("networking.v1.NetworkPolicyPeer", peer),
    ])
    .overrides(&[
        ("networking.v1.NetworkPolicySpec", "podSelector", Optional),
        ("networking.v1.NetworkPolicySpec", "policyTypes", Values(&["Egress", "Ingress"])),
        ("networking.v1.NetworkPolicyPort", "protocol", Values(PROTOCOLS)),
    ]);

fn spec(check: &mut Check, spec: At) {
    check.selector(spec.get("podSelector"), SelectorValues::Checked);
    check.at_most(TYPES, spec.get("policyTypes"), 2);
}

fn port(check: &mut Check, entry: At) {
    let (port, end) = (entry.get("port"), entry.get("endPort"));
    if port.exists() && !check.port_or_name(PORT, port) {
        return;
    }
    match port.int() {
        Some(start) => check.range(PORT, end, start..=65535),
        None => check.has_error_in(port) || check.forbid(PORT, end, "unless `port` is a number"),
    };
}

fn peer(check: &mut Check, peer: At) {
    if peer.is_empty() {
        check.exactly_one(PEER, peer, &["podSelector", "namespaceSelector", "ipBlock"], &[]);
    }
    let block = peer.get("ipBlock");
    for selector in [peer.get("podSelector"), peer.get("namespaceSelector")] {
        check.selector(selector, SelectorValues::Checked);
        check.exclusive(PEER, selector, block);
    }
    let Some(range) =
        block.present().and_then(|block| check.address_range(PEER, block.get("cidr"), block.get("cidr").text()))
    else {
        return;
    };
    for at in block.get("except").items() {
        if check.address_range(PEER, at, at.text()).is_some_and(|except| except == range || !range.contains(&except)) {
            check.must_be(PEER, at, &format!("a smaller range inside `{range}`"));
        }
    }
}
