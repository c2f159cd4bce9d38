//! One document's text into a tree.

use crate::{Node, Source, Span};

/// Collections may nest this deep, so that code which recurses over a tree fits a wasm stack.
pub const MAX_DEPTH: usize = 200;

/// Its spans count from the start of the source's text.
#[derive(Debug, Default)]
pub struct Document<'s> {
    /// Null in an empty document.
    pub root: Node<'s>,
    pub notes: Vec<Note>,
}

/// Text that kubectl accepts but does not send.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Note {
    RepeatedKey { key: String, earlier: Span, later: Span },
    Ignored(Span),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// One sentence that names the cause. It never quotes the text, which may be a Secret's.
    pub message: String,
    pub span: Span,
}

pub fn read(_source: Source<'_>) -> Result<Document<'_>, SyntaxError> {
    Ok(Document::default())
}
