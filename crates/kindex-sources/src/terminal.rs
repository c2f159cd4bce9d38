//! Text for a terminal or a CI log, either of which obeys some of what it is shown.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

/// Before `[`, these start a command anywhere in a line of a GitHub, Azure or TeamCity log.
const COMMAND_MARKERS: [&str; 3] = ["##", "##vso", "##teamcity"];

/// The text on one line, with U+FFFD for each character that would be obeyed.
pub fn plain(text: &str) -> Cow<'_, str> {
    escape(text, |_| "\u{fffd}".into())
}

/// Replaces control characters, line separators, marks that reorder text, and the bracket of a CI command.
fn escape(text: &str, replacement: impl Fn(char) -> String) -> Cow<'_, str> {
    let is_obeyed = |&(at, character): &(usize, char)| match character {
        '[' => COMMAND_MARKERS.iter().any(|marker| text[..at].ends_with(marker)),
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    };
    let (mut escaped, mut copied) = (String::new(), 0);
    for (at, character) in text.char_indices().filter(is_obeyed) {
        escaped += &text[copied..at];
        escaped += &replacement(character);
        copied = at + character.len_utf8();
    }
    if copied == 0 { text.into() } else { (escaped + &text[copied..]).into() }
}

/// The same JSON, with nothing in its strings that would be obeyed.
pub fn plain_json(json: &str) -> Cow<'_, str> {
    escape(json, |character| if character == '\n' { "\n".into() } else { format!("\\u{:04x}", character as u32) })
}

/// Tells the user what is going on, on standard error.
pub fn say(message: impl Display) {
    // A closed standard error is no reason to stop working.
    let _ = std::io::stderr().write_all(format!("kindex: {}\n", plain(&message.to_string())).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\u{1b}[2J\u{9b}\r\n::error::\u{202e}##[error]##vso[task.x] list[0] é";

    #[test]
    fn plain_text_keeps_only_what_is_shown() {
        assert_eq!(plain(HOSTILE), "a�[2J���::error::�##�error]##vso�task.x] list[0] é");
    }

    #[test]
    fn plain_json_reads_back_the_same() {
        let value = serde_json::json!({"text": HOSTILE});
        let json = plain_json(&format!("{value:#}")).into_owned();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap(), value);
        assert!(json.lines().all(|line| plain(line) == line));
    }
}
