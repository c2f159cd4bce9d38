//! The name of a kind or a type.

use leptos::prelude::*;

/// A name of this many letters fits on any line.
const LINE_LENGTH: usize = 20;

/// A long name wraps between its words.
pub fn breakable(name: &str) -> AnyView {
    if name.len() <= LINE_LENGTH {
        return name.to_owned().into_any();
    }
    let letters: Vec<char> = name.chars().collect();
    let words = letters.chunk_by(|before, letter| !(before.is_lowercase() && letter.is_uppercase()));
    words.map(|word| view! { {String::from_iter(word)} <wbr /> }).collect_view().into_any()
}
