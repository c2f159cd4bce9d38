//! Edits of one key or one value.

use kindex_yaml::{Span, Style};

use super::{Edit, Layout, Target};

impl Layout<'_> {
    pub fn rename(&self, target: &Target, name: &str) -> Option<Edit> {
        if target.holder()?.get(name).is_some() {
            return None;
        }
        let span = target.entry?.key_span;
        Some(Edit { span, text: self.in_same_quotes(span, name).unwrap_or_else(|| self.key(name)) })
    }

    pub fn quote(&self, target: &Target) -> Option<Edit> {
        let written = &self.text[target.node.span.range()];
        if target.node.style == Style::Block || written.contains('\n') {
            return None;
        }
        self.overwrite(target, kindex_yaml::quote(written))
    }

    pub fn replace(&self, target: &Target, yaml: &str) -> Option<Edit> {
        let plain_string = kindex_yaml::quote_if_needed(yaml) == yaml;
        let requoted = self.in_same_quotes(target.node.span, yaml).filter(|_| plain_string);
        self.overwrite(target, requoted.or_else(|| self.value(yaml, target.holder()?))?)
    }

    /// The end of the `:` or `-` that introduces a value which is not written.
    pub fn after_indicator(&self, target: &Target) -> Option<usize> {
        match target.entry {
            Some(entry) => {
                let colon = self.next_start(entry.key_span.end as usize);
                self.text[colon..].starts_with(':').then_some(colon + 1)
            }
            None => {
                let end = self.previous_end(target.node.span.start as usize);
                self.text[..end].ends_with('-').then_some(end)
            }
        }
    }

    fn overwrite(&self, target: &Target, text: String) -> Option<Edit> {
        target.holder()?;
        let (start, end) = (target.node.span.start as usize, target.node.span.end as usize);
        if start == end {
            let at = self.after_indicator(target)?;
            return Some(Edit::new(at..at, format!(" {text}")));
        }
        // A tag such as `!!int` would overrule the new value.
        let before = self.text[..start].strip_suffix([' ', '\t']).unwrap_or_default().trim_end_matches([' ', '\t']);
        if before.rsplit(char::is_whitespace).next().is_some_and(|word| word.starts_with('!')) {
            return None;
        }
        if target.node.style == Style::Block && target.entry.is_some() {
            // A list may stand at its key's own indentation, where nothing else may.
            let at = self.after_indicator(target)?;
            return Some(Edit::new(at..self.previous_end(end), format!(" {text}")));
        }
        Some(Edit::new(start..self.previous_end(end), text))
    }

    fn in_same_quotes(&self, old: Span, new: &str) -> Option<String> {
        match self.text[old.range()].chars().next()? {
            '"' => Some(kindex_yaml::quote(new)),
            '\'' => Some(format!("'{}'", new.replace('\'', "''"))),
            _ => None,
        }
    }
}
