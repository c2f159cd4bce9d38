//! Words for a POSIX shell.

/// One word, whatever the text holds. Control characters become spaces, because a terminal obeys them when pasted.
pub(super) fn quote(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-:=,@%+".contains(c);
    if text.starts_with(|c| c != '=') && text.chars().all(is_plain) {
        return text.into();
    }
    format!("'{}'", text.replace(char::is_control, " ").replace('\'', r"'\''"))
}

/// Gives a command this JSON as its input. It is one line, and no JSON is the bare word that ends it.
pub(super) fn here_document(json: &str) -> String {
    format!("<<'EOF'\n{}\nEOF", json.replace(char::is_control, " "))
}
