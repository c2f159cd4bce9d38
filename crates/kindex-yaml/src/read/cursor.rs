//! The text as the parser's input. The parser's own input for strings makes it reallocate every unquoted scalar.

use saphyr_parser::input::{Input, is_blank_or_breakz, is_flow};

/// The parser reserves this much after a scalar's first character, and has allocated 32 bytes by then.
const LOOKAHEAD: usize = 28;

pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// A coming byte, to compare with ASCII characters.
    #[inline]
    fn byte(&self, ahead: usize) -> char {
        self.text.as_bytes().get(self.at + ahead).map_or('\0', |&byte| byte.into())
    }

    /// The character that starts at this byte, or NUL at the end, and its length.
    #[inline]
    fn character(&self, at: usize) -> (char, usize) {
        match self.text.as_bytes().get(at) {
            Some(&byte) if byte.is_ascii() => (byte.into(), 1),
            _ => self.wide_character(at),
        }
    }

    #[cold]
    fn wide_character(&self, at: usize) -> (char, usize) {
        self.text[at..].chars().next().map_or(('\0', 0), |c| (c, c.len_utf8()))
    }
}

impl Input for Cursor<'_> {
    fn lookahead(&mut self, _: usize) {}

    fn buflen(&self) -> usize {
        LOOKAHEAD
    }

    fn bufmaxlen(&self) -> usize {
        LOOKAHEAD
    }

    fn raw_read_ch(&mut self) -> char {
        let next = self.peek();
        self.skip();
        next
    }

    fn raw_read_non_breakz_ch(&mut self) -> Option<char> {
        (!self.next_is_breakz()).then(|| self.raw_read_ch())
    }

    #[inline]
    fn skip(&mut self) {
        self.at += self.character(self.at).1;
    }

    fn skip_n(&mut self, count: usize) {
        (0..count).for_each(|_| self.skip());
    }

    #[inline]
    fn peek(&self) -> char {
        self.character(self.at).0
    }

    #[inline]
    fn peek_nth(&self, count: usize) -> char {
        self.character((0..count).fold(self.at, |at, _| at + self.character(at).1)).0
    }

    fn peek_opt(&self) -> Option<char> {
        (self.at < self.text.len()).then(|| self.peek())
    }

    // The parser asks these two of every character. They are the trait's own, without the decoding.

    #[inline(always)]
    fn next_is_blank_or_breakz(&self) -> bool {
        is_blank_or_breakz(self.byte(0))
    }

    #[inline(always)]
    fn next_can_be_plain_scalar(&self, in_flow: bool) -> bool {
        match self.byte(0) {
            ':' => !(is_blank_or_breakz(self.byte(1)) || in_flow && is_flow(self.byte(1))),
            '\u{ef}' => self.peek() != '\u{feff}',
            next => !(in_flow && is_flow(next)),
        }
    }
}
