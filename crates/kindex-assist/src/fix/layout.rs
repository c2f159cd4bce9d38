//! How a document is written, so that new text looks like the old.

use kindex_yaml::{Node, Source, Style};

pub(super) struct Layout<'s> {
    pub text: &'s str,
    pub json: bool,
    pub newline: &'static str,
    /// How far a map is indented below its key.
    pub step: usize,
}

impl<'s> Layout<'s> {
    pub fn new(source: Source<'s>, root: &Node) -> Self {
        let text = source.text;
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut layout = Self { text, json: source.json, newline, step: 2 };
        let nested = root.entries().iter().filter(|entry| entry.node.is_map() && entry.node.style == Style::Block);
        let mut steps = nested.filter_map(|entry| {
            layout.column(entry.node.span.start as usize).checked_sub(layout.column(entry.key_span.start as usize))
        });
        layout.step = steps.find(|&step| step > 0).unwrap_or(2);
        layout
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// Before the line break.
    pub fn line_end(&self, at: usize) -> usize {
        let line = self.text[at..].lines().next().unwrap_or_default();
        at + line.len()
    }

    /// What stands before `at` on its line.
    pub fn lead(&self, at: usize) -> &'s str {
        self.text[self.line_start(at)..at].trim_start_matches('\u{feff}')
    }

    pub fn column(&self, at: usize) -> usize {
        self.lead(at).chars().count()
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.lead(at).trim_ascii().is_empty()
    }

    /// The end of the last thing before `at` that is not white space. To YAML, a non-breaking space is none.
    pub fn previous_end(&self, at: usize) -> usize {
        self.text[..at].trim_ascii_end().len()
    }

    /// The start of the first thing from `at` on that is not white space.
    pub fn next_start(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_ascii_start().len()
    }

    pub fn new_line(&self, column: usize) -> String {
        format!("{}{:column$}", self.newline, "")
    }

    pub fn key(&self, name: &str) -> String {
        if self.json { kindex_yaml::quote(name) } else { kindex_yaml::quote_if_needed(name).into() }
    }

    /// One line of YAML, as it must be written inside `parent`.
    pub fn value(&self, yaml: &str, parent: &Node) -> Option<String> {
        let bare = !yaml.starts_with(['"', '\'', '{', '[']);
        let breaks_brackets = bare && (yaml.is_empty() || yaml.contains([',', '[', ']', '{', '}']));
        if self.json || (parent.style == Style::Flow && breaks_brackets) {
            return Some(kindex_yaml::read(Source::whole(yaml)).ok()?.root.to_json().to_string());
        }
        Some(yaml.into())
    }
}
