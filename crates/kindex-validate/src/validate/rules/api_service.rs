//! APIService.

use super::admission::client::service_address;
use crate::syntax::Name;
use crate::wording::code;
use crate::{At, Check, RuleSet, rules};

rules! {
    NAME: Error "api-service-name" "An APIService is named `VERSION.GROUP`, and only `v1` has no group.";
    PRIORITY: Error "api-service-priority" "An APIService's group priority is from 1 to 20000, and its version priority from 1 to 1000.";
    BACKEND: Error "api-service-backend" "Only an APIService with a `service` has TLS settings, and it either trusts a `caBundle` or skips verification.";
}

pub(crate) const RULE_SET: &RuleSet =
    &RuleSet::new("APIService", RULES).checks(&[("apiregistration.v1.APIService", api_service)]);

fn api_service(check: &mut Check, at: At) {
    let spec = at.get("spec");
    if !check.require(NAME, spec) {
        return;
    }
    let (group, version, name) = (spec.get("group"), spec.get("version"), at.get("metadata").get("name"));
    check.name(NAME, version, Name::LetterDnsLabel);
    if !(group.is_empty() && (version.text() == "v1" || check.has_error_in(version))) {
        check.name(NAME, group, Name::DnsSubdomain);
    }
    let wanted = format!("{}.{}", version.text(), group.text());
    if name.text() != wanted && !check.has_error_in(group) && !check.has_error_in(version) {
        check.must_be_instead(NAME, name, &format!("{}, the version and the group", code(&wanted)), &wanted);
    }
    check.require_range(PRIORITY, spec.get("groupPriorityMinimum"), 1..=20000);
    check.require_range(PRIORITY, spec.get("versionPriority"), 1..=1000);

    let (service, bundle, insecure) = (spec.get("service"), spec.get("caBundle"), spec.get("insecureSkipTLSVerify"));
    if service.exists() {
        service_address(check, BACKEND, service);
        _ = bundle.is_empty() || check.forbid_nonzero(BACKEND, insecure, "beside a `caBundle`");
    } else if !check.has_error_in(service) {
        _ = check.forbid_nonzero(BACKEND, bundle, "without a `service`")
            && check.forbid_nonzero(BACKEND, insecure, "without a `service`");
    }
}
