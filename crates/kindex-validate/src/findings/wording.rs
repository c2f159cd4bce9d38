//! The small phrases that messages are made of.

use kindex_yaml::{Node, Style, Value};

use crate::{Path, Step};

const MAX_SHOWN: usize = 60;
const MAX_LISTED: usize = 12;
/// A suggestion is looked for among this many names, so that many mistakes against many names stay quick.
pub(crate) const MAX_COMPARED: usize = 500;

/// Text in backticks, on one line and cut short.
pub(crate) fn code(text: &str) -> String {
    if text.is_empty() {
        return "`\"\"`".into();
    }
    let shown: String = text.chars().take(MAX_SHOWN).map(|c| if c == '`' { '\'' } else { c }).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    if text.trim().len() < text.len() { format!("`\"{shown}{more}\"`") } else { format!("`{shown}{more}`") }
}

/// "`a`, `b` or `c`", with any conjunction.
pub(crate) fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut rest = names.into_iter();
    let mut names: Vec<String> = rest.by_ref().take(MAX_LISTED + 1).map(|name| code(name.as_ref())).collect();
    if names.len() > MAX_LISTED {
        let (least, most) = rest.size_hint();
        let more = names.split_off(MAX_LISTED - 2).len() + if most == Some(least) { least } else { rest.count() };
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The name that was probably meant, where the input decides how many there are.
pub(crate) fn nearest<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    kindex_graph::closest(written, names.take(MAX_COMPARED))
}

/// "1 item", "2 items".
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn shown(node: Option<&Node>, source: &str, hidden: bool) -> String {
    let Some(node) = node else { return "nothing".into() };
    match &node.value {
        Value::List(_) => "a list".into(),
        Value::Map(_) => "a map".into(),
        _ if hidden => "the value".into(),
        Value::Str(text) => code(text),
        // As written: `no` and `0644` say more than `false` and `420`.
        _ => match source.get(node.span.range()).filter(|_| node.style == Style::Plain) {
            Some(written) if kindex_yaml::resolve(written).is_some() && !written.is_empty() => code(written),
            _ => code(&node.to_json().to_string()),
        },
    }
}

/// "`image`" or "`args[2]`".
pub(crate) fn label(path: &Path) -> String {
    match path.0.iter().rposition(|step| matches!(step, Step::Key(_))).map(|last| &path.0[last..]) {
        Some([Step::Key(key)]) => code(key),
        Some(steps) => code(&Path(steps.to_vec()).to_string()),
        None => "the document".into(),
    }
}

/// A message as it leaves the engine: it starts with a capital, and text from the input cannot steer a terminal.
pub(crate) fn sentence(message: &str) -> String {
    let mut finished = String::with_capacity(message.len());
    for (index, c) in message.chars().enumerate() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            finished.extend(c.escape_default());
        } else {
            finished.push(if index == 0 { c.to_ascii_uppercase() } else { c });
        }
    }
    finished
}
