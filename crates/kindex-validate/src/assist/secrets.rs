//! Takes a Secret's values out of a text.
//!
//! A value may be misplaced, misspelled, repeated or commented out, so nothing in a Secret stays unless it is known
//! to be harmless.

use std::sync::LazyLock;

use kindex_yaml::{Node, Source};
use regex::bytes::Regex;

use super::outline::{Outline, ROOT};
use crate::fix::Edit;

static NAMES_SECRET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)kind[^a-z\n]{1,12}secret(list)?\b").expect("the pattern is valid"));

const BLANK: &str = "\"\"";

/// What a member's place in the document says of the text in it.
#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Outside,
    Secret,
    /// The `items` of a `SecretList`.
    Secrets,
    Metadata,
    /// Labels or annotations.
    Tags,
    Harmless,
    Hidden,
}

/// The edits that blank every Secret in an input. There are none when it holds no value to hide.
pub fn blank_secrets(input: &str) -> Vec<Edit> {
    let shifted = |source: Source| {
        blank_document(source).into_iter().map(move |edit| edit.shifted(source.offset)).collect::<Vec<_>>()
    };
    kindex_yaml::split(input).flat_map(shifted).collect()
}

fn blank_document(source: Source) -> Vec<Edit> {
    let outline = Outline::new(source.text);
    let document = kindex_yaml::read(source).ok();
    let zones = zones(&outline, document.is_some());
    let mut edits = Vec::new();
    for (index, (member, zone)) in
        outline.members.iter().zip(&zones).enumerate().filter(|(_, (_, zone))| **zone != Zone::Outside)
    {
        edits.extend(member.key.clone().filter(|_| member.bare).map(|word| Edit::new(word, BLANK)));
        // A password may start with `&`.
        let lone_anchor = member.anchor.clone().filter(|_| member.children.is_empty());
        let Some(value) = member.value.clone().or(lone_anchor) else { continue };
        let written = &source.text[value.clone()];
        let first_line = written.lines().next().unwrap_or_default();
        let keeps_first_line =
            *zone == Zone::Harmless && !written.starts_with(['|', '>']) && !holds_manifest(&outline, index);
        if keeps_first_line {
            edits.push(Edit::new(value.start + first_line.len()..value.end, ""));
        } else if !(document.is_some() && written.starts_with('*')) {
            edits.push(Edit::new(value, BLANK));
        }
    }

    let commented_out = outline.comments.iter().any(|comment| names_secret(&source.text[comment.clone()]));
    for comment in &outline.comments {
        let before = outline.members.partition_point(|member| member.start <= comment.start) - 1;
        if commented_out || zones[before] != Zone::Outside {
            edits.push(Edit::new(source.text[..comment.start].trim_ascii_end().len()..comment.end, ""));
        }
    }
    // Only a full reading knows what aliases and merges bring into a Secret.
    if let Some(document) = &document {
        blank_tree(&document.root, false, &mut edits);
    }
    joined(edits, source.text)
}

fn zones(outline: &Outline, parses: bool) -> Vec<Zone> {
    let members = 0..outline.members.len();
    let any_secret = members.clone().any(|member| is_secret(outline, member));
    // In broken text, a Secret's `kind` may have ended up in another value, or in no proper key.
    let strayed = |member: usize| {
        let found = &outline.members[member];
        let mut texts = found.value.iter().chain(found.key.iter().filter(|_| found.bare));
        texts.any(|text| names_secret(&outline.text[text.clone()]))
    };
    let all_secret = !parses && members.clone().any(|member| strayed(member) || misplaced_kind(outline, member));

    let mut zones: Vec<Zone> = Vec::new();
    for index in members {
        let member = &outline.members[index];
        let above = zones.get(member.parent).copied().unwrap_or(Zone::Outside);
        zones.push(match (above, outline.key(index).unwrap_or_default()) {
            (Zone::Outside, _) if is_secret(outline, index) || index == ROOT && all_secret => Zone::Secret,
            (Zone::Outside, _) if !parses && any_secret && member.anchor.is_some() => Zone::Hidden,
            (Zone::Outside, _) => Zone::Outside,
            (Zone::Secrets, _) => Zone::Secret,
            (Zone::Secret, "items") => Zone::Secrets,
            (Zone::Secret, "metadata") => Zone::Metadata,
            (Zone::Secret, "apiVersion" | "kind" | "type" | "immutable") => Zone::Harmless,
            (Zone::Metadata, "labels" | "annotations" | "finalizers") => Zone::Tags,
            (
                Zone::Metadata,
                "name" | "generateName" | "namespace" | "uid" | "resourceVersion" | "creationTimestamp",
            ) => Zone::Harmless,
            (Zone::Metadata, "ownerReferences" | "managedFields") if parses => Zone::Outside,
            (Zone::Tags, _) => Zone::Harmless,
            _ => Zone::Hidden,
        });
    }
    zones
}

