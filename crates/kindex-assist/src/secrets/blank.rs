//! Blanks the Secrets of a document that parses.
//!
//! A value may be misplaced or its key misspelt, so nothing in a Secret stays unless it is known to be harmless.

use kindex_graph::is_one_slip;
use kindex_yaml::{Entry, Node, Span, Style, Value};
use rustc_hash::FxHashSet;

use super::{Cause, Obstacle};
use crate::fix::Edit;

const STANDARD_TAGS: [&str; 8] = ["!!str", "!!binary", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq"];

#[derive(Default)]
pub(super) struct Blanks<'t> {
    text: &'t str,
    pub secrets: Vec<Span>,
    /// Every key and scalar of the tree.
    pub tokens: Vec<Span>,
    strings: Vec<(Span, &'t str)>,
    edits: Vec<Edit>,
    /// The last collection that was replaced whole.
    removed: Span,
    /// The last value was a `|` with no text.
    after_empty_block: bool,
}

/// What a node's place says of the text in it.
#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Outside,
    /// The `items` of a list of objects that holds a Secret.
    Items,
    Secret,
    Metadata,
    /// A name or a like word.
    Harmless,
    /// `data` and `stringData`, whose keys stay.
    Data,
    Hidden,
}

impl<'t> Blanks<'t> {
    pub fn of(text: &'t str, root: &'t Node) -> Result<Self, Obstacle> {
        let mut blanks = Self { text, ..Self::default() };
        let has_kind = root.text("kind").is_some();
        let zone = if has_kind && holds_secret(root) || lists_secret(root) { Zone::Secret } else { Zone::Outside };
        blanks.visit(root, zone, has_kind)?;
        Ok(blanks)
    }

    /// The edits for a document that has only comments.
    pub fn of_comments(text: &'t str) -> Result<Vec<Edit>, Obstacle> {
        Self { text, ..Self::default() }.with_rest(text)
    }

    /// The keys and strings that are left, which an alias may repeat, once each.
    pub fn kept_strings(&self) -> impl Iterator<Item = (Span, &'t str)> {
        let mut seen: FxHashSet<Span> = self.edits.iter().map(|edit| edit.span).collect();
        self.strings.iter().copied().filter(move |(span, _)| seen.insert(*span))
    }

    /// The edits, with those for `rest`, which is the text without its tokens. Comments go, and so do tags and unused
    /// anchors, since a password may start with `!` or `&`.
    pub fn with_rest(mut self, rest: &str) -> Result<Vec<Edit>, Obstacle> {
        let ends_word = |c: char| c.is_whitespace() || ",[]{}".contains(c);
        let aliases: FxHashSet<&str> = rest.split(ends_word).filter_map(|word| word.strip_prefix('*')).collect();
        let mut at = 0;
        while let Some(skipped) = rest[at..].find(|c: char| !ends_word(c) && !"-:?<.\u{feff}".contains(c)) {
            let (start, from) = (at + skipped, &rest[at + skipped..]);
            let length = if from.starts_with('#') { from.find(['\r', '\n']) } else { from.find(ends_word) };
            let word = &from[..length.unwrap_or(from.len())];
            at = start + word.len();
            match word.as_bytes()[0] {
                b'*' => {}
                b'&' if aliases.contains(&word[1..]) => {}
                b'!' if STANDARD_TAGS.contains(&word) => {}
                b'#' | b'&' | b'!' => self.edits.push(Edit::new(self.text[..start].trim_ascii_end().len()..at, "")),
                _ => return Err(Obstacle { at: start, cause: Cause::Unread }),
            }
        }
        self.edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
        self.edits.dedup_by(|inner, outer| inner.span.start < outer.span.end);
        self.edits.retain(|edit| self.text[edit.span.range()] != edit.text);
        Ok(self.edits)
    }

    /// `in_object` is false in a document without `kind`, where only a `kind` of its own shows a Secret.
    fn visit(&mut self, node: &'t Node, zone: Zone, in_object: bool) -> Result<(), Obstacle> {
        let zone = match zone {
            Zone::Outside if is_nested_secret(node, in_object) => Zone::Secret,
            zone => zone,
        };
        self.secrets.extend((zone == Zone::Secret).then_some(node.span));
        match &node.value {
            Value::Map(entries) => entries.iter().try_for_each(|entry| self.visit_entry(entry, zone, in_object)),
            Value::List(items) => items.iter().try_for_each(|item| {
                let zone = match zone {
                    Zone::Items if holds_secret(item) || item.text("kind").is_none() => Zone::Secret,
                    Zone::Items => Zone::Outside,
                    zone => zone,
                };
                self.visit(item, zone, in_object)
            }),
            _ => {
                self.tokens.push(node.span);
                let is_word = !node.as_str().is_some_and(|text| text.contains(char::is_whitespace));
                if zone == Zone::Outside || zone == Zone::Harmless && is_word {
                    self.strings.extend(node.as_str().map(|text| (node.span, text)));
                } else if !node.span.is_empty() && !node.is_null() {
                    self.edits.push(Edit::new(node.span.range(), "\"\""));
                }
                Ok(())
            }
        }
    }

