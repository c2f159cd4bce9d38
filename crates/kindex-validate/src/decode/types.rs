//! Whether a value has its field's type, and what to say when it has not.

use kindex_graph::{Extra, Shape, Type, TypeId};
use kindex_yaml::{Node, Style, Value};

use super::{BAD_BASE64, BAD_QUANTITY, BAD_TIME, Decoder, Dialect, LIST_FOR_STRING, LIST_ITEM, Trail, WRONG_TYPE};
use crate::syntax::{self, Quantity};
use crate::wording::{code, label, shown};
use crate::{Remedy, Rule};

pub(crate) fn fits(node: &Node, ty: &Type) -> bool {
    match (ty.shape, &node.value) {
        (Shape::Any | Shape::Unknown, _) => true,
        (shape, Value::Null) => ty.nullable || shape == Shape::Null,
        (Shape::Boolean, Value::Bool(_))
        | (Shape::Integer | Shape::Number | Shape::IntOrString | Shape::Quantity, Value::Int(_))
        | (Shape::Number | Shape::Quantity, Value::Float(_))
        | (Shape::String | Shape::IntOrString | Shape::Quantity, Value::Str(_))
        | (Shape::Array, Value::List(_))
        | (Shape::Object, Value::Map(_)) => true,
        _ => false,
    }
}

/// In a custom resource, the server does not tell a list from a string where the string has a format that it knows.
pub(crate) fn slips_through(node: &Node, ty: &Type) -> bool {
    node.is_list()
        && ty.shape == Shape::String
        && ty.values.is_empty()
        && ty.format.as_deref().is_some_and(syntax::is_known_format)
        && !has_keys(node)
}

/// Under a type that is no map, each key is an unknown field.
fn has_keys(node: &Node) -> bool {
    !node.entries().is_empty() || node.items().iter().any(has_keys)
}

/// Whether the value could have been meant for the type: a list for a list, a map for a map, a scalar for any scalar.
pub(super) fn could_be(node: &Node, ty: &Type) -> bool {
    node.is_null()
        || fits(node, ty)
        || !(node.is_list() || node.is_map() || matches!(ty.shape, Shape::Array | Shape::Object))
}

pub(super) fn zero(shape: Shape) -> Value<'static> {
    match shape {
        Shape::Boolean => Value::Bool(false),
        Shape::Integer | Shape::Number | Shape::IntOrString | Shape::Quantity => Value::Int(0),
        Shape::String => Value::Str("".into()),
        Shape::Array => Value::List(Vec::new()),
        Shape::Object => Value::Map(Vec::new()),
        Shape::Any | Shape::Unknown | Shape::Null => Value::Null,
    }
}

pub(crate) fn expected(shape: Shape) -> &'static str {
    match shape {
        Shape::Any | Shape::Unknown => "any value",
        Shape::Null => "null",
        Shape::Boolean => "`true` or `false`",
        Shape::Integer => "a whole number",
        Shape::Number => "a number",
        Shape::String => "a string",
        Shape::IntOrString => "a whole number or a string",
        Shape::Quantity => "a quantity such as `500m` or `1Gi`",
        Shape::Array => "a list",
        Shape::Object => "a map",
    }
}

