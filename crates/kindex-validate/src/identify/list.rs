//! A document with `items`, which kubectl takes for a list whatever its kind.

use kindex_graph::Role;
use kindex_yaml::{Node, Span, Value};

use super::{BAD_LIST, Identifier, Identity, NO_SCHEMA};
use crate::Path;
use crate::findings::hidden::Hidden;
use crate::findings::{Finding, Findings};
use crate::wording::code;

/// The objects that kubectl sends, each by itself. Those of a `PodList` that name no kind become Pods.
pub(crate) fn items(mut root: Node) -> Vec<Node> {
    let item_kind = root.text("kind").and_then(|kind| kind.strip_suffix("List")).filter(|kind| !kind.is_empty());
    let implied = item_kind
        .zip(root.text("apiVersion"))
        .map(|(kind, version)| [("apiVersion", version.to_owned()), ("kind", kind.to_owned())]);
    let Some(Value::List(mut items)) = root.get_mut("items").map(|items| std::mem::take(&mut items.value)) else {
        return Vec::new();
    };
    for item in &mut items {
        let start = Span { start: item.span.start, end: item.span.start };
        let is_unnamed =
            ["kind", "apiVersion"].iter().all(|key| item.get(key).is_none_or(|node| node.as_str() == Some("")));
        if let (Some(implied), true, Value::Map(entries)) = (&implied, is_unnamed, &mut item.value) {
            entries.retain(|entry| !matches!(&*entry.key, "kind" | "apiVersion"));
            entries.extend(implied.iter().map(|(key, value)| kindex_yaml::Entry {
                key: (*key).into(),
                key_span: start,
                node: Node::new(Value::Str(value.clone().into()), start),
            }));
        }
    }
    items
}

impl Identifier<'_> {
    /// Why kubectl would send none of the items.
    pub fn list_problem(&self, root: &Node, source: &str, hidden: impl Fn() -> Hidden) -> Option<Finding> {
        let items = root.entry("items")?;
        let problem =
            |key: &str, span, message: String| Some(Finding::new(BAD_LIST, Path::default().with(key), span, message));
        if !items.node.is_list() {
            return problem(
                "items",
                items.key_span,
                "A top-level `items` makes this a list for kubectl, so it must hold objects.".into(),
            );
        }
        let graph = self.graph;
        let metadata = root.entry("metadata").filter(|metadata| !metadata.node.is_null());
        if let Some(metadata) = metadata.filter(|metadata| !metadata.node.is_map()) {
            return problem("metadata", metadata.key_span, "The `metadata` of a list must be a map.".into());
        }
        // Every version that is served has a plain `List`.
        let is_served = |version: &str| version == "v1" || self.groups().served_versions.contains(version);
        if root.text("kind") == Some("List") && root.text("apiVersion").is_some_and(is_served) {
            return None;
        }
        let mut findings = Findings::hiding(hidden());
        let Identity::Kind(kind) = self.identify(root, source, &mut findings) else {
            // Items of the list's own version lack their schema too, and say so for themselves.
            let is_own = |item: &Node| item.text("apiVersion").is_none_or(|own| Some(own) == root.text("apiVersion"));
            return findings
                .list
                .pop()
                .filter(|finding| finding.rule != NO_SCHEMA || !items.node.items().iter().any(is_own));
        };
        let kind = &graph[kind];
        let list_meta = graph[kind.ty].field("metadata").filter(|_| kind.role == Role::List);
        if let Some((metadata, field)) = metadata.zip(list_meta)
            && let Some(entry) =
                metadata.node.entries().iter().find(|entry| graph[field.ty].field(&entry.key).is_none())
        {
            let message = format!("The `metadata` of a {} has no field {}.", kind.gvk.kind, code(&entry.key));
            let path = Path::default().with("metadata").with(&entry.key);
            return Some(Finding::new(BAD_LIST, path, entry.key_span, message));
        }
        let unknown =
            root.entries().iter().find(|entry| !matches!(&*entry.key, "apiVersion" | "kind" | "metadata" | "items"));
        let unknown = unknown.filter(|_| kind.role == Role::List)?;
        problem(&unknown.key, unknown.key_span, format!("{} has no field {}.", kind.gvk.kind, code(&unknown.key)))
    }
}
