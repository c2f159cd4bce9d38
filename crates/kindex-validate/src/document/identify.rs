//! Finds what a document is from its `apiVersion` and `kind`, or says why it cannot.

use kindex_graph::{Graph, GroupVersionKind, KindId, Role, TypeId, closest};
use kindex_yaml::Node;

use super::removed::removal;
use super::{BAD_LIST, DEPRECATED_VERSION, NO_SCHEMA, NOT_AN_OBJECT, REMOVED_API, SYNTAX, UNKNOWN_KIND, first_line};
use crate::findings::{Finding, Findings};
use crate::object::Subject;
use crate::wording::{code, list, shown};
use crate::{Path, Remedy, Rule, Validator};

pub(super) enum Identity {
    Kind(KindId),
    /// The type that the user picked for documents without a kind.
    Picked(TypeId),
    /// The user asked to skip it, or to skip whatever has no schema.
    Skipped,
    /// It names a kind, but not one that is loaded.
    Unknown,
    Malformed,
}

impl Identity {
    pub fn subject(&self, graph: &Graph) -> Option<Subject> {
        match *self {
            Self::Kind(kind) => Some(Subject { ty: graph[kind].ty, kind: Some(kind) }),
            Self::Picked(ty) => Some(Subject { ty, kind: None }),
            _ => None,
        }
    }
}

pub(super) fn identify(validator: &Validator, root: &Node, source: &str, findings: &mut Findings) -> Identity {
    let (graph, options) = (validator.graph(), validator.options());
    let named = root
        .text("apiVersion")
        .zip(root.text("kind"))
        .filter(|(version, kind)| !version.is_empty() && !kind.is_empty());
    let found = named.and_then(|(version, kind)| graph.kind(version, kind));
    // A picked type may have a `kind` field of its own.
    if let Some(ty) =
        options.ty.filter(|&ty| root.get("kind").is_none() || (found.is_none() && graph[ty].field("kind").is_some()))
    {
        return Identity::Picked(ty);
    }
    let Some((api_version, kind)) = named else {
        let finding = pasting_mistake(root, source).unwrap_or_else(|| malformed(graph, root, source, findings));
        findings.add(finding);
        return Identity::Malformed;
    };
    if options.skip.iter().any(|skipped| skipped == kind || *skipped == format!("{api_version}/{kind}")) {
        return Identity::Skipped;
    }
    let at = |key: &str, rule, message| {
        Finding::new(rule, Path::default().with(key), root.get(key).map_or(root.span, |node| node.span), message)
    };
    if let Some(id) = found.filter(|&id| graph[id].served && graph[id].role != Role::Auxiliary) {
        if let Some(message) = deprecation(graph, id) {
            findings.add(at("apiVersion", DEPRECATED_VERSION, message));
        }
        return Identity::Kind(id);
    }
    let (key, rule, message, meant) = unknown(graph, &GroupVersionKind::new(api_version, kind), found);
    if rule == NO_SCHEMA && options.ignore_missing_schemas {
        return Identity::Skipped;
    }
    let safe = meant.as_deref().is_some_and(|meant| meant.eq_ignore_ascii_case(root.text(key).unwrap_or_default()));
    findings.add(at(key, rule, message)).remedy = meant.map(|yaml| Remedy::Replace { yaml, safe });
    Identity::Unknown
}

fn pasting_mistake(root: &Node, source: &str) -> Option<Finding> {
    // Anywhere else, such a character may be just text.
    let mut suspects = root.entries().iter().map(|entry| entry.key_span).chain(root.as_str().map(|_| root.span));
    let error = suspects.find_map(|span| kindex_yaml::stray_text(source, span.range()))?;
    Some(Finding::new(SYNTAX, Path::default(), error.span, error.message))
}

fn malformed(graph: &Graph, root: &Node, source: &str, findings: &Findings) -> Finding {
    let finding = |key: &str, span, message| Finding::new(NOT_AN_OBJECT, Path::default().with(key), span, message);
    if !root.is_map() {
        let what = if root.items().first().is_some_and(|item| item.get("op").and(item.get("path")).is_some()) {
            "a JSON patch; check the output of `kustomize build` instead"
        } else if root.is_list() {
            "a list; part its objects with `---`, or put them in the `items` of a `List`"
        } else {
            "a single value"
        };
        let message = format!("A manifest is a map with `apiVersion` and `kind`, but this is {what}.");
        return Finding::new(NOT_AN_OBJECT, Path::default(), first_line(root, source), message);
    }
    let lacks = |key| root.text(key).is_none_or(str::is_empty);
    let key = if lacks("kind") { "kind" } else { "apiVersion" };
    if let Some(entry) = root.entry(key) {
        let value = shown(Some(&entry.node), source, findings.hides(entry.node.span));
        return finding(key, entry.key_span, format!("{} must be a name, not {value}.", code(key)));
    }
    if let Some(entry) = root.entries().iter().find(|entry| closest(&entry.key, [key]).is_some()) {
        let mut misspelt = finding(
            &entry.key,
            entry.key_span,
            format!("This object has no {}; is {} meant for it?", code(key), code(&entry.key)),
        );
        misspelt.remedy(Remedy::Rename(key.into()));
        return misspelt;
    }
    let versions = root.text("kind").map(|kind| served_versions(graph, kind)).unwrap_or_default();
    let message = match &versions[..] {
        [] if lacks("apiVersion") && lacks("kind") => {
            "This document has no `apiVersion` and `kind` to say what it is.".into()
        }
        [] => format!("This object has no {}.", code(key)),
        _ => format!("This object has no `apiVersion`; it should be {}.", list(&versions, "or")),
    };
    let mut missing = finding(key, first_line(root, source), message);
    missing.remedy = versions.into_iter().next().map(Remedy::Add);
    missing
}

