//! One document's text into a tree.

mod breaks;
mod build;
mod cause;
mod cursor;
mod lenient;
mod offsets;
mod scalars;
mod strict;

use std::borrow::Cow;

use crate::{Node, Source, Span};
use build::{Failure, build};
pub use cause::stray_text;

/// Collections may nest this deep, so that code which recurses over a tree fits a wasm stack.
pub const MAX_DEPTH: usize = 200;

/// Its spans count from the start of the source's text.
#[derive(Debug, Default)]
pub struct Document<'s> {
    /// Null in an empty document.
    pub root: Node<'s>,
    pub notes: Vec<Note>,
}

/// Text that kubectl accepts but does not send as it is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Note {
    RepeatedKey {
        key: String,
        earlier: Span,
        later: Span,
    },
    /// A key such as `on` or `0x1F`, and the boolean or number that is sent in its place.
    ConvertedKey {
        span: Span,
        sent: String,
    },
    Ignored(Span),
    /// The first line that ends in a carriage return alone. A `---` after one starts no new document.
    BareReturn(Span),
    /// The first U+FFFD, which `decode` leaves for a byte of another encoding.
    Undecoded(Span),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// One sentence that names the cause. It never quotes the text, which may be a Secret's.
    pub message: String,
    pub span: Span,
}

impl SyntaxError {
    fn new(message: impl Into<String>, span: Span) -> Self {
        Self { message: message.into(), span }
    }
}

/// Each repair parses the document again, so the work is bounded: this many bytes in all.
const MAX_REREAD: usize = 256 << 20;

pub fn read(source: Source<'_>) -> Result<Document<'_>, SyntaxError> {
    if u32::try_from(source.text.len()).is_err() {
        return Err(SyntaxError::new("This document is larger than the limit of 4 GB.", Span::default()));
    }
    let start = body_start(source.text)?;
    let mut document = if !source.json && breaks::are_in(source.text) {
        breaks::read(source.text, start)
    } else {
        read_body(source, start)
    }?;
    document.notes.extend(first_undecoded(source.text).map(Note::Undecoded));
    Ok(document)
}

fn first_undecoded(text: &str) -> Option<Span> {
    const REPLACEMENT: &[u8] = "\u{fffd}".as_bytes();
    let bytes = text.as_bytes();
    let at = memchr::memchr_iter(REPLACEMENT[0], bytes).find(|&at| bytes[at..].starts_with(REPLACEMENT))?;
    Some(Span::new(at, at + REPLACEMENT.len()))
}

fn read_body(source: Source<'_>, start: usize) -> Result<Document<'_>, SyntaxError> {
    let mut parsed = Cow::Borrowed(source.text);
    if has_unusual_bytes(source.text) {
        if !source.json {
            refuse_control_characters(source.text)?;
        }
        // Inside a document kubectl takes a byte order mark for any other character, and the parser does not.
        if source.text[start..].contains('\u{feff}') {
            parsed = source.text.replace('\u{feff}', "\u{fffd}").into();
        }
    }
    let mut budget = MAX_REREAD;
    loop {
        let fault = match build(source, &parsed, start) {
            Ok(document) => return Ok(document),
            Err(Failure::Refused(error)) => return Err(error),
            Err(Failure::Parser(fault)) => fault,
        };
        budget = budget.saturating_sub(source.text.len());
        match lenient::repair(&parsed, &fault, source.json).filter(|_| budget > 0) {
            Some(repaired) => parsed = Cow::Owned(repaired),
            None => return Err(cause::explain(source.text, &fault)),
        }
    }
}

const BARE_RETURNS: &str = "Lines here end in a bare carriage return, so kubectl takes them all for this `---` line; save the file with LF or CRLF.";

/// Where the content starts: after the `---` line, and after a byte order mark left by joining files.
fn body_start(text: &str) -> Result<usize, SyntaxError> {
    let mut body = text.trim_start_matches('\u{feff}');
    if let Some(after) = body.strip_prefix("---") {
        let (line, rest) = after.split_once('\n').unwrap_or((after, ""));
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            let start = text.len() - body.len();
            let (message, rest) = match line.trim_end().split_once('\r') {
                Some((first, _)) => (BARE_RETURNS, first),
                None => (
                    "A line that starts with `---` separates documents, and may hold nothing else but a comment.",
                    line,
                ),
            };
            return Err(SyntaxError::new(message, Span::new(start, start + 3 + rest.trim_end().len())));
        }
        body = rest.trim_start_matches('\u{feff}');
    }
    Ok(text.len() - body.len())
}

fn has_unusual_bytes(text: &str) -> bool {
    let suspect =
        |byte: u8| (byte < 0x20 && !matches!(byte, b'\t' | b'\n' | b'\r')) || matches!(byte, 0x7f | 0xc2 | 0xef);
    // Without an early exit, this loop is vectorised.
    text.bytes().fold(false, |any, byte| any | suspect(byte))
}

fn refuse_control_characters(text: &str) -> Result<(), SyntaxError> {
    let refused = |c: char| {
        (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.char_indices().find(|&(_, c)| refused(c)).map_or(Ok(()), |(at, c)| {
        let message = format!("YAML does not allow the invisible control character U+{:04X}.", c as u32);
        Err(SyntaxError::new(message, Span::new(at, at + c.len_utf8())))
    })
}
