//! Kinds in a spec that has neither markers nor paths: from a type's fixed `apiVersion` and `kind`, or its name.

use kindex_graph::{Graph, GroupVersionKind, Type, TypeId};

use crate::origin::Origin;

/// The packages of `io.k8s.api` whose group is not the package's name with `.k8s.io` after it.
const GROUPS: [(&str, &str); 9] = [
    ("core", ""),
    ("apps", "apps"),
    ("autoscaling", "autoscaling"),
    ("batch", "batch"),
    ("extensions", "extensions"),
    ("policy", "policy"),
    ("apiserverinternal", "internal.apiserver.k8s.io"),
    ("flowcontrol", "flowcontrol.apiserver.k8s.io"),
    ("rbac", "rbac.authorization.k8s.io"),
];

pub fn kind_of(graph: &Graph, ty: TypeId, origin: Origin) -> Option<GroupVersionKind> {
    let ty = &graph[ty];
    let fixed = |name| {
        let field = ty.field(name)?;
        let only_value = if let [value] = &graph[field.ty].values[..] { Some(value) } else { None };
        only_value.or(field.default.as_ref())?.to_value().as_str().map(String::from)
    };
    if let (Some(api_version), Some(kind)) = (fixed("apiVersion"), fixed("kind")) {
        return Some(GroupVersionKind::new(&api_version, &kind));
    }
    let is_object = ["apiVersion", "kind", "metadata"].into_iter().all(|name| ty.field(name).is_some());
    from_name(ty.name.as_deref().filter(|_| is_object && origin == Origin::GoStructs)?)
}

fn from_name(name: &str) -> Option<GroupVersionKind> {
    let parts: Vec<&str> = name.split('.').collect();
    let [package @ .., version, kind] = &parts[..] else { return None };
    let group = match package {
        ["io", "k8s", "apimachinery", ..] => String::new(),
        ["io", "k8s", "api", last] | ["io", "k8s", _, "pkg", "apis", last] => {
            let listed = GROUPS.iter().find(|(package, _)| package == last);
            listed.map_or_else(|| format!("{last}.k8s.io"), |(_, group)| (*group).into())
        }
        // A custom resource is named by its group, reversed.
        [_, _, ..] => package.iter().rev().copied().collect::<Vec<_>>().join("."),
        _ => return None,
    };
    version.starts_with('v').then(|| GroupVersionKind { group, version: (*version).into(), kind: (*kind).into() })
}

/// Whether the type belongs to the API's plumbing, as `Status` and `DeleteOptions` do.
pub fn is_machinery(ty: &Type) -> bool {
    ty.name.as_ref().is_some_and(|name| name.contains("apimachinery"))
        || matches!(ty.short_name(), Some("Status" | "DeleteOptions" | "WatchEvent"))
}

/// Whether people write manifests of this kind, as far as can be told without paths.
pub fn is_resource(ty: &Type, gvk: &GroupVersionKind) -> bool {
    const SUBRESOURCES: [(&str, &str); 3] =
        [("autoscaling", "Scale"), ("policy", "Eviction"), ("authentication.k8s.io", "TokenRequest")];
    !is_machinery(ty) && !SUBRESOURCES.contains(&(&gvk.group, &gvk.kind))
}
