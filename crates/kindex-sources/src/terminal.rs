//! Text for a terminal or a CI log.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

/// The text on one line, with every character that a terminal would obey replaced by one that it shows.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.contains(is_obeyed) { text.replace(is_obeyed, "\u{fffd}").into() } else { text.into() }
}

/// Controls, line separators, and the marks that reorder text.
pub fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Tells the user what is going on, on standard error.
pub fn say(message: impl Display) {
    // A closed standard error is no reason to stop working.
    let _ = writeln!(std::io::stderr(), "kindex: {}", plain(&message.to_string()));
}
