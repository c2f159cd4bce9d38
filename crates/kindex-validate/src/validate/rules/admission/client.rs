//! How the API server reaches a webhook, for admission and for a CRD's conversion.

use crate::syntax::{Name, Url};
use crate::{At, Check, RuleSet, rules};

rules! {
    ADDRESS: Error "webhook-address" "A webhook has either an `https` `url` without user, query or fragment, or a `service` with a valid port and path.";
    REVIEW_VERSIONS: Error "webhook-review-versions" "A webhook lists different review versions, among them `v1` or `v1beta1`.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Reaching a webhook", RULES).checks(&[
    ("admissionregistration.*.WebhookClientConfig", config),
    ("apiextensions.v1.WebhookClientConfig", config),
]);

fn config(check: &mut Check, config: At) {
    if !check.exactly_one(ADDRESS, config, &["url", "service"], &["caBundle"]) {
        return;
    }
    if let Some(url) = config.get("url").present() {
        let wanted = match Url::parse(url.text()) {
            Some(Url { user: Some(_), .. }) => {
                // The URL is not repeated, as it may hold a password.
                check.report(ADDRESS, url, "A webhook's `url` must not name a user or a password.");
                return;
            }
            Some(url) if url.scheme != "https" || url.host.is_empty() => "a URL that starts with `https://` and a host",
            Some(url) if !url.query.is_empty() || !url.fragment.is_empty() => "a URL without a query or a fragment",
            Some(_) => return,
            None => "a URL such as `https://example.com/validate`",
        };
        check.must_be(ADDRESS, url, wanted);
    } else if let Some(service) = config.get("service").present() {
        service_address(check, ADDRESS, service);
        let path = service.get("path").text();
        let segments = path.strip_prefix('/').map(|rest| rest.strip_suffix('/').unwrap_or(rest).split('/'));
        if !matches!(path, "" | "/") && !segments.is_some_and(|mut all| all.all(|one| Name::DnsSubdomain.accepts(one)))
        {
            let wanted =
                "a path that starts with `/`, with only lower-case letters, digits, `-` and `.` in each segment";
            check.must_be(ADDRESS, service.get("path"), wanted);
        }
    }
}

pub(crate) fn service_address(check: &mut Check, rule: &'static crate::Rule, service: At) {
    check.require(rule, service.get("namespace"));
    check.require(rule, service.get("name"));
    check.range(rule, service.get("port"), 1..=65535);
}

pub(crate) fn review_versions(check: &mut Check, versions: At) {
    if !check.require(REVIEW_VERSIONS, versions) {
        return;
    }
    versions.items().for_each(|version| _ = check.name(REVIEW_VERSIONS, version, Name::LetterDnsLabel));
    check.unique(REVIEW_VERSIONS, versions.items(), "version");
    if !versions.items().any(|version| matches!(version.text(), "v1" | "v1beta1")) && !check.has_error_in(versions) {
        check.report(REVIEW_VERSIONS, versions, format!("{} must include `v1` or `v1beta1`.", check.label(versions)));
    }
}
