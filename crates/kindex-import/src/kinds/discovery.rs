//! An API server's discovery documents: short names, and which kinds it really serves.

use kindex_graph::{GroupVersionKind, Role};
use kindex_yaml::Node;

use crate::document::Format;
use crate::importer::Importer;
use crate::nodes::{is_set, items, strings};

impl Importer<'_> {
    /// Kinds before `first` come from CRDs, which say all this themselves.
    pub(super) fn apply_discovery(&mut self, first: usize) {
        let mut documents = self.of(&[Format::Discovery]).peekable();
        if documents.peek().is_none() {
            return;
        }
        for kind in &mut self.builder.graph.kinds[first..] {
            kind.served = kind.role != Role::Resource;
        }
        for (gvk, plural, resource) in documents.flat_map(|document| resources(document.root)) {
            let Some(&id) = self.kinds.by_gvk.get(&gvk).filter(|id| id.index() >= first) else { continue };
            let kind = &mut self.builder.graph[id];
            (kind.served, kind.role, kind.plural) = (true, Role::Resource, Some(plural.into()));
            kind.short_names = strings(resource.get("shortNames")).map(String::from).collect();
            kind.namespaced = Some(is_set(resource, "namespaced") || resource.text("scope") == Some("Namespaced"));
        }
    }
}

/// Each resource with its kind and plural, from an `APIResourceList` or an `APIGroupDiscoveryList`.
fn resources<'a>(root: &'a Node<'a>) -> Vec<(GroupVersionKind, &'a str, &'a Node<'a>)> {
    let mut versions: Vec<_> = root.text("groupVersion").map(|name| (name.to_owned(), root)).into_iter().collect();
    for group in items(root.get("items")) {
        let name = group.get("metadata").and_then(|metadata| metadata.text("name")).unwrap_or_default();
        let named = |version: &'a Node<'a>| Some((format!("{name}/{}", version.text("version")?), version));
        versions.extend(items(group.get("versions")).iter().filter_map(named));
    }
    let mut found = Vec::new();
    for (api_version, holder) in versions {
        found.extend(items(holder.get("resources")).iter().filter_map(|resource| {
            let plural =
                resource.text("name").or_else(|| resource.text("resource")).filter(|name| !name.contains('/'))?;
            let kind = resource.get("responseKind").unwrap_or(resource).text("kind")?;
            Some((GroupVersionKind::new(&api_version, kind), plural, resource))
        }));
    }
    found
}