/// A reference to a Secret has its `kind` too, but none of its other fields.
fn is_secret(outline: &Outline, member: usize) -> bool {
    let children = || outline.members[member].children.iter().copied();
    let has = |name| children().any(|child| outline.key(child).is_some_and(|key| resembles(key, &[name])));
    let mut kinds =
        children().filter(|&child| outline.key(child).is_some_and(|key| resembles(key, &["kind"]))).peekable();
    if kinds.peek().is_none() {
        return member == ROOT && (has("stringData") || has("data") && has("type"));
    }
    kinds.any(|kind| outline.value(kind).is_some_and(is_secret_kind))
        && (member == ROOT || has("data") || has("stringData") || has("metadata") || has("apiVersion") && has("items"))
}

fn misplaced_kind(outline: &Outline, member: usize) -> bool {
    let parent = outline.members[member].parent;
    let is_reference = outline.child(parent, "name").is_some() && outline.key(parent) != Some("metadata");
    outline.key(member) == Some("kind")
        && outline.value(member).is_some_and(is_secret_kind)
        && !is_reference
        && !is_secret(outline, parent)
}

fn is_secret_kind(kind: &str) -> bool {
    resembles(kind, &["Secret", "SecretList"])
}

fn resembles(written: &str, names: &[&str]) -> bool {
    kindex_graph::closest(written, names.iter().copied()).is_some()
}

fn names_secret(text: &str) -> bool {
    NAMES_SECRET.is_match(text.as_bytes())
}

/// Tools keep a copy of the whole object in an annotation.
fn holds_manifest(outline: &Outline, member: usize) -> bool {
    let value = outline.members[member].value.clone().map_or("", |value| &outline.text[value]);
    let open_quote = value.starts_with(['"', '\'']) && value.contains('\n');
    open_quote
        || value.contains('{') && value.contains(':')
        || outline.key(member).is_some_and(|key| key.contains("last-applied"))
}

fn blank_tree(node: &Node, in_secret_list: bool, edits: &mut Vec<Edit>) {
    let kind = node.text("kind");
    if kind == Some("Secret") || in_secret_list {
        let annotations = node.get("metadata").and_then(|metadata| metadata.get("annotations"));
        let copies =
            annotations.map_or(&[][..], Node::entries).iter().filter(|entry| entry.key.contains("last-applied"));
        let maps = ["data", "stringData"].into_iter().filter_map(|key| node.get(key));
        for value in maps.flat_map(Node::entries).chain(copies).map(|entry| &entry.node) {
            blank_scalars(value, edits);
        }
    }
    node.items().iter().for_each(|item| blank_tree(item, in_secret_list, edits));
    for entry in node.entries() {
        blank_tree(&entry.node, kind == Some("SecretList") && entry.key == "items", edits);
    }
}

fn blank_scalars(node: &Node, edits: &mut Vec<Edit>) {
    if node.is_map() || node.is_list() {
        let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.node));
        children.for_each(|child| blank_scalars(child, edits));
    } else if !node.span.is_empty() {
        edits.push(Edit::new(node.span.range(), BLANK));
    }
}

/// Puts edits in order, and makes one of those that overlap or that are the lines of one value.
fn joined(mut edits: Vec<Edit>, text: &str) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| {
        let gap = text.get(earlier.span.end as usize..later.span.start as usize);
        let joins = gap.is_none_or(|gap| gap.trim_ascii().is_empty() && later.text == earlier.text);
        if joins {
            earlier.span.end = earlier.span.end.max(later.span.end);
        }
        joins
    });
    edits.retain(|edit| text[edit.span.range()] != edit.text);
    edits
}
