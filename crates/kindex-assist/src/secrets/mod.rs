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
    /// A document that may be a piece of a Secret, cut off by a line that starts with `---`.
    Stray,
    /// Text beside a Secret that is in none of the tree's keys and values.
    Unread,
    /// A Secret's key that may hold a value, as in `{password:hunter2}` or below a `|` with nothing indented.
    OddKey,
}

/// The edits that blank every Secret in an input, or else the first obstacle of each document that has one.
pub fn blank_secrets(input: &str) -> Result<Vec<Edit>, Vec<Obstacle>> {
    let (mut edits, mut obstacles) = (Vec::new(), Vec::new());
    // What matters only in an input that holds a Secret, since a line that starts with `---` may have cut it in two.
    let (mut holds_secret, mut strays, mut comments) = (false, Vec::new(), Vec::new());
    for source in kindex_yaml::split(input) {
        let document = kindex_yaml::read(source).ok();
        let outcome = match &document {
            Some(document) => blank_document(source.text, document),
            None => refuse(marks::in_document(source.text), Cause::InBrokenText).map(|()| None),
        };
        let shifted = |edit: Edit| edit.shifted(source.offset);
        match (outcome, document.as_ref().map(|document| &document.root)) {
            (Err(obstacle), _) => obstacles.push(Obstacle { at: source.offset + obstacle.at, ..obstacle }),
            (Ok(Some(blanks)), _) => {
                edits.extend(blanks.into_iter().map(shifted));
                holds_secret = true;
            }
            (Ok(None), Some(root))
                if root.is_null()
                    && let Ok(blanks) = Blanks::of_comments(source.text) =>
            {
                comments.extend(blanks.into_iter().map(shifted));
            }
            (Ok(None), root) => strays.extend(stray(source, root)),
        }
    }
    // A piece of a Secret that has an obstacle already would only repeat it.
    if holds_secret && obstacles.is_empty() {
        obstacles = strays;
        edits.append(&mut comments);
        edits.sort_by_key(|edit| edit.span);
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

/// An obstacle unless the document is plainly an object of its own. `root` is `None` when it does not parse.
fn stray(source: Source, root: Option<&Node>) -> Option<Obstacle> {
    let is_blank = |line: &str| line.trim().is_empty() || line.starts_with('#');
    let is_separator = |line: &str| line.strip_prefix("---").is_some_and(|rest| is_blank(rest.trim_start()));
    let lines = source.text.split_inclusive('\n');
    let at: usize = lines.take_while(|line| is_blank(line) || is_separator(line)).map(str::len).sum();
    let first = source.text[at..].lines().next()?;
    let is_object = match root {
        Some(root) => root.text("kind").is_some() && (source.json || !first.starts_with([' ', '\t'])),
        None => first.starts_with("apiVersion:") || first.starts_with("kind:"),
    };
    (!is_object).then_some(Obstacle { at: source.offset + at, cause: Cause::Stray })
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
            Self::Stray => f.write_str(
                "This may be a piece of a Secret in this text, since any line that starts with `---` ends a document.",
            ),
            Self::Unread => f.write_str(
                "This is beside a Secret but is not read: its key is repeated later, or the document has ended.",
            ),
            Self::OddKey => f.write_str(
                "This key of a Secret may hold a value; write `key: value`, and indent what is below a `|`.",
            ),
        }
    }
}

#[cfg(test)]
mod tests;
