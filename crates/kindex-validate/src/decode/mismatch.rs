//! The message and the remedy for a value that does not have its field's type.

use kindex_graph::{Shape, Type};
use kindex_yaml::{Node, Style, Value};

use super::types::expected;
use crate::findings::Findings;
use crate::wording::shown;
use crate::{Path, Remedy, Step};

pub(crate) fn explain(
    node: &Node,
    ty: &Type,
    path: &Path,
    source: &str,
    findings: &Findings,
) -> (String, Option<Remedy>) {
    let (field, value) = (findings.label(path), shown(Some(node), source, findings.hidden.has(node.span)));
    let key = if let Some(Step::Key(key)) = path.0.last() { key } else { "" };
    let (shape, wanted) = (ty.shape, expected(ty.shape));
    let takes_text = matches!(shape, Shape::String | Shape::IntOrString);
    let cause = match (&node.value, shape) {
        (Value::Bool(_) | Value::Int(_) | Value::Float(_), _) if takes_text => {
            let read_as = if node.as_bool().is_some() { "a boolean" } else { "a number" };
            // In quotes it might pass for base64, and be stored as other bytes.
            if matches!(ty.format.as_deref(), Some("byte" | "base64" | "base64url" | "binary")) {
                let advice = "encode it, or put plain text in a Secret's `stringData` or a ConfigMap's `data`";
                return (format!("{value} is read as {read_as}, but {field} takes base64; {advice}."), None);
            }
            return (
                format!("{value} is read as {read_as}, but {field} takes {wanted}; put it in quotes."),
                Some(Remedy::Quote),
            );
        }
        (Value::Str(text), _) if fits_unquoted(text, shape) => {
            let (cause, yaml) = if node.style == Style::Plain {
                ("check its spelling", text.to_lowercase())
            } else if (key == "mode" || key.ends_with("Mode")) && is_permissions(text) {
                ("remove the quotes, and start an octal mode with `0`", format!("0{text}"))
            } else {
                ("remove the quotes", text.to_string())
            };
            let safe = reads_as_written(&yaml);
            return (
                format!("{field} takes {wanted}, but {value} is a string here; {cause}."),
                Some(Remedy::Replace { yaml, safe }),
            );
        }
        (Value::Null, _) => return (format!("{field} takes {wanted}, but is empty."), None),
        (Value::Float(number), Shape::Integer) if number.fract() == 0.0 => {
            return (format!("{value} is too large for {field}."), None);
        }
        (Value::Map(_), Shape::Array) => "; start each item with `- `",
        (Value::List(_), Shape::Object) => "; write its keys without `- `",
        (Value::Map(_), _) if takes_text && key == "matchLabels" => {
            "; here the labels are written directly, without it"
        }
        // Only a list's item can become a map by having `: ` in it.
        (Value::Map(entries), _)
            if takes_text && entries.len() == 1 && node.style == Style::Block && path.is_item() =>
        {
            "; text with `: ` in it needs quotes"
        }
        (Value::Map(_) | Value::List(_), _) if takes_text && node.style == Style::Flow => {
            "; text that starts with a bracket needs quotes"
        }
        (Value::Str(text), Shape::Object)
            if text.contains('=') && ty.field("name").and(ty.field("value")).is_some() =>
        {
            "; write the two parts as `name:` and `value:`"
        }
        (Value::Str(text), Shape::Object) if text.contains(':') => "; a key needs a space after its `:`",
        (Value::Str(text), Shape::Object) if text.contains('=') => "; write `key: value`, not `key=value`",
        (_, Shape::Array) => "; put it in `[ ]`",
        _ => "",
    };
    (format!("{field} takes {wanted}, not {value}{cause}."), None)
}

/// `644`, as `chmod` takes it.
fn is_permissions(text: &str) -> bool {
    (2..=4).contains(&text.len()) && !text.starts_with('0') && text.bytes().all(|digit| (b'0'..=b'7').contains(&digit))
}

/// Whether an unquoted value is sent as a reader takes it. `010` is octal, `12e3` may be an id, and long numbers are rounded.
fn reads_as_written(yaml: &str) -> bool {
    let digits = if yaml.contains('.') { yaml.trim_end_matches('0').trim_end_matches('.') } else { yaml };
    match kindex_yaml::resolve(yaml) {
        Some(Value::Int(number)) => number.to_string() == digits,
        Some(Value::Float(number)) => number.fract() != 0.0 && number.to_string() == digits,
        _ => true,
    }
}

/// Whether a string, without its quotes and in lower case, would be what the field takes.
fn fits_unquoted(text: &str, shape: Shape) -> bool {
    matches!(
        (kindex_yaml::resolve(&text.to_lowercase()), shape),
        (Some(Value::Bool(_)), Shape::Boolean)
            | (Some(Value::Int(_)), Shape::Integer | Shape::Number)
            | (Some(Value::Float(_)), Shape::Number)
    )
}
