//! What the server checks by hand in a custom resource: embedded objects, and the scale subresource.

use super::metadata;
use crate::syntax::Name;
use crate::{At, Check, RuleSet, rules};

rules! {
    EMBEDDED: Error "embedded-resource" "An embedded object has a well-formed `apiVersion` and `kind`, and valid metadata.";
    SCALE: Error "scale-replicas" "The field behind a scale subresource holds a count from 0 to 2147483647.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Custom resources", RULES);

pub(crate) fn check(check: &mut Check, embedded: &[At]) {
    for &object in embedded {
        embedded_resource(check, object);
    }
    let path = check.kind.and_then(|kind| kind.custom.as_ref()?.scale_replicas_path.as_deref());
    if let Some(replicas) = path.and_then(|path| path.split('.').skip(1).fold(check.root, At::get).present()) {
        if replicas.int().is_none() && !replicas.nearest.is_null() {
            check.must_be(SCALE, replicas, "a whole number, since it sets the scale");
        }
        check.range(SCALE, replicas, 0..=i32::MAX.into());
    }
}

fn embedded_resource(check: &mut Check, object: At) {
    let (api_version, kind, metadata) = (object.get("apiVersion"), object.get("kind"), object.get("metadata"));
    _ = check.require_when(EMBEDDED, api_version, "in an embedded object") && check.api_version(EMBEDDED, api_version);
    _ = check.require_when(EMBEDDED, kind, "in an embedded object") && check.kind_form(EMBEDDED, kind);
    check.optional_name(EMBEDDED, metadata.get("name"), Name::PathSegment);
    if metadata.get("generateName").text().contains(['/', '%']) {
        check.must_be(EMBEDDED, metadata.get("generateName"), "free of `/` and `%`");
    }
    check.optional_name(EMBEDDED, metadata.get("namespace"), Name::DnsLabel);
    check.range(EMBEDDED, metadata.get("generation"), 0..);
    for entry in metadata.get("managedFields").items() {
        check.require_one_of(EMBEDDED, entry.get("operation"), &["Apply", "Update"]);
    }
    metadata::common(check, metadata);
}
