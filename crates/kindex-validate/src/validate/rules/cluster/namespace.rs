//! Namespace.

use crate::syntax::Name;
use crate::validate::rules::metadata::is_standard_finalizer;
use crate::{At, Check, RuleSet, rules};

rules! {
    FINALIZER: Error "namespace-finalizer" "A finalizer in a Namespace's `spec` is `kubernetes`, or has a domain.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Namespaces", RULES).checks(&[("core.v1.Namespace", namespace)]);

fn namespace(check: &mut Check, namespace: At) {
    let metadata = namespace.get("metadata");
    if !metadata.get("name").is_empty() {
        // The server puts the name in this label before it checks it.
        check.withdraw(metadata.get("labels").get("kubernetes.io/metadata.name"));
    }
    for finalizer in namespace.get("spec").get("finalizers").items() {
        if check.name(FINALIZER, finalizer, Name::Qualified) && !is_standard_finalizer(finalizer.text()) {
            check.must_be(FINALIZER, finalizer, "`kubernetes`, or a domain and a path as in `example.com/cleanup`");
        }
    }
}
