//! Edits that add, remove or move a whole member of a map or a list.

use std::ops::Range;

use kindex_validate::Path;
use kindex_yaml::{Node, Style};

use super::{Edit, Layout, Target};

/// An entry on its way into a map.
struct Piece<'a> {
    /// The maps to make around it, outermost first.
    parents: &'a [&'a str],
    /// Its lines, as they would be written in the first column.
    lines: Vec<&'a str>,
    /// The same on one line, fit to stand in brackets. `None` when that would lose a comment.
    inline: Option<String>,
}

impl Layout<'_> {
    pub fn add(&self, target: &Target, yaml: &str) -> Option<Edit> {
        let keys = target.absent_keys()?;
        let Some((key, parents)) = keys.split_last() else {
            // The key is there, with nothing in it.
            return self.replace(target, yaml).filter(|_| !yaml.is_empty());
        };
        let line = format!("{}: {yaml}", self.key(key));
        let start = target.node.span.start as usize;
        if *key == "apiVersion" && parents.is_empty() && target.node.is_map() && target.node.style == Style::Block {
            return Some(Edit::new(start..start, line + &self.new_line(self.column(start))));
        }
        let brackets = Node { style: Style::Flow, ..Node::default() };
        let inline = Some(format!("{}: {}", self.key(key), self.value(yaml, &brackets)?));
        self.insert(target, &Piece { parents, lines: vec![&line], inline })
    }

    pub fn remove(&self, target: &Target) -> Option<Edit> {
        Some(self.cut(target.holder()?, self.extent(target)?))
    }

    pub fn relocate(&self, target: &Target, destination: &Path) -> Option<Vec<Edit>> {
        let (holder, entry, mut extent) = (target.holder()?, target.entry?, self.extent(target)?);
        let home = Target::follow(target.root, &destination.0);
        let parents = home.absent_keys()?;
        let taken = parents.is_empty() && home.node.get(&entry.key).is_some();
        let into_itself = home.entry.is_some_and(|home| extent.contains(&(home.key_span.start as usize)));
        if taken || into_itself {
            return None;
        }

        let column = self.column(extent.start);
        let in_brackets = holder.style == Style::Flow;
        if !in_brackets {
            extent.start = self.start_of_comments_above(extent.start);
        }
        let written = &self.text[extent.clone()];
        let value = match &self.text[entry.node.span.range()] {
            value if in_brackets && !value.contains('\n') => Some(value.to_string()),
            _ => (!written.contains('#')).then(|| entry.node.to_json().to_string()),
        };
        let inline = value.map(|value| format!("{}: {value}", self.key(&entry.key)));
        let mut lines: Vec<_> = if in_brackets { inline.as_ref()? } else { written }.lines().collect();
        lines.iter_mut().skip(1).for_each(|line| *line = outdent(line, column));
        let piece = Piece { parents: &parents, lines, inline: inline.clone() };

        if std::ptr::eq(home.node, holder) {
            let text = if in_brackets { self.in_brackets(&piece)? } else { self.in_block(&piece, column) };
            return Some(vec![Edit::new(extent, text)]);
        }
        Some(vec![self.cut(holder, extent), self.insert(&home, &piece)?])
    }

    /// A member's text, from its key or dash. In a block it runs to the end of its last line.
    fn extent(&self, target: &Target) -> Option<Range<usize>> {
        let holder = target.holder()?;
        let first = target.entry.map_or(target.node.span, |entry| entry.key_span);
        if !holder.span.contains(first) {
            return None;
        }
        let (start, end) = (first.start as usize, self.previous_end(target.node.span.end.max(first.end) as usize));
        if holder.style == Style::Flow {
            // An alias has its anchor's span, so its own end is not known.
            return (target.node.span.start >= first.start).then_some(start..end);
        }
        let start = if target.entry.is_some() { start } else { self.after_indicator(target)? - 1 };
        Some(start..self.line_end(end))
    }

    fn start_of_comments_above(&self, mut start: usize) -> usize {
        while self.starts_line(start) && self.line_start(start) > 0 {
            let above = self.line_start(self.line_start(start) - 1);
            if !self.text[above..].strip_prefix(self.lead(start)).is_some_and(|line| line.starts_with('#')) {
                break;
            }
            start = above + self.lead(start).len();
        }
        start
    }

    fn cut(&self, holder: &Node, Range { start, end }: Range<usize>) -> Edit {
        let (before, after) = (self.previous_end(start), self.next_start(end));
        let follows = |mark: char| self.text[..before].ends_with(mark) && !self.lead(before).contains('#');
        if holder.style == Style::Flow {
            return match self.text[after..].starts_with(',') {
                true => Edit::new(start..self.next_start(after + 1), ""),
                false => Edit::new(if follows(',') { before - 1 } else { start }..end, ""),
            };
        }
        if start <= holder.span.start as usize && end >= self.previous_end(holder.span.end as usize) {
            // With nothing left it would turn into null.
            let empty = if holder.is_map() { "{}" } else { "[]" };
            return match follows(':') {
                true => Edit::new(before..end, format!(" {empty}")),
                false => Edit::new(start..end, format!("{}{empty}", if holder.is_map() { "" } else { " " })),
            };
        }
        match self.text[..self.line_start(start)].strip_suffix(self.newline).filter(|_| self.starts_line(start)) {
            Some(above) => Edit::new(above.len()..end, ""),
            None => Edit::new(start..after, ""),
        }
    }

    fn insert(&self, home: &Target, piece: &Piece) -> Option<Edit> {
        let (start, end) = (home.node.span.start as usize, home.node.span.end as usize);
        let below = |at: usize, column: usize| {
            let at = self.line_end(at);
            Edit::new(at..at, self.new_line(column) + &self.in_block(piece, column))
        };
        if home.node.is_map() && home.node.style == Style::Block {
            return Some(below(self.previous_end(end), self.column(start)));
        }
        if let Some(last) = home.node.entries().last() {
            let (key, at) = (last.key_span.start as usize, last.node.span.end as usize);
            let gap = if self.starts_line(key) { self.newline.to_string() + self.lead(key) } else { " ".into() };
            return (key < at && start < key)
                .then_some(Edit::new(at..at, format!(",{gap}{}", self.in_brackets(piece)?)));
        }
        if !home.node.is_map() && !home.node.is_null() {
            return None;
        }

        // What is left is `{}`, `null` or nothing.
        let open = home.parent.is_some_and(|parent| parent.style == Style::Block) && !self.lead(start).contains('&');
        let Some(indicator) = self.after_indicator(home).filter(|&at| open && self.line_end(at) >= end) else {
            let at = if start == end { self.after_indicator(home)? } else { start };
            let space = if start == end { " " } else { "" };
            return Some(Edit::new(at..at + end - start, format!("{space}{{{}}}", self.in_brackets(piece)?)));
        };
        let column = match home.entry {
            Some(entry) => self.column(entry.key_span.start as usize) + self.step,
            None => self.column(indicator) + 1,
        };
        let mut edit = below(indicator, column);
        if start < end {
            edit.text.insert_str(0, &self.text[end..edit.span.start as usize]);
            edit.span.start = indicator as u32;
        }
        Some(edit)
    }

    /// The text starts in `column`, after indentation that the caller writes.
    fn in_block(&self, piece: &Piece, mut column: usize) -> String {
        let mut text = String::new();
        for parent in piece.parents {
            column += self.step;
            text += &format!("{}:{}", self.key(parent), self.new_line(column));
        }
        for (index, line) in piece.lines.iter().enumerate() {
            if index > 0 {
                text += &self.new_line(if line.is_empty() { 0 } else { column });
            }
            text += line;
        }
        text
    }

    fn in_brackets(&self, piece: &Piece) -> Option<String> {
        let wrap = |inner, parent: &&str| format!("{}: {{{inner}}}", self.key(parent));
        Some(piece.parents.iter().rev().fold(piece.inline.clone()?, wrap))
    }
}

fn outdent(line: &str, columns: usize) -> &str {
    &line[line.bytes().take(columns).take_while(|&byte| byte == b' ').count()..]
}
