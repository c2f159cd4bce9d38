//! The TypeScript that openapi-typescript writes, turned back into JSON Schema: its source, or its documentation page.

mod comment;
mod parser;

use serde_json::{Map, Value};

use crate::input::{Fault, page};
use parser::Parser;

/// The schemas by name. `None` for any other text.
pub fn definitions(text: &str, faults: &mut Vec<Fault>) -> Option<Map<String, Value>> {
    memchr::memmem::find(text.as_bytes(), b"interface definitions")
        .or_else(|| memchr::memmem::find(text.as_bytes(), b"interface components"))?;
    let (name, offset, line) = page::lines(text).find_map(|(offset, line)| {
        let declared = line.trim_start().trim_start_matches("export ").strip_prefix("interface ")?;
        let name = declared.split(|c: char| !c.is_alphanumeric()).next()?;
        // The same words may open a line of a description, in a spec of another format.
        let rest = declared[name.len()..].trim();
        let declares = rest.starts_with('{') || (rest.is_empty() && !line.starts_with(' '));
        (declares && ["definitions", "components"].contains(&name)).then_some((name, offset, line))
    })?;
    let Some(brace) = line.find('{') else { return Some(listing(text, offset + line.len(), faults)) };
    let mut interface = Parser::new(text, offset + brace, faults).interface();
    let table = if name == "components" { interface.pointer_mut("/properties/schemas") } else { Some(&mut interface) };
    match table.and_then(|table| table.get_mut("properties")).map(Value::take) {
        Some(Value::Object(definitions)) => Some(definitions),
        _ => Some(Map::new()),
    }
}

/// A documentation page has one line for each type. What is known about it follows on lines of its own.
fn listing(text: &str, start: usize, faults: &mut Vec<Fault>) -> Map<String, Value> {
    let entries: Vec<_> = page::lines(text)
        .filter(|&(offset, _)| offset >= start)
        .filter_map(|(offset, line)| {
            let (name, ty) = line.split_once(": ")?;
            let is_type = ["{", "string", "number", "boolean", "unknown", "\"", "definitions[", "Record<", "("];
            let is_entry = !name.trim().contains(' ') && is_type.iter().any(|opening| ty.starts_with(opening));
            is_entry.then(|| (name.trim().trim_matches('"'), offset, offset + name.len() + 2, offset + line.len()))
        })
        .collect();
    let mut definitions = Map::new();
    for (index, &(name, _, type_start, end)) in entries.iter().enumerate() {
        let mut schema = Parser::new(&text[..end], type_start, faults).whole_type();
        // After the last entry comes the page's footer.
        let last_notes = || text[end..].trim_start().lines().next().filter(|line| line.starts_with("Format: "));
        let notes = entries.get(index + 1).map(|next| &text[end..next.1]).or_else(last_notes);
        comment::apply(notes.unwrap_or_default(), &mut schema);
        definitions.insert(name.into(), schema);
    }
    definitions
}
