//! Finds the document in the text of a saved web page. Line numbers are kept, so that places stay true.

use std::borrow::Cow;
use std::ops::Range;

/// A page's title and menus take at most this many lines.
const HEADER_LINES: usize = 400;

/// The lines, each with its offset and its line break.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

/// Removes what a code viewer puts at the left: line numbers, and non-breaking spaces for indentation.
pub fn without_margin(text: Cow<str>) -> Cow<str> {
    // Minified JSON is one long line, which need not be searched.
    if text.starts_with('{') && !text[1..].trim_start_matches(['\r', '\n', ' ']).starts_with('\u{a0}') {
        return text;
    }
    let head: Vec<&str> = text.lines().take(HEADER_LINES).collect();
    let counts_up = |three: &[&str]| three.iter().zip(1..).all(|(line, number)| after_number(line, number).is_some());
    let first = head.windows(3).position(|three| counts_up(three) && !three[0].trim().eq("1"));
    if first.is_none() && !head.iter().any(|line| line.trim_start_matches(' ').starts_with('\u{a0}')) {
        return text;
    }
    // What parts a number from its line is the same on every line, and the first line is not indented.
    let gap = first.and_then(|first| after_number(head[first], 1)).map_or(0, |rest| indentation(rest).count());
    let mut clean = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        let number = first.and_then(|first| (index + 1).checked_sub(first));
        let (line, gap) = number.and_then(|number| after_number(line, number)).map_or((line, 0), |rest| (rest, gap));
        clean.extend(indentation(line).skip(gap).map(|space| if space == '\t' { '\t' } else { ' ' }));
        clean.push_str(line.trim_start());
        clean.push('\n');
    }
    clean.into()
}

fn indentation(line: &str) -> impl Iterator<Item = char> {
    line.chars().take_while(|c| c.is_whitespace())
}

fn after_number(line: &str, number: usize) -> Option<&str> {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    (digits.parse() == Ok(number) && !rest.starts_with(['.', ':', ')'])).then_some(rest)
}

pub fn is_html(text: &str) -> bool {
    let start = text.trim_start().as_bytes();
    ["<!doctype html", "<html"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes())))
}

/// The first line that opens a JSON object.
pub fn json_start(text: &str) -> Option<usize> {
    let opens_object =
        |at: usize| text[at..].trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    lines(text)
        .take(HEADER_LINES)
        .find(|&(at, line)| line.trim_start().starts_with('{') && opens_object(at))
        .map(|(at, _)| at)
}

/// From the first line that could open a spec in YAML, to the first that cannot be part of one.
pub fn yaml_range(text: &str) -> Option<Range<usize>> {
    const OPENERS: [&str; 9] =
        ["openapi", "swagger", "apiVersion", "kind", "$schema", "$id", "info", "components", "definitions"];
    fn key(line: &str) -> Option<&str> {
        let (key, rest) = line.split_once(':')?;
        (!key.contains(' ') && rest.starts_with(char::is_whitespace)).then(|| key.trim_matches(['"', '\'']))
    }
    let start = lines(text).take(HEADER_LINES).find(|(_, line)| key(line).is_some_and(|key| OPENERS.contains(&key)))?.0;
    let is_yaml = |line: &str| line.starts_with([' ', '\r', '\n', '#', '-']) || key(line).is_some();
    let length = lines(&text[start..]).find(|(_, line)| !is_yaml(line)).map_or(text.len() - start, |(at, _)| at);
    // More YAML before or after it means that the document itself is broken.
    let footer_only = !text[start + length..].lines().any(|line| line.starts_with("  ") || key(line).is_some());
    let header_only = !text[..start].lines().any(|line| line.starts_with([' ', '\t']) && line.contains(": "));
    (header_only && footer_only).then_some(start..start + length)
}
