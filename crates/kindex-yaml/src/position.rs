//! Lines and columns. Spans are bytes until they reach a person.

use serde::{Deserialize, Serialize};

/// Both start at 1. A column counts characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn of(text: &str, offset: usize) -> Self {
        Self::START.after(&text[..text.floor_char_boundary(offset)])
    }

    /// Where `text` ends when it starts here.
    pub fn after(self, text: &str) -> Self {
        let width = |line: &str| line.trim_start_matches('\u{feff}').chars().count() as u32;
        match memchr::memrchr(b'\n', text.as_bytes()) {
            Some(last) => {
                let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32;
                Self { line: self.line + lines, column: 1 + width(&text[last + 1..]) }
            }
            None => Self { line: self.line, column: self.column + width(text) },
        }
    }

    /// This position in the whole input, when its own text starts at `origin`.
    pub fn from_origin(self, origin: Self) -> Self {
        let column = if self.line == 1 { self.column + origin.column - 1 } else { self.column };
        Self { line: self.line + origin.line - 1, column }
    }
}
