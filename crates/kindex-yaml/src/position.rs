//! Lines and columns. Spans are bytes until they reach a person.

use std::cell::OnceCell;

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

/// For many positions in one text. Each is counted from a mark near it, however long the text or its lines are.
pub struct Positions<'t> {
    text: &'t str,
    /// One for each `STRIDE` bytes.
    marks: OnceCell<Vec<Position>>,
}

const STRIDE: usize = 1024;

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, marks: OnceCell::new() }
    }

    pub fn of(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let between = |start, end| &self.text[self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)];
        let Some(mark) = (offset / STRIDE).checked_sub(1) else { return Position::of(self.text, offset) };
        let marks = self.marks.get_or_init(|| {
            let marks = (0..self.text.len() / STRIDE).scan(Position::START, |at, mark| {
                *at = at.after(between(mark * STRIDE, (mark + 1) * STRIDE));
                Some(*at)
            });
            marks.collect()
        });
        marks[mark].after(between((mark + 1) * STRIDE, offset))
    }
}
