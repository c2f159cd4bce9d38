//! Namespace.

use crate::rule::rules;
use crate::rules::Subject;
use crate::rules::metadata::is_standard_finalizer;
use crate::syntax::Name;
use crate::{At, Check};

rules! {
    FINALIZER: Error "namespace-finalizer" "A finalizer in a Namespace's `spec` is `kubernetes`, or has a domain.";
}

pub(crate) const SUBJECT: &Subject =
    &Subject { title: "Namespaces", rules: RULES, checks: &[("core.v1.NamespaceSpec", spec)], quirks: &[] };

fn spec(check: &mut Check, spec: At) {
    for finalizer in spec.get("finalizers").items() {
        if check.name(FINALIZER, finalizer, Name::Qualified) && !is_standard_finalizer(finalizer.text()) {
            check.must_be(FINALIZER, finalizer, "`kubernetes`, or a domain and a path as in `example.com/cleanup`");
        }
    }
}
