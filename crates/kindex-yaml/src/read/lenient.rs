//! Where kubectl is more lenient than YAML 1.2, the text is changed until the parser takes it.
//!
//! A repair keeps the length, so spans stay true, and values are still read from the original.

use super::build::Fault;

pub(super) fn repair(text: &str, fault: &Fault, json: bool) -> Option<String> {
    let mut bytes = text.as_bytes().to_vec();
    let quote_at_fault = matches!(bytes.get(fault.at), Some(b'"' | b'\''));
    if bytes.get(fault.at) == Some(&b'#') && !text[..fault.at].ends_with([' ', '\t']) {
        // A comment with no space before it.
        blank_comment(&mut bytes, fault.at);
    } else if fault.flow_start.is_none() && is_glued_colon(text, fault.at) {
        bytes[fault.at] = b'_';
    } else if let Some(start) = fault.flow_start {
        put_flow_on_one_line(&mut bytes, start, json);
    } else if quote_at_fault && fault.info.contains("quoted scalar") {
        plain_quoted(&mut bytes, fault.at, json);
    } else if fault.info.contains("indentation") {
        // The fault is inside a collection or a string that the parser has not announced yet.
        let start = fault.last_end + text.get(fault.last_end..fault.at)?.find(['[', '{', '"', '\''])?;
        match bytes[start] {
            b'[' | b'{' => put_flow_on_one_line(&mut bytes, start, json),
            _ => _ = plain_quoted(&mut bytes, start, json),
        }
    }
    String::from_utf8(bytes).ok().filter(|repaired| repaired != text)
}

/// For kubectl, only a space after a `:` makes a key, so `[fd00::]` holds a string.
pub(super) fn is_glued_colon(text: &str, at: usize) -> bool {
    matches!(text.as_bytes().get(at..), Some([b':', b',' | b'[' | b']' | b'{' | b'}', ..]))
}

/// The byte after the closing quote of the scalar that opens at `start`.
pub(super) fn quoted_end(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = *bytes.get(start)?;
    let mut at = start + 1;
    loop {
        at += memchr::memchr2(quote, b'\\', bytes.get(at..)?)?;
        at += match (bytes[at], quote) {
            (b'\\', b'"') => 2,
            (b'\\', _) => 1,
            (_, b'\'') if bytes.get(at + 1) == Some(&b'\'') => 2,
            _ => return Some(at + 1),
        };
    }
}

/// Kubectl lets a quoted scalar continue at any indentation, and knows escapes that the parser does not.
fn plain_quoted(bytes: &mut [u8], start: usize, json: bool) -> Option<usize> {
    let end = quoted_end(bytes, start)?;
    let mut at = start + 1;
    while at < end - 1 {
        if bytes[at] == b'\\' && bytes[start] == b'"' {
            at += 1;
            if bytes[at] == b'\'' || (json && bytes[at] == b'u') {
                bytes[at] = b'n';
            }
        }
        if matches!(bytes[at], b'\r' | b'\n') || (json && bytes[at] >= 0x7f) {
            bytes[at] = b' ';
        }
        at += 1;
    }
    Some(end)
}

/// Kubectl lets a collection in brackets continue at any indentation, tabs included.
fn put_flow_on_one_line(bytes: &mut [u8], start: usize, json: bool) {
    let mut flat = bytes[start..].to_vec();
    let (mut at, mut depth) = (0, 0);
    // Inside a plain scalar, a quote or a `#` is an ordinary character.
    let mut in_plain = false;
    while let Some(&byte) = flat.get(at) {
        match byte {
            b'[' | b'{' => (depth, in_plain) = (depth + 1, false),
            b']' | b'}' if depth <= 1 => return bytes[start..].copy_from_slice(&flat),
            b']' | b'}' => (depth, in_plain) = (depth - 1, false),
            b',' => in_plain = false,
            b':' => in_plain &= !flat.get(at + 1).is_none_or(u8::is_ascii_whitespace),
            b'\r' | b'\n' | b'\t' | b' ' => flat[at] = b' ',
            b'#' if !in_plain || flat[at - 1] == b' ' => blank_comment(&mut flat, at),
            b'"' | b'\'' if !in_plain => match plain_quoted(&mut flat, at, json) {
                Some(end) => at = end - 1,
                None => return,
            },
            _ => in_plain = true,
        }
        at += 1;
    }
}

fn blank_comment(bytes: &mut [u8], start: usize) {
    bytes[start..].iter_mut().take_while(|byte| !matches!(byte, b'\r' | b'\n')).for_each(|byte| *byte = b' ');
}
