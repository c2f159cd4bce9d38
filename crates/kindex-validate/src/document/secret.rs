//! Keeps a Secret's values out of messages, even when it is not well formed.

use std::borrow::Cow;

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
        Some(kind) if is_secret_kind(kind) => true,
        Some(_) if items.is_empty() => root.get("stringData").is_some(),
        Some(_) => items.iter().any(|item| is_in(item, source)),
        None => may_be_in(source.get(root.span.range()).unwrap_or(source)) || root.get("data").is_some(),
    }
}

fn is_secret_kind(kind: &str) -> bool {
    // Looking for a slip allocates, so the common kinds are told apart first.
    let may_be_slip = kind.starts_with(['S', 's']) && !matches!(kind, "Service" | "ServiceAccount" | "StatefulSet");
    kind == "Secret" || (may_be_slip && closest(kind, ["Secret", "SecretList"]).is_some())
}

/// The spans of all that may be a value.
///
/// A key or a name that has swallowed a value, as in `{password:hunter2}`, is cut short; it stays as invalid as it was.
pub(super) fn hide(root: &mut Node) -> Vec<Span> {
    let mut hidden = Vec::new();
    hide_in(root, true, &mut hidden);
    hidden
}

fn hide_in(node: &mut Node, shown: bool, hidden: &mut Vec<Span>) {
    match &mut node.value {
        Value::Map(entries) => {
            for entry in entries {
                // Where a field should be, or with nothing after it, such a key may be all value.
                if cut(&mut entry.key) && (shown || entry.node.is_null()) {
                    entry.key = "…".into();
                }
                let is_public =
                    matches!(&*entry.key, "apiVersion" | "kind" | "type" | "metadata" | "name" | "namespace");
                hide_in(&mut entry.node, shown && is_public, hidden);
            }
        }
        Value::List(items) => items.iter_mut().for_each(|item| hide_in(item, false, hidden)),
        Value::Str(text) if shown => _ = cut(text),
        _ => hidden.push(node.span),
    }
}

/// Says whether there was anything to cut.
fn cut(text: &mut Cow<str>) -> bool {
    let found = text.char_indices().find(|(_, c)| !c.is_ascii_alphanumeric() && !"-_./".contains(*c));
    found.map(|(at, mark)| *text = format!("{}{mark}…", &text[..at]).into()).is_some()
}
