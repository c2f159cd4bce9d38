//! Releases that no server here can confirm: newer ones, and those of unknown version.

use std::sync::Arc;

use kindex_validate::{KNOWN_RELEASES, Options, Validator};

const NEWEST: u32 = *KNOWN_RELEASES.end();
/// A release older than the known ones is treated like one of unknown version.
const UNKNOWN: u32 = 20;

fn rules_broken(minor: u32, spec: &str) -> Vec<&'static str> {
    let graph = Arc::new(kindex_sources::release(NEWEST).unwrap());
    let validator = Validator::new(graph, Options { minor: Some(minor), ..Options::default() });
    let pod = format!(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: a}}, spec: {{containers: [{{name: a, image: a}}], {spec}}}}}"
    );
    validator.check_input(&pod).iter().flat_map(|report| &report.diagnostics).map(|found| found.rule.id).collect()
}

#[test]
fn a_newer_release_may_have_more_values_but_a_slip_is_still_one() {
    assert_eq!(rules_broken(NEWEST, "os: {name: freebsd}"), ["pod-os"]);
    assert_eq!(rules_broken(NEWEST + 1, "os: {name: freebsd}"), ["unchecked-keyword"]);
    assert_eq!(rules_broken(NEWEST + 1, "os: {name: Linux}"), ["pod-os"]);
}

#[test]
fn a_newer_release_may_have_opened_a_gate() {
    let from_file = "initContainers: [{name: b, image: b, env: [{name: A, valueFrom: {fileKeyRef: {key: a}}}]}]";
    assert_eq!(rules_broken(NEWEST, from_file), ["env-source"]);
    assert!(rules_broken(NEWEST + 1, from_file).is_empty());
}

#[test]
fn an_unknown_release_gets_what_holds_in_all_known_ones() {
    assert_eq!(rules_broken(UNKNOWN, "hostname: a.b"), ["pod-hostname"]);
    assert!(rules_broken(UNKNOWN, "dnsConfig: {searches: [_tcp.example.com]}").is_empty());
    assert!(rules_broken(UNKNOWN, "hostUsers: false, hostNetwork: true").is_empty());
}