/// Stable versions first.
fn served_versions(graph: &Graph, kind: &str) -> Vec<String> {
    let mut served: Vec<_> = graph
        .kinds_named(kind)
        .iter()
        .map(|&id| &graph[id])
        .filter(|kind| kind.served && kind.role != Role::Auxiliary)
        .collect();
    served
        .sort_by_key(|kind| (kind.deprecation.is_some(), kind.gvk.version.len(), std::cmp::Reverse(&kind.gvk.version)));
    served.into_iter().map(|kind| kind.gvk.api_version()).collect()
}

fn deprecation(graph: &Graph, id: KindId) -> Option<String> {
    let gvk = &graph[id].gvk;
    let note = graph[id].deprecation.as_deref()?.trim().trim_end_matches('.');
    let current = graph.kinds_named(&gvk.kind).iter().map(|&other| &graph[other]);
    let current = current.filter(|other| other.served && other.deprecation.is_none() && other.gvk.group == gvk.group);
    let advice = match list(current.map(|other| other.gvk.api_version()), "or") {
        _ if !note.is_empty() => format!(": {note}"),
        _ if gvk.group.is_empty() && gvk.kind == "Endpoints" => "; use an EndpointSlice".into(),
        versions if versions.is_empty() => String::new(),
        versions => format!("; use {versions}"),
    };
    Some(format!("{} is deprecated in {}{advice}.", gvk.kind, code(&gvk.api_version())))
}

/// The key to blame, the rule, the message, and the value that was probably meant.
fn unknown(
    graph: &Graph,
    gvk: &GroupVersionKind,
    found: Option<KindId>,
) -> (&'static str, &'static Rule, String, Option<String>) {
    let (api_version, kind) = (gvk.api_version(), code(&gvk.kind));
    let server = graph.release().map_or("the loaded API".into(), |release| release.to_string());
    if (api_version.as_str(), gvk.kind.as_str()) == ("v1", "List") {
        return ("kind", BAD_LIST, "A `List` needs `items`, and cannot be an item of another list.".into(), None);
    }
    if api_version == "builtin" {
        let message = format!("{kind} is a setting of Kustomize; check the output of `kustomize build` instead.");
        return ("kind", UNKNOWN_KIND, message, None);
    }
    if found.is_some_and(|id| graph[id].role == Role::Auxiliary) {
        return (
            "kind",
            UNKNOWN_KIND,
            format!("{kind} is part of another resource's API, and cannot be created by itself."),
            None,
        );
    }
    let since_removed =
        |minor| graph.release().is_some_and(|release| release.minor.is_none_or(|chosen| chosen >= minor));
    if let Some(removal) = removal(&api_version, &gvk.kind).filter(|removal| since_removed(removal.minor)) {
        let advice = removal
            .replacement
            .map_or(", and has no direct replacement".into(), |version| format!("; use `{version}`"));
        let message = format!("{} {kind} was removed in Kubernetes 1.{}{advice}.", code(&api_version), removal.minor);
        return ("apiVersion", REMOVED_API, message, removal.replacement.map(Into::into));
    }
    let in_group = || graph.kinds.iter().filter(|other| other.gvk.group == gvk.group && other.role == Role::Resource);
    // Only a name with a dot can be the group of a CRD. A built-in group or a near miss of one cannot.
    let versions = served_versions(graph, &gvk.kind);
    let group_of = |version: &String| GroupVersionKind::new(version, "").group;
    let same_group: Vec<_> = versions.iter().filter(|version| group_of(version) == gvk.group).cloned().collect();
    let misspelt_group = versions.iter().any(|version| closest(&gvk.group, [group_of(version).as_str()]).is_some());
    let could_be_custom = gvk.group.contains('.') && !in_group().any(|other| other.custom.is_none());
    if !versions.is_empty() && (!could_be_custom || misspelt_group) {
        let versions = if same_group.is_empty() { versions } else { same_group };
        let message = format!("{kind} is served as {}, not as {}.", list(&versions, "or"), code(&api_version));
        return ("apiVersion", UNKNOWN_KIND, message, versions.into_iter().next());
    }
    if let Some(id) = found {
        let reason = if graph[id].custom.is_some() {
            "Its definition does not serve".into()
        } else {
            format!("By default, {server} does not serve")
        };
        return ("apiVersion", UNKNOWN_KIND, format!("{reason} {kind} as {}.", code(&api_version)), None);
    }
    let anywhere = || graph.kinds.iter().filter(|other| other.role == Role::Resource && !could_be_custom);
    let near = closest(&gvk.kind, in_group().chain(anywhere()).map(|other| other.gvk.kind.as_str()));
    if let Some(near) = near.filter(|near| *near != gvk.kind) {
        let message = format!("{} has no kind {kind}; did you mean {}?", code(&api_version), code(near));
        return ("kind", UNKNOWN_KIND, message, Some(near.into()));
    }
    if could_be_custom || graph.release().is_none() {
        let wanted = if could_be_custom {
            format!("its CRD from the group {}, as a spec or in the same input", code(&gvk.group))
        } else {
            "a Kubernetes release".into()
        };
        return ("kind", NO_SCHEMA, format!("There is no schema for {kind}; load {wanted}."), None);
    }
    ("kind", UNKNOWN_KIND, format!("{server} has no kind {kind} in {}.", code(&api_version)), None)
}
