//! Go's generated `SwaggerDoc()` maps: the prose of types and their fields, and nothing of what the fields hold.

use serde_json::{Map, Value};

use super::{Fault, page};

/// From each type's name to its map, in which the key `""` is the type itself. `None` for any other text.
pub fn definitions(text: &str, faults: &mut Vec<Fault>) -> Option<Map<String, Value>> {
    memchr::memmem::find(text.as_bytes(), b") SwaggerDoc() map[string]string")?;
    let mut definitions = Map::new();
    let (mut package, mut current) = (String::new(), None);
    for (offset, line) in page::lines(text) {
        let line = line.trim();
        if let Some(name) = line.strip_prefix("package ") {
            package = format!("{}.", identifier(name));
        } else if let Some(name) = declared_type(line) {
            let name = format!("{package}{name}");
            definitions.entry(&name).or_insert_with(|| Map::new().into());
            current = Some(name);
        } else if line.starts_with('}') {
            current = None;
        } else if let Some(name) = current.as_ref().filter(|_| line.starts_with('"')) {
            match entry(line) {
                Some((key, doc)) => definitions[name][key] = doc.into(),
                None => faults.push(Fault { offset, message: "This line is not a pair of Go strings." }),
            }
        }
    }
    (!definitions.is_empty()).then_some(definitions)
}

/// KubeVirt's generator writes the map inside the method. Kubernetes' writes it before, as a variable.
fn declared_type(line: &str) -> Option<&str> {
    let receiver = || line.strip_prefix("func (")?.split_once(") SwaggerDoc()")?.0.rsplit([' ', '*']).next();
    line.strip_prefix("var map_").map(identifier).or_else(receiver)
}

fn identifier(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

fn entry(line: &str) -> Option<(String, String)> {
    let (key, rest) = string(line)?;
    Some((key, string(rest.strip_prefix(':')?.trim_start())?.0))
}

/// The Go string that the text starts with, and the rest.
fn string(text: &str) -> Option<(String, &str)> {
    if let Some(raw) = text.strip_prefix('`') {
        return raw.split_once('`').map(|(value, rest)| (value.into(), rest));
    }
    let (mut value, mut letters) = (String::new(), text.strip_prefix('"')?.chars());
    loop {
        value.push(match letters.next()? {
            '"' => return Some((value, letters.as_str())),
            '\\' => match letters.next()? {
                'n' => '\n',
                't' => '\t',
                'r' | 'a' | 'b' | 'f' | 'v' => continue,
                escape @ ('x' | 'u' | 'U') => {
                    let digits = match escape {
                        'x' => 2,
                        'u' => 4,
                        _ => 8,
                    };
                    char::from_u32(u32::from_str_radix(&letters.by_ref().take(digits).collect::<String>(), 16).ok()?)?
                }
                other => other,
            },
            letter => letter,
        });
    }
}
