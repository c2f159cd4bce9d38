//! Makes a text fit to hand to somebody else: without its Secrets' values, or not at all.
//!
//! Only a tree tells a value from the rest. So a Secret that parses is blanked, and signs of one anywhere else stop the
//! text from being shared.

mod blank;
mod marks;

use kindex_yaml::{Document, Node, Note, Source, Span};

use crate::fix::Edit;
use blank::Blanks;
pub use marks::Mark;

/// Why a text cannot be shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Obstacle {
    /// The byte of the input.
    pub at: usize,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    InBrokenText(Mark),
    InKindlessDocument(Mark),
    InString(Mark),
    /// In a comment, or under a key that is repeated later.
    OutsideTree(Mark),
    /// A document after a Secret that may be the rest of it, cut off by a line that starts with `---`.
    Continuation,
    /// Text beside a Secret that is in none of the tree's keys and values.
    Unread,
    /// A Secret's key that may hold a value, as in `{password:hunter2}`.
    OddKey,
}

/// The edits that blank every Secret in an input, or else the first obstacle of each document that has one.
pub fn blank_secrets(input: &str) -> Result<Vec<Edit>, Vec<Obstacle>> {
    let (mut edits, mut obstacles) = (Vec::new(), Vec::new());
    // That of the last document, if it held a Secret.
    let mut secret_indent = None;
    for source in kindex_yaml::split(input) {
        let document = kindex_yaml::read(source).ok();
        let outcome = match &document {
            Some(document) => blank_document(source.text, document),
            None => refuse(marks::in_document(source.text), Cause::InBrokenText).map(|()| None),
        };
        let root = document.as_ref().map(|document| &document.root);
        let continuation = secret_indent.and_then(|indent| continuation(source, root, indent));
        match (outcome, continuation) {
            (Err(obstacle), _) | (Ok(None), Some(obstacle)) => {
                obstacles.push(Obstacle { at: source.offset + obstacle.at, ..obstacle });
                secret_indent = None;
            }
            (Ok(Some(blanks)), _) => {
                edits.extend(blanks.into_iter().map(|edit| edit.shifted(source.offset)));
                secret_indent = root.map(|root| column(source.text, root.span.start as usize));
            }
            (Ok(None), None) => secret_indent = secret_indent.filter(|_| root.is_some_and(Node::is_null)),
        }
    }
    if obstacles.is_empty() { Ok(edits) } else { Err(obstacles) }
}

/// `None` when it holds no Secret.
fn blank_document(text: &str, Document { root, notes }: &Document) -> Result<Option<Vec<Edit>>, Obstacle> {
    // Indented too little, the `kind` of a reference takes the place of its object's.
    let repeats_kind = notes.iter().any(|note| matches!(note, Note::RepeatedKey { key, .. } if key == "kind"));
    if repeats_kind && marks::in_document(text).is_none() {
        return Ok(None);
    }
    let blanks = Blanks::of(text, root)?;
    if root.text("kind").is_none() && !root.is_null() {
        refuse(marks::in_document(&without(text, &blanks.secrets)), Cause::InKindlessDocument)?;
    }
    for (span, string) in blanks.kept_strings() {
        // Escapes and indentation make a string differ from how it is written.
        let at = span.start as usize + marks::in_string(&text[span.range()]).map_or(0, |(at, _)| at);
        refuse(marks::in_string(string).map(|(_, mark)| (at, mark)), Cause::InString)?;
    }
    let rest = without(text, &blanks.tokens);
    if blanks.secrets.is_empty() {
        return refuse(marks::in_string(&rest), Cause::OutsideTree).map(|()| None);
    }
    blanks.with_rest(&rest).map(Some)
}

fn refuse(mark: Option<(usize, Mark)>, cause: fn(Mark) -> Cause) -> Result<(), Obstacle> {
    mark.map_or(Ok(()), |(at, mark)| Err(Obstacle { at, cause: cause(mark) }))
}

/// After a Secret, a document must plainly be an object of its own. `root` is `None` when it does not parse.
fn continuation(source: Source, root: Option<&Node>, secret_indent: usize) -> Option<Obstacle> {
    let is_blank = |line: &str| line.trim().is_empty() || line.starts_with('#');
    let is_separator = |line: &str| line.strip_prefix("---").is_some_and(|rest| is_blank(rest.trim_start()));
    let lines = source.text.split_inclusive('\n');
    let at: usize = lines.take_while(|line| is_blank(line) || is_separator(line)).map(str::len).sum();
    let first = source.text[at..].lines().next()?;
    let indent = first.len() - first.trim_start().len();
    let is_object = match root {
        Some(root) => root.text("kind").is_some(),
        None => ["apiVersion:", "kind:"].iter().any(|key| first.trim_start().starts_with(key)),
    };
    let is_inside = indent > secret_indent && !source.json;
    (!is_object || is_inside).then_some(Obstacle { at: at + indent, cause: Cause::Continuation })
}

fn column(text: &str, at: usize) -> usize {
    at - text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The text with spaces in place of the spans, so that all else keeps its offset.
fn without(text: &str, spans: &[Span]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    spans.iter().for_each(|span| bytes[span.range()].fill(b' '));
    String::from_utf8_lossy(&bytes).into_owned()
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::InBrokenText(mark) => write!(f, "{mark} is in a document that does not parse."),
            Self::InKindlessDocument(mark) => write!(f, "{mark} is in a document that has no `kind`."),
            Self::InString(mark) => write!(f, "{mark} is inside a string."),
            Self::OutsideTree(mark) => write!(f, "{mark} is in a comment, or under a key that is repeated later."),
            Self::Continuation => f.write_str(
                "This may be the rest of the Secret above it, since any line that starts with `---` ends a document.",
            ),
            Self::Unread => f.write_str(
                "This is beside a Secret but is not read: its key is repeated later, or the document has ended.",
            ),
            Self::OddKey => f.write_str("This key of a Secret may hold a value; write it as `key: value`."),
        }
    }
}

#[cfg(test)]
mod tests;
