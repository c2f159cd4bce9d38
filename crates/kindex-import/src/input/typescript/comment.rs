//! A documentation comment, back into the keywords that it was made from.

use serde_json::Value;

use crate::prose::literal;

pub fn apply(comment: &str, schema: &mut Value) {
    let mut description = String::new();
    // The lines after a tag continue it.
    let mut in_prose = true;
    for line in comment.lines() {
        let line = line.trim_start();
        let line = line.strip_prefix("* ").unwrap_or(if line.trim_end() == "*" { "" } else { line }).trim_end();
        if let Some(format) = line.strip_prefix("Format: ").filter(|format| !format.contains(' ')) {
            // TypeScript has one type for all numbers.
            if schema["type"] == "number" && format.contains("int") {
                schema["type"] = "integer".into();
            }
            schema["format"] = format.into();
        } else if let Some(tagged) = line.strip_prefix('@') {
            let (tag, value) = tagged.split_once(' ').unwrap_or((tagged, ""));
            in_prose = tag == "description";
            match tag {
                "description" => description.extend([if description.is_empty() { "" } else { "\n" }, value, "\n"]),
                "deprecated" => schema["deprecated"] = true.into(),
                "default" | "example" if !["", "{", "["].contains(&value) => schema[tag] = literal(value).to_value(),
                _ => {}
            }
        } else if in_prose {
            description.extend([line, "\n"]);
        }
    }
    if !description.trim().is_empty() {
        schema["description"] = description.trim().into();
    }
}
