//! ResourceQuota.

use crate::plan::SchemaOverride::Values;
use crate::syntax::Name;
use crate::validate::rules::resource_name::{is_quota_compute, is_quota_resource};
use crate::wording::code;
use crate::{At, Check, RuleSet, rules};

rules! {
    HARD: Error "quota-limit" "A quota limits known resources, by amounts that are not negative, and whole for what is counted.";
    SCOPE: Error "quota-scope" "A quota's scopes are known, do not contradict each other, and apply to all that it limits.";
    REQUESTS_ABOVE_LIMITS: Warning "quota-requests-above-limits" "A quota on requests above the one on limits can never be used up.";
}

pub(crate) const RULE_SET: &RuleSet =
    &RuleSet::new("Resource quotas", RULES).checks(&[("core.v1.ResourceQuotaSpec", spec)]).overrides(&[
        ("core.v1.ResourceQuotaSpec", "scopes", Values(SCOPES)),
        ("core.v1.ScopedResourceSelectorRequirement", "scopeName", Values(SCOPES)),
        ("core.v1.ScopedResourceSelectorRequirement", "operator", Values(&["DoesNotExist", "Exists", "In", "NotIn"])),
    ]);

const SCOPES: &[&str] = &[
    "BestEffort",
    "CrossNamespacePodAffinity",
    "NotBestEffort",
    "NotTerminating",
    "PriorityClass",
    "Terminating",
    "VolumeAttributesClass",
];

fn spec(check: &mut Check, spec: At) {
    let hard = spec.get("hard");
    for (name, amount) in hard.entries() {
        if check.key_name(HARD, (name, amount), Name::Qualified, "resource name")
            && !name.contains('/')
            && !is_quota_resource(name)
        {
            let message =
                format!("A quota cannot limit {}; to count objects, write `count/RESOURCE.GROUP`.", code(name));
            check.report_key(HARD, amount, message);
        }
        check.resource_amount(HARD, name, amount);
    }
    for resource in ["cpu", "memory", "storage", "ephemeral-storage"] {
        let find = |prefix: &str| {
            hard.entries().find(|(name, _)| name.strip_prefix(prefix) == Some(resource)).map(|(_, amount)| amount)
        };
        if let Some((request, limit)) = find("requests.")
            .or(find(""))
            .zip(find("limits."))
            .filter(|(request, limit)| request.quantity() > limit.quantity())
        {
            let message =
                format!("The quota on {resource} requests is above the one on limits, {}.", check.show(limit));
            check.report(REQUESTS_ABOVE_LIMITS, request, message);
        }
    }
    let expressions = spec.get("scopeSelector").get("matchExpressions").items();
    scopes(check, hard, spec.get("scopes").items());
    scopes(check, hard, expressions.clone().map(|expression| expression.get("scopeName")));
    for expression in expressions {
        let (scope, operator) = (expression.get("scopeName").text(), expression.get("operator"));
        if SCOPES.contains(&scope) && !scope.ends_with("Class") && operator.text() != "Exists" {
            check.must_be_instead(SCOPE, operator, &format!("`Exists` for the scope `{scope}`"), "Exists");
        } else {
            check.operands(SCOPE, expression);
        }
    }
}

fn scopes<'a>(check: &mut Check, hard: At, scopes: impl Iterator<Item = At<'a>> + Clone) {
    // A scope that is written again adds nothing.
    for at in SCOPES.iter().filter_map(|known| scopes.clone().find(|scope| scope.text() == *known)) {
        let applies = |name: &str| match at.text() {
            "BestEffort" => name == "pods",
            "VolumeAttributesClass" => matches!(name, "persistentvolumeclaims" | "requests.storage"),
            _ => name == "pods" || (is_quota_compute(name) && !name.ends_with("storage")),
        };
        let opposite =
            at.text().strip_prefix("Not").filter(|opposite| scopes.clone().any(|other| other.text() == *opposite));
        if let Some((name, _)) = hard.entries().find(|(name, _)| is_quota_resource(name) && !applies(name)) {
            check.report(
                SCOPE,
                at,
                format!("The scope {} does not apply to {}, which this quota limits.", check.show(at), code(name)),
            );
        } else if let Some(opposite) = opposite {
            check.report(SCOPE, at, format!("The scopes {} and `{opposite}` exclude each other.", check.show(at)));
        }
    }
}
