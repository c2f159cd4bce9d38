//! A forgiving reading of one document: its keys, items and scalars, nested by indentation and brackets.

use std::ops::Range;

pub(super) const ROOT: usize = 0;

pub(super) struct Outline<'s> {
    pub text: &'s str,
    /// In the order of the text, so a parent comes before its children.
    pub members: Vec<Member>,
    /// The block members that later lines may belong to.
    open: Vec<usize>,
}

/// An entry of a map, an item of a list, or the document itself.
#[derive(Default)]
pub(super) struct Member {
    pub parent: usize,
    pub children: Vec<usize>,
    pub start: usize,
    pub key: Option<Range<usize>>,
    /// A key without a colon: half typed, or really a value.
    pub bare: bool,
    /// A scalar, with its quotes and all its lines.
    pub value: Option<Range<usize>>,
    pub in_brackets: bool,
    pub column: usize,
}

impl<'s> Outline<'s> {
    pub fn new(text: &'s str) -> Self {
        let mut outline = Self { text, members: vec![Member::default()], open: Vec::new() };
        let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
        while at < text.len() {
            at = outline.line(at);
        }
        outline
    }

    pub fn key(&self, member: usize) -> Option<&'s str> {
        self.members[member].key.clone().map(|key| self.word(key))
    }

    pub fn child(&self, member: usize, key: &str) -> Option<usize> {
        self.members[member].children.iter().copied().rfind(|&child| self.key(child) == Some(key))
    }

    /// The first line of a scalar, without quotes.
    pub fn value(&self, member: usize) -> Option<&'s str> {
        self.members[member].value.clone().map(|value| self.word(value))
    }

    pub fn child_value(&self, member: usize, key: &str) -> Option<&'s str> {
        self.value(self.child(member, key)?)
    }

    /// From the root down to the member.
    pub fn lineage(&self, member: usize) -> Vec<usize> {
        let parent = |&member: &usize| (member != ROOT).then(|| self.members[member].parent);
        let mut lineage: Vec<_> = std::iter::successors(Some(member), parent).collect();
        lineage.reverse();
        lineage
    }

    fn word(&self, range: Range<usize>) -> &'s str {
        let line = self.text[range].lines().next().unwrap_or_default();
        line.split(" #").next().unwrap_or(line).trim().trim_matches(['"', '\''])
    }

    /// Reads the line that starts here, and says where the next one does.
    fn line(&mut self, start: usize) -> usize {
        let mut at = self.skip_blanks(if self.text[start..].starts_with("---") { start + 3 } else { start });
        if let Some(&last) = self.open.last()
            && at - start > self.members[last].column
            && self.members[last].value.is_some()
        {
            let end = self.trimmed_line_end(at);
            self.members[last].value.iter_mut().filter(|_| end > at).for_each(|value| value.end = end);
            return self.next_line(at);
        }

        let mut item = None;
        while self.byte(at) == b'-' && self.byte(at + 1).is_ascii_whitespace() {
            item = Some(self.open_member(at, at - start, None));
            at = self.skip_blanks(at + 1);
        }
        let first = self.skip_anchor(at);
        if !matches!(self.byte(first), b'{' | b'[' | b'#' | b'\r' | b'\n') {
            let key = self.scalar(first, false, true);
            let colon = self.skip_blanks(key.end);
            if self.byte(colon) == b':' {
                let member = self.open_member(at, at - start, Some(key));
                return self.rest_of_line(member, colon + 1);
            }
            if item.is_none() {
                let word = first..self.scalar(first, false, false).end;
                let member = self.open_member(at, at - start, Some(word.clone()));
                self.members[member].bare = true;
                return self.rest_of_line(member, word.end);
            }
        }
        self.rest_of_line(item.or(self.open.last().copied()).unwrap_or(ROOT), at)
    }

    fn rest_of_line(&mut self, member: usize, at: usize) -> usize {
        let mut at = self.skip_anchor(at);
        while !matches!(self.byte(at), b'\r' | b'\n') {
            if self.byte(at) == b'#' {
                break;
            }
            if matches!(self.byte(at), b'{' | b'[') {
                at = self.brackets(member, at);
                if self.text[..at].ends_with('\n') {
                    return at;
                }
            } else {
                at = self.add_value(member, self.scalar(at, false, false));
            }
            at = self.skip_blanks(at);
        }
        self.next_line(at)
    }

    /// Reads to the closing bracket, or to the start of the first line that cannot be inside.
    fn brackets(&mut self, owner: usize, mut at: usize) -> usize {
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut current = Some(owner);
        while at < self.text.len() {
            let (holder, is_list) = open.last().copied().unwrap_or((owner, false));
            let byte = self.byte(at);
            match byte {
                b'\n' => {
                    let next = self.skip_blanks(at + 1);
                    let shallow = owner != ROOT && next - at - 1 <= self.members[owner].column;
                    if shallow && !b"]}#\r\n".contains(&self.byte(next)) {
                        return at + 1;
                    }
                }
                b' ' | b'\t' | b'\r' | b':' => {}
                b'#' => at = self.trimmed_line_end(at) - 1,
                b',' => current = None,
                b'{' | b'[' => {
                    let member = current.take().unwrap_or_else(|| self.add_member(holder, at, None, true));
                    open.push((member, byte == b'['));
                }
                b'}' | b']' if open.len() == 1 => return at + 1,
                b'}' | b']' => (_, current) = (open.pop(), None),
                b'&' if current.is_some() => at = self.skip_anchor(at) - 1,
                _ => {
                    let scalar = self.scalar(at, true, true);
                    let is_key = self.byte(self.skip_blanks(scalar.end)) == b':';
                    let end = scalar.end;
                    match current {
                        Some(member) if !is_key => _ = self.add_value(member, scalar),
                        _ if is_list && !is_key => {
                            let item = *current.insert(self.add_member(holder, at, None, true));
                            self.add_value(item, scalar);
                        }
                        _ => {
                            let parent = if is_list { self.add_member(holder, at, None, true) } else { holder };
                            let member = *current.insert(self.add_member(parent, at, Some(scalar), true));
                            self.members[member].bare = !is_key;
                        }
                    }
                    at = end - 1;
                }
            }
            at += 1;
        }
        at
    }

    /// One scalar on one line. It is empty only before a colon.
    fn scalar(&self, start: usize, in_brackets: bool, as_key: bool) -> Range<usize> {
        let quote = Some(self.byte(start)).filter(|byte| matches!(byte, b'"' | b'\''));
        let mut at = start + usize::from(quote.is_some());
        while !matches!(self.byte(at), b'\r' | b'\n') {
            let (byte, next) = (self.byte(at), self.byte(at + 1));
            let ends_plain = match byte {
                b':' => as_key && (next.is_ascii_whitespace() || in_brackets && b",[]{}".contains(&next)),
                b' ' | b'\t' => next == b'#',
                b',' | b'[' | b']' | b'{' | b'}' => in_brackets,
                _ => false,
            };
            match quote {
                Some(b'"') if byte == b'\\' && matches!(next, b'"' | b'\\') => at += 1,
                Some(b'\'') if byte == b'\'' && next == b'\'' => at += 1,
                Some(quote) if byte == quote => return start..at + 1,
                None if ends_plain => break,
                _ => {}
            }
            at += 1;
        }
        start..start + self.text[start..at].trim_ascii_end().len().max(usize::from(at > start))
    }

    fn open_member(&mut self, start: usize, column: usize, key: Option<Range<usize>>) -> usize {
        while let Some(last) = self.open.last().map(|&last| &self.members[last]) {
            // A list may stand at its key's own indentation.
            let own_list = last.column == column && key.is_none() && last.key.is_some() && last.value.is_none();
            if last.column < column || own_list && !last.bare {
                break;
            }
            self.open.pop();
        }
        let member = self.add_member(self.open.last().copied().unwrap_or(ROOT), start, key, false);
        self.members[member].column = column;
        self.open.push(member);
        member
    }

    fn add_member(&mut self, parent: usize, start: usize, key: Option<Range<usize>>, in_brackets: bool) -> usize {
        let member = self.members.len();
        self.members[parent].children.push(member);
        self.members.push(Member { parent, start, key, in_brackets, ..Member::default() });
        member
    }

    fn add_value(&mut self, member: usize, scalar: Range<usize>) -> usize {
        self.members[member].value.get_or_insert(scalar.clone()).end = scalar.end;
        scalar.end
    }

    /// Past blanks, and past an anchor among them.
    fn skip_anchor(&self, at: usize) -> usize {
        let at = self.skip_blanks(at);
        let ends = |at: &usize| self.byte(*at).is_ascii_whitespace() || b",]}".contains(&self.byte(*at));
        if self.byte(at) == b'&' { self.skip_blanks((at..).find(ends).unwrap_or(at)) } else { at }
    }

    /// The end of the text reads as a line break.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn skip_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t', '\u{a0}']).len()
    }

    fn trimmed_line_end(&self, at: usize) -> usize {
        at + self.text[at..self.next_line(at)].trim_ascii_end().len()
    }

    /// A carriage return alone also breaks a line.
    fn next_line(&self, at: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[at..]).map_or(self.text.len(), |end| at + end + 1)
    }
}
