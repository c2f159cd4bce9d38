//! Keeps a Secret's values out of messages, even when it is not well formed.

use kindex_graph::closest;
use kindex_yaml::{Node, Span, Value};

/// For text that could not be read.
pub(super) fn may_be_in(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let names_it = |line: &str| line.split_once("kind").is_some_and(|(_, rest)| rest.contains("secret"));
    let has_data = |line: &str| line.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).starts_with("data");
    text.contains("stringdata")
        || text.lines().any(names_it)
        || (text.lines().any(has_data) && !text.contains("configmap"))
}

pub(super) fn is_in(root: &Node, source: &str) -> bool {
    let items = root.get("items").map_or(&[][..], Node::items);
    match root.text("kind") {
        Some(kind) if kind.starts_with(['S', 's']) && closest(kind, ["Secret", "SecretList"]).is_some() => true,
        Some("ConfigMap") => root.get("stringData").is_some(),
        Some(_) if items.is_empty() => root.get("stringData").or(root.get("data")).is_some(),
        Some(_) => items.iter().any(|item| is_in(item, source)),
        None => may_be_in(source.get(root.span.range()).unwrap_or(source)) || root.get("data").is_some(),
    }
}

/// The spans of all that may be a value. Keys that have swallowed one, as in `{password:hunter2}`, are cut short.
pub(super) fn hide(root: &mut Node) -> Vec<Span> {
    let mut hidden = Vec::new();
    let Value::Map(entries) = &mut root.value else { return vec![root.span] };
    for entry in entries {
        match &*entry.key {
            "apiVersion" | "kind" | "type" | "immutable" => {}
            "metadata" => hidden.extend(
                entry
                    .node
                    .entries()
                    .iter()
                    .filter(|field| !matches!(&*field.key, "name" | "namespace" | "labels"))
                    .map(|field| field.node.span),
            ),
            _ => {
                hidden.push(entry.node.span);
                let Value::Map(values) = &mut entry.node.value else { continue };
                for value in values {
                    // An alias has its anchor's span, which may be anywhere.
                    hidden.push(value.node.span);
                    if let Some(end) = value.key.find([':', '=']) {
                        value.key = format!("{}…", &value.key[..=end]).into();
                    }
                }
            }
        }
    }
    hidden
}
