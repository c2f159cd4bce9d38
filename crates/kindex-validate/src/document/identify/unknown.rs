//! Why a kind is not among those that are served.

use kindex_graph::{Graph, GroupVersionKind, KindId, Role, closest};

use super::served_versions;
use crate::Rule;
use crate::document::removed::removal;
use crate::document::{BAD_LIST, NO_SCHEMA, REMOVED_API, UNKNOWN_KIND};
use crate::wording::{code, list};

/// The key to blame, the rule, the message, and the value that was probably meant.
pub(super) fn explain(
    graph: &Graph,
    gvk: &GroupVersionKind,
    found: Option<KindId>,
) -> (&'static str, &'static Rule, String, Option<String>) {
    let (api_version, kind) = (gvk.api_version(), code(&gvk.kind));
    let server = graph.release().map_or("the loaded API".into(), |release| release.to_string());
    if (api_version.as_str(), gvk.kind.as_str()) == ("v1", "List") {
        return ("kind", BAD_LIST, "A `List` needs `items`, and cannot be an item of another list.".into(), None);
    }
    if api_version == "builtin" || gvk.group == "kustomize.config.k8s.io" {
        let message = format!("{kind} is a setting of Kustomize; check the output of `kustomize build` instead.");
        return ("kind", if gvk.group.is_empty() { UNKNOWN_KIND } else { NO_SCHEMA }, message, None);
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
