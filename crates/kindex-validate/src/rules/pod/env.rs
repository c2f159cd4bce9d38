//! Environment variables, and the pod's own fields that they and downward API volumes can expose.

use crate::rule::rules;
use crate::rules::Quirk::DroppedThrough;
use crate::rules::Subject;
use crate::rules::expect::repeats;
use crate::syntax::{Name, Quantity};
use crate::{At, Check, Remedy, wording};

rules! {
    NAME: Error "env-name" "A variable's name, and a prefix, are printable ASCII without `=`.";
    SOURCE: Error "env-source" "A variable has a `value` or one source, an `envFrom` item has one source, and each names a valid object and key.";
    FIELD: Error "downward-field" "A `fieldRef` names a field of the pod that can be exposed in that place.";
    RESOURCE: Error "downward-resource" "A `resourceFieldRef` names a request or limit, with a divisor that is a unit of it.";
    REPEATED: Warning "repeated-env" "A variable is set once in a container, unless the later value builds on the earlier.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "Environment",
    rules: RULES,
    checks: &[
        ("core.v1.Container", repeated),
        ("core.v1.EnvVar", variable),
        ("core.v1.EnvFromSource", env_from),
        ("core.v1.ResourceFieldSelector", resource_field),
    ],
    quirks: &[("core.v1.EnvVarSource", "fileKeyRef", DroppedThrough(34))],
};

const VARIABLE_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

fn variable(check: &mut Check, variable: At) {
    let name = variable.get("name");
    if check.require(NAME, name) {
        variable_name(check, name);
    }
    let Some(source) = variable.get("valueFrom").present() else { return };
    check.exactly_one(SOURCE, source, &["configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef"], &[]);
    for reference in ["configMapKeyRef", "secretKeyRef"].into_iter().filter_map(|key| source.get(key).present()) {
        check.name(SOURCE, reference.get("name"), Name::DnsSubdomain);
        check.name(SOURCE, reference.get("key"), Name::DataKey);
    }
    // `spec.host` is the first name of `spec.nodeName`.
    if let Some(reference) = source.get("fieldRef").present() {
        field_reference(check, reference, VARIABLE_FIELDS, &["spec.host"]);
    }
    if !variable.get("value").is_empty() && !source.is_empty() {
        check.exclusive(SOURCE, variable.get("value"), source);
    }
}

fn variable_name(check: &mut Check, name: At) {
    if name.text().bytes().any(|byte| byte == b'=' || !(b' '..=b'~').contains(&byte)) {
        check.must_be(NAME, name, "printable ASCII without `=`");
    }
}

fn env_from(check: &mut Check, source: At) {
    const SOURCES: &[&str] = &["configMapRef", "secretRef"];
    variable_name(check, source.get("prefix"));
    check.exactly_one(SOURCE, source, SOURCES, &["prefix"]);
    for name in SOURCES.iter().filter_map(|key| source.get(key).present()).map(|reference| reference.get("name")) {
        // The server checks this name as if it were a `generateName`.
        if Name::DnsSubdomain.prefix_problem(name.text()).is_some() {
            check.name(SOURCE, name, Name::DnsSubdomain);
        }
    }
}

fn repeated(check: &mut Check, container: At) {
    let variables = container.get("env").items().map(|variable| (variable.get("name").text(), variable));
    repeats(variables.filter(|(name, _)| !name.is_empty()), |first, again| {
        let (name, value) = (again.get("name"), again.get("value").text());
        let earlier = format!("$({})", name.text());
        if value == earlier || !value.contains(&earlier) {
            let related = check.span(first.get("name"));
            let message = format!("The variable {} is set again, which hides its earlier value.", check.show(name));
            check.report(REPEATED, name, message).related(related);
        }
    });
}

/// An `ObjectFieldSelector`. One label or annotation can always be named; `aliases` pass but are not advertised.
pub(crate) fn field_reference(check: &mut Check, reference: At, fields: &[&str], aliases: &[&str]) {
    check.one_of(FIELD, reference.get("apiVersion"), &["", "v1"]);
    let path = reference.get("fieldPath");
    let problem = match path.text().strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        Some(("metadata.labels", key)) => Name::Qualified.problem(key),
        Some(("metadata.annotations", key)) => Name::Qualified.problem(&key.to_lowercase()),
        _ if fields.contains(&path.text()) || aliases.contains(&path.text()) => None,
        _ => {
            let allowed = [fields, &["metadata.labels['KEY']", "metadata.annotations['KEY']"]].concat();
            let meant = kindex_graph::closest(path.text(), fields.iter().copied());
            match meant {
                Some(field) => check.must_be_instead(FIELD, path, &wording::list(allowed, "or"), field),
                None => {
                    check.is_newer() && !path.is_empty() || check.must_be(FIELD, path, &wording::list(allowed, "or"))
                }
            };
            None
        }
    };
    if let Some(problem) = problem {
        check.report(FIELD, path, format!("The key in {} {problem}.", check.show(path)));
    }
}

fn resource_field(check: &mut Check, selector: At) {
    const RESOURCES: &[&str] = &[
        "limits.cpu",
        "limits.memory",
        "limits.ephemeral-storage",
        "requests.cpu",
        "requests.memory",
        "requests.ephemeral-storage",
    ];
    let (resource, divisor) = (selector.get("resource"), selector.get("divisor"));
    let huge = ["limits.hugepages-", "requests.hugepages-"].iter().any(|prefix| resource.text().starts_with(prefix));
    if !huge && !check.require_one_of(RESOURCE, resource, RESOURCES) {
        return;
    }
    let Some(amount) = divisor.quantity().filter(|&amount| amount != Quantity::ZERO && amount != Quantity::ONE) else {
        return;
    };
    // The server compares the canonical spelling, which keeps the family of the written suffix.
    let written = divisor.text().trim();
    let exponent = written.contains(['e', 'E']) && written.ends_with(|c: char| c.is_ascii_digit());
    let base: i128 = if written.ends_with('i') { 1024 } else { 1000 };
    let (is_unit, wanted) = match resource.text().ends_with(".cpu") {
        true => (amount.0 == Quantity::ONE.0 / 1000, "`1` or `1m` for CPU"),
        false => {
            ((1..=6).any(|power| amount.0 == base.pow(power) * Quantity::ONE.0), "one unit, such as `1`, `1k` or `1Mi`")
        }
    };
    if exponent || !is_unit {
        let message = format!("`divisor` must be {wanted}, not {}.", check.show(divisor));
        check.report(RESOURCE, divisor, message).remedy(Remedy::Remove);
    }
}
