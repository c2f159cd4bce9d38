//! The start of a description, for where there is room for one line.

const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "eg", "ie", "vs", "ex", "a.k.a"];

/// The first sentence of a description, on one line.
pub fn first_sentence(description: &str) -> String {
    let mut sentence = String::new();
    let lines = description.trim_start().lines().map(str::trim);
    let paragraph = lines.take_while(|line| !line.is_empty() && !line.starts_with("```"));
    for (index, line) in paragraph.enumerate() {
        if index > 0 && (line.starts_with("- ") || line.starts_with("* ")) {
            break;
        }
        for word in line.split_whitespace() {
            if !sentence.is_empty() {
                sentence.push(' ');
            }
            sentence.push_str(word);
            if ends_sentence(word) {
                return sentence;
            }
        }
    }
    sentence
}

fn ends_sentence(word: &str) -> bool {
    let Some(stem) = word.strip_suffix(['.', '!', '?']) else { return false };
    let stem = stem.trim_start_matches('(');
    // "Required." and "Optional." say nothing that a badge does not, so the next sentence belongs with them.
    !ABBREVIATIONS.iter().chain(&["required", "optional"]).any(|short| stem.eq_ignore_ascii_case(short))
        || matches!(stem, "required" | "optional")
}

#[cfg(test)]
mod tests {
    use super::first_sentence;

    #[test]
    fn stops_at_a_full_stop_a_list_or_a_paragraph() {
        assert_eq!(first_sentence("The image\nto run. More."), "The image to run.");
        assert_eq!(first_sentence("A size (e.g. 1.5Gi) to ask for. More."), "A size (e.g. 1.5Gi) to ask for.");
        assert_eq!(first_sentence("Required. The key. More."), "Required. The key.");
        assert_eq!(first_sentence("A key is required. More."), "A key is required.");
        assert_eq!(first_sentence("One of:\n- a\n- b"), "One of:");
        assert_eq!(first_sentence("\nA title\r\n\r\nA body."), "A title");
        assert_eq!(first_sentence(""), "");
    }
}
