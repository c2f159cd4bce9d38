//! The parser counts characters; spans count bytes.

pub(super) struct Offsets<'a> {
    text: &'a str,
    start: usize,
    ascii: bool,
    /// The last conversion, since the next is near it.
    character: usize,
    byte: usize,
}

impl<'a> Offsets<'a> {
    /// For a parser that reads `text` from the byte `start`.
    pub fn new(text: &'a str, start: usize) -> Self {
        Self { text, start, ascii: text.is_ascii(), character: 0, byte: start }
    }

    pub fn byte(&mut self, character: usize) -> usize {
        if self.ascii {
            return (self.start + character).min(self.text.len());
        }
        let (before, after) = self.text.split_at(self.byte);
        for c in after.chars().take(character.saturating_sub(self.character)) {
            (self.byte, self.character) = (self.byte + c.len_utf8(), self.character + 1);
        }
        for c in before.chars().rev().take(self.character.saturating_sub(character)) {
            (self.byte, self.character) = (self.byte - c.len_utf8(), self.character - 1);
        }
        self.byte
    }
}