/// The message for a value that does not fit. `field` and `value` are as messages show them.
pub(crate) fn mismatch(node: &Node, ty: &Type, field: &str, value: &str) -> (String, Option<Remedy>) {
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
        (Value::Str(text), _) if unquoted(text, shape).is_some() => {
            let (cause, yaml) = if node.style == Style::Plain {
                ("check its spelling", text.to_lowercase())
            } else if (field == "`mode`" || field.ends_with("Mode`")) && is_permissions(text) {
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
        (Value::Map(_), _) if takes_text && field == "`matchLabels`" => {
            "; here the labels are written directly, without it"
        }
        // Only a list's item can become a map by having `: ` in it.
        (Value::Map(entries), _)
            if takes_text && entries.len() == 1 && node.style == Style::Block && field.ends_with("]`") =>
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

/// What a string would be if it were not one, when that is what the field takes.
fn unquoted(text: &str, shape: Shape) -> Option<Value<'static>> {
    let value = kindex_yaml::resolve(&text.to_lowercase())?;
    let fitting = matches!(
        (&value, shape),
        (Value::Bool(_), Shape::Boolean)
            | (Value::Int(_), Shape::Integer | Shape::Number)
            | (Value::Float(_), Shape::Number)
    );
    fitting.then_some(value)
}

impl Decoder<'_, '_> {
    /// Reports a value that does not decode, and says whether to look inside it.
    pub(super) fn check_type(&mut self, node: &mut Node, ty: TypeId, trail: &Trail) -> bool {
        let ty = &self.graph[ty];
        let fitting = fits(node, ty);
        // Where a value is thrown away, the server still finds unknown keys, and kubectl an item's wrong form.
        let is_noticed = || has_keys(node) || (self.in_list && !ty.nullable && !could_be(node, ty));
        if trail.discarded && (fitting || !is_noticed() || ty.extra == Extra::Preserved) {
            return fitting;
        }
        if trail.dialect == Dialect::Custom && !self.in_list && slips_through(node, ty) {
            let message =
                format!("{} takes a string, not a list, though the server lets it pass.", label(&trail.path()));
            self.report(LIST_FOR_STRING, node, trail, message);
            return false;
        }
        let problem = if fitting {
            trail.dialect.is_typed().then(|| typed_problem(node, ty)).flatten()
        } else if trail.dialect.is_typed() && is_byte_list(node, ty) {
            self.in_list.then_some((LIST_ITEM, "must be base64 text inside a `List`".into(), None))
        } else {
            self.report_mismatch(node, ty, trail);
            return false;
        };
        if let Some((rule, problem, remedy)) = problem {
            let hidden = self.findings.hides(node.span);
            let message =
                format!("{} {problem}, not {}.", label(&trail.path()), shown(Some(node), self.source, hidden));
            let message = if hidden { message.replace(", not the value", "") } else { message };
            self.report(rule, node, trail, message).remedy = remedy;
        }
        fitting
    }

    fn report_mismatch(&mut self, node: &mut Node, ty: &Type, trail: &Trail) {
        if self.findings.is_full(WRONG_TYPE) {
            self.findings.overflow(WRONG_TYPE);
            return;
        }
        let hidden = self.findings.hides(node.span);
        let (message, remedy) = mismatch(node, ty, &label(&trail.path()), &shown(Some(node), self.source, hidden));
        let meant = match &remedy {
            Some(Remedy::Quote) => {
                self.source.get(node.span.range()).map(|written| Value::Str(written.to_owned().into()))
            }
            _ => node.as_str().and_then(|text| unquoted(text, ty.shape)),
        };
        self.report(WRONG_TYPE, node, trail, message).remedy = remedy;
        if let Some(meant) = meant {
            node.value = meant;
        }
    }
}

fn is_byte_list(node: &Node, ty: &Type) -> bool {
    let byte = |item: &Node| item.is_null() || item.as_int().is_some_and(|value| u8::try_from(value).is_ok());
    ty.format.as_deref() == Some("byte") && node.is_list() && node.items().iter().all(byte)
}

/// What a typed decoder refuses in a value of the right JSON type.
fn typed_problem(node: &Node, ty: &Type) -> Option<(&'static Rule, String, Option<Remedy>)> {
    let problem = |rule, text: &str| Some((rule, text.into(), None));
    match (&node.value, ty.shape, ty.format.as_deref()) {
        (Value::Int(value), Shape::IntOrString, _) | (Value::Int(value), Shape::Integer, Some("int32"))
            if i32::try_from(*value).is_err() =>
        {
            problem(WRONG_TYPE, "takes a number between -2147483648 and 2147483647")
        }
        (Value::Str(text), Shape::Quantity, _) if Quantity::parse(text.trim_matches(' ')).is_none() => {
            let meant = meant_quantity(text);
            let example = meant.as_deref().map_or("`500m`, `2` or `1Gi`".into(), code);
            Some((
                BAD_QUANTITY,
                format!("takes a quantity such as {example}"),
                meant.map(|yaml| Remedy::Replace { yaml, safe: false }),
            ))
        }
        (Value::Str(text), _, Some("byte")) if syntax::base64(text).is_none() => problem(
            BAD_BASE64,
            "takes padded base64 (plain text goes in a Secret's `stringData` or a ConfigMap's `data`)",
        ),
        (Value::Str(text), _, Some("date-time")) if ty.short_name() == Some("MicroTime") => {
            let digits = text
                .split_once(['.', ','])
                .map_or(0, |(_, fraction)| fraction.bytes().take_while(u8::is_ascii_digit).count());
            let good = digits == 6 && syntax::timestamp(text).is_some();
            problem(BAD_TIME, "takes a time with microseconds, such as `2024-02-29T10:00:00.000000Z`").filter(|_| !good)
        }
        (Value::Str(text), _, Some("date-time")) if syntax::timestamp(text).is_none() => {
            problem(BAD_TIME, "takes a time such as `2024-02-29T10:00:00Z`")
        }
        _ => None,
    }
}

/// `512MB` and `1 gi` are `512Mi` and `1Gi`.
fn meant_quantity(text: &str) -> Option<String> {
    let (number, unit) = text.trim().split_at(text.trim().find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let unit = unit.trim();
    let scale = unit.chars().next()?.to_ascii_uppercase();
    let meant = match unit[scale.len_utf8()..].to_lowercase().as_str() {
        _ if Quantity::parse(&format!("1{unit}")).is_some() => format!("{number}{unit}"),
        "" | "b" | "i" | "ib" => format!("{number}{scale}i"),
        _ => return None,
    };
    Quantity::parse(&meant).filter(|_| !number.is_empty()).map(|_| meant)
}
