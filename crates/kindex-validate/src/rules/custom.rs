//! What the server checks by hand in a custom resource: embedded objects, and the scale subresource.

use super::{Subject, metadata};
use crate::rule::rules;
use crate::syntax::Name;
use crate::{At, Check};

rules! {
    EMBEDDED: Error "embedded-resource" "An embedded object has a well-formed `apiVersion` and `kind`, and valid metadata.";
    SCALE: Error "scale-replicas" "The field behind a scale subresource holds a count from 0 to 2147483647.";
}

pub(crate) const SUBJECT: &Subject = &Subject { title: "Custom resources", rules: RULES, checks: &[], quirks: &[] };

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
    if check.require_when(EMBEDDED, api_version, "in an embedded object") && api_version.text().matches('/').count() > 1
    {
        check.must_be(EMBEDDED, api_version, "a version, or a group and a version as in `apps/v1`");
    }
    if check.require_when(EMBEDDED, kind, "in an embedded object")
        && !Name::LetterDnsLabel.accepts(&kind.text().to_lowercase())
    {
        check.must_be(EMBEDDED, kind, "a name of letters, digits and `-` that starts with a letter");
    }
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
