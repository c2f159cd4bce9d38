//! Values as block YAML, in the layout that people write.

use kindex_yaml::quote_if_needed;
use serde_json::Value;

pub fn to_yaml(value: &Value) -> String {
    let mut text = String::new();
    write_block(&mut text, value, 0);
    text
}

/// Whether the value takes lines of its own below its key.
pub(super) fn is_block(value: &Value) -> bool {
    value.as_object().is_some_and(|map| !map.is_empty()) || value.as_array().is_some_and(|list| !list.is_empty())
}

/// Writes the value from the current column, which is `indent`, and ends the line.
fn write_block(text: &mut String, value: &Value, indent: usize) {
    let margin = |text: &mut String, index: usize| text.push_str(&" ".repeat(if index == 0 { 0 } else { indent }));
    match value {
        Value::Object(map) if !map.is_empty() => {
            for (index, (key, value)) in map.iter().enumerate() {
                margin(text, index);
                write_entry(text, key, value, indent);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                margin(text, index);
                text.push_str("- ");
                write_block(text, item, indent + 2);
            }
        }
        Value::String(string) => text.push_str(&format!("{}\n", quote_if_needed(string))),
        other => text.push_str(&format!("{other}\n")),
    }
}

fn write_entry(text: &mut String, key: &str, value: &Value, indent: usize) {
    text.push_str(&quote_if_needed(key));
    text.push_str(&if is_block(value) { format!(":\n{}", " ".repeat(indent + 2)) } else { ": ".into() });
    write_block(text, value, indent + 2);
}

/// Text that cannot end a comment early, nor hold a character that YAML refuses or a terminal obeys.
pub(super) fn comment(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, " ")
}
