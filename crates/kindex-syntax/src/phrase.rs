//! How a message quotes, lists and counts.

const MAX_SHOWN: usize = 60;
const MAX_LISTED: usize = 12;

/// Text in backticks, on one line and cut short.
pub fn code(text: &str) -> String {
    if text.is_empty() {
        return "`\"\"`".into();
    }
    let shown: String = text.chars().take(MAX_SHOWN).map(|c| if c == '`' { '\'' } else { c }).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    if text.trim().len() < text.len() { format!("`\"{shown}{more}\"`") } else { format!("`{shown}{more}`") }
}

/// "`a`, `b` or `c`", with any conjunction.
pub fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>, conjunction: &str) -> String {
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

/// "1 item", "2 items".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