    fn visit_entry(&mut self, entry: &'t Entry, zone: Zone, in_object: bool) -> Result<(), Obstacle> {
        let Entry { key, key_span, node } = entry;
        self.tokens.push(*key_span);
        let inner = match (zone, &**key) {
            // A schema may describe a field called `stringData`.
            (Zone::Outside, "properties") => return self.visit(node, zone, false),
            (Zone::Outside, _) => Zone::Outside,
            (Zone::Secret, "items") => Zone::Items,
            (Zone::Secret, "metadata") | (Zone::Metadata, "ownerReferences") => Zone::Metadata,
            (Zone::Secret, "data" | "stringData") => Zone::Data,
            (Zone::Secret, "type" | "immutable")
            | (Zone::Secret | Zone::Metadata, "apiVersion" | "kind")
            | (Zone::Metadata, "name" | "generateName" | "namespace" | "uid" | "resourceVersion" | "generation")
            | (Zone::Metadata, "creationTimestamp" | "finalizers" | "controller" | "blockOwnerDeletion") => {
                Zone::Harmless
            }
            _ => Zone::Hidden,
        };
        if zone == Zone::Outside {
            self.strings.push((*key_span, key));
        } else if !self.removed.contains(*key_span) {
            let has_colon = self.text[key_span.end as usize..].trim_start().starts_with(':');
            let is_unindented = matches!(zone, Zone::Data | Zone::Hidden) && self.after_empty_block;
            if is_unindented || !has_colon || !key.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
                return Err(Obstacle { at: key_span.start as usize, cause: Cause::OddKey });
            }
        }
        self.after_empty_block = node.style == Style::Block && node.as_str().is_some_and(|text| text.trim().is_empty());
        // A file that lacks its `|` is a collection, whose keys are part of the value.
        match (zone, &**key) {
            (Zone::Metadata, "managedFields") => self.remove(entry, ": []"),
            (Zone::Data, _) => self.remove(entry, ": \"\""),
            _ => {}
        }
        self.visit(node, inner, in_object)
    }

    /// Replaces a collection whole, unless it is an alias or may have an anchor that is used elsewhere.
    fn remove(&mut self, Entry { key_span, node, .. }: &Entry, blank: &str) {
        let written = key_span.end as usize..node.span.end as usize;
        let is_collection = node.is_map() || node.is_list();
        if is_collection && self.text.get(written.clone()).is_some_and(|text| !text.contains('&')) {
            self.removed = Span::new(written.start, written.end);
            self.edits.push(Edit::new(written, blank));
        }
    }
}

/// Also a slip for it, or what is left of it in a text that was cut short.
pub(super) fn is_secret_kind(kind: &str) -> bool {
    ["Secret", "SecretList"].iter().any(|name| is_one_slip(kind, name) || kind.len() > 1 && name.starts_with(kind))
}

/// Whether an object is a Secret, or a list with one among its items.
fn holds_secret(object: &Node) -> bool {
    let kind = object.text("kind").unwrap_or_default();
    // In the core group, only ConfigMaps and Secrets have `data`.
    let is_core = !object.text("apiVersion").is_some_and(|version| version.contains('/'));
    // Another group's kind of that name is no Secret. `Config` is a kubeconfig, which holds credentials too.
    is_secret_kind(kind) && (is_core || object.get("spec").is_none())
        || kind == "Config" && is_core
        || object.get("stringData").is_some()
        || object.get("data").is_some() && is_core && !is_one_slip(kind, "ConfigMap")
        || lists_secret(object)
}

fn lists_secret(object: &Node) -> bool {
    object.get("items").is_some_and(|items| items.items().iter().any(holds_secret))
}

/// A reference to a Secret has its `kind` too, but none of its other fields.
fn is_nested_secret(node: &Node, in_object: bool) -> bool {
    let has = |key| node.get(key).is_some();
    node.text("kind").is_some_and(is_secret_kind) && (has("data") || has("stringData") || has("metadata"))
        || in_object && has("stringData")
}
