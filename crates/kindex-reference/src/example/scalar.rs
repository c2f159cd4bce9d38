//! Strings and numbers that honour their format, pattern and bounds.

use kindex_graph::{Constraint, Literal, Shape};
use serde_json::{Value, json};

use super::demands::Demands;
use super::generator::Generator;
use super::judge::{Judge, Query};
use crate::constraint_phrase;

const MAX_LENGTH: usize = 1000;

const BY_FORMAT: [(&str, &str); 28] = [
    ("bsonobjectid", "507f1f77bcf86cd799439011"),
    ("byte", "ZXhhbXBsZQ=="),
    ("cidr", "192.0.2.0/24"),
    ("creditcard", "4111111111111111"),
    ("date", "2025-01-01"),
    ("datetime", "2025-01-01T00:00:00Z"),
    ("duration", "1m"),
    ("email", "user@example.com"),
    ("hexcolor", "#336699"),
    ("hostname", "example.com"),
    ("int64", "1"),
    ("ipv4", "192.0.2.1"),
    ("ipv6", "2001:db8::1"),
    ("isbn", "9780306406157"),
    ("isbn10", "0306406152"),
    ("isbn13", "9780306406157"),
    ("jsonpointer", "/example"),
    ("mac", "00:00:5e:00:53:01"),
    ("rgbcolor", "rgb(51,102,153)"),
    ("ssn", "000-00-0000"),
    ("time", "12:00:00Z"),
    ("uint64", "1"),
    ("uri", "https://example.com"),
    ("url", "https://example.com"),
    ("uuid", "123e4567-e89b-42d3-a456-426614174000"),
    ("uuid3", "123e4567-e89b-32d3-a456-426614174000"),
    ("uuid4", "123e4567-e89b-42d3-a456-426614174000"),
    ("uuid5", "123e4567-e89b-52d3-a456-426614174000"),
];

/// By how a field's name ends. A pattern that the fitting one does not match tries all the others.
const BY_NAME: [(&str, &str); 22] = [
    ("namespace", "default"),
    ("hostname", "example.com"),
    ("controllername", "example.com/controller"),
    ("name", "example"),
    ("host", "example.com"),
    ("domain", "example.com"),
    ("url", "https://example.com"),
    ("uri", "https://example.com"),
    ("endpoint", "https://example.com"),
    ("server", "https://example.com"),
    ("image", "nginx:1.29"),
    ("path", "/example"),
    ("interval", "1m"),
    ("timeout", "1m"),
    ("duration", "1m"),
    ("period", "1m"),
    ("schedule", "0 * * * *"),
    ("email", "user@example.com"),
    ("cidr", "192.0.2.0/24"),
    ("protocol", "TCP"),
    ("apiversion", "v1"),
    ("version", "1.0.0"),
];

/// A value that fits the type: the seed if it does, else the likeliest that does.
pub(super) fn make(generator: &mut Generator, demands: &Demands, name: &str, seed: Option<&Value>) -> Value {
    let (name, variant) = (name.to_ascii_lowercase(), generator.variant);
    let usual = if name.ends_with("port") { 80 } else { 1 } + variant as i64;
    let mut candidates: Vec<Value> = seed.into_iter().cloned().collect();
    let types = demands.types.iter().map(|&ty| &generator.graph[ty]);
    candidates.extend(types.flat_map(|ty| ty.examples.iter().chain(&ty.default)).map(|example| example.to_value()));
    candidates.extend(demands.values().iter().map(|value| value.to_value()));
    match demands.shape() {
        Shape::Null => candidates.push(Value::Null),
        Shape::Boolean => candidates.push(json!(true)),
        Shape::Quantity => candidates.push(json!(if name.contains("cpu") { "100m" } else { "1Gi" })),
        Shape::String => candidates.extend(strings(generator, demands, &name).into_iter().map(Value::String)),
        shape => candidates.extend(numbers(demands, usual, shape == Shape::Number)),
    }
    let chosen =
        candidates.iter().position(|candidate| unmet(demands, candidate, generator.judge).is_none()).unwrap_or(0);
    let value = candidates.swap_remove(chosen);
    if let Some(constraint) = unmet(demands, &value, generator.judge) {
        generator.need(&constraint.map_or("an allowed value".into(), |it| constraint_phrase(generator.graph, it)));
    }
    value
}

fn strings(generator: &Generator, demands: &Demands, name: &str) -> Vec<String> {
    let format = demands.types.iter().find_map(|&ty| generator.graph[ty].format.as_ref());
    let format = format.map(|format| format.replace('-', "")).unwrap_or_default();
    let formatted = BY_FORMAT.iter().find(|(known, _)| *known == format);
    let named = BY_NAME.iter().find(|(ending, _)| name.strip_suffix('s').unwrap_or(name).ends_with(ending));
    let likely = formatted.or(named).map_or("example", |(_, text)| text);
    let numbered = (generator.variant > 0 && formatted.is_none()).then(|| format!("{likely}{}", generator.variant + 1));
    let mut strings: Vec<String> = numbered.into_iter().chain([likely.into()]).collect();
    let (mut least, mut most) = (0, MAX_LENGTH);
    for constraint in demands.constraints() {
        match constraint {
            Constraint::MinLength(length) => least = (*length).min(MAX_LENGTH as u64) as usize,
            Constraint::MaxLength(length) => most = (*length).min(MAX_LENGTH as u64) as usize,
            _ => {}
        }
    }
    strings.push(likely.chars().chain(std::iter::repeat('x')).take(likely.len().max(least).min(most)).collect());
    for constraint in demands.constraints() {
        let Constraint::Pattern(pattern) = constraint else { continue };
        strings.extend(BY_NAME.iter().map(|(_, text)| text.to_string()));
        strings.extend((generator.judge)(Query::Samples { pattern: pattern.clone(), min_length: least }));
    }
    strings
}

/// The usual number, then those at and near each bound.
fn numbers(demands: &Demands, usual: i64, allows_fractions: bool) -> Vec<Value> {
    let mut bounds = Vec::new();
    let mut step = 1.0;
    for constraint in demands.constraints() {
        match constraint {
            Constraint::Minimum(bound)
            | Constraint::ExclusiveMinimum(bound)
            | Constraint::Maximum(bound)
            | Constraint::ExclusiveMaximum(bound) => bounds.extend(bound.to_value().as_f64()),
            Constraint::MultipleOf(factor) => step = factor.to_value().as_f64().unwrap_or(1.0),
            _ => {}
        }
    }
    let mut numbers = vec![usual as f64];
    for near in bounds.iter().chain(&[1.0]) {
        numbers.extend([0.0, 1.0, -1.0].map(|offset| ((near / step).ceil() + offset) * step));
    }
    numbers.extend(bounds.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0));
    let number = |value: f64| {
        if value.fract() == 0.0 { Some(json!(value as i64)) } else { allows_fractions.then(|| json!(value)) }
    };
    numbers.into_iter().filter_map(number).collect()
}

/// The first keyword that a scalar breaks; `Some(None)` when it is not among the allowed values.
pub(super) fn unmet<'g>(demands: &Demands<'g>, value: &Value, judge: Judge) -> Option<Option<&'g Constraint>> {
    let allowed = demands.values();
    if !allowed.is_empty() && !allowed.iter().any(|allowed| allowed.to_value() == *value) {
        return Some(None);
    }
    let compare = |bound: &Literal, holds: fn(f64, f64) -> bool| {
        value.as_f64().zip(bound.to_value().as_f64()).is_none_or(|(value, bound)| holds(value, bound))
    };
    let length = value.as_str().map(|text| text.chars().count() as u64);
    let holds = |constraint: &&Constraint| match constraint {
        Constraint::Minimum(bound) => compare(bound, |value, bound| value >= bound),
        Constraint::ExclusiveMinimum(bound) => compare(bound, |value, bound| value > bound),
        Constraint::Maximum(bound) => compare(bound, |value, bound| value <= bound),
        Constraint::ExclusiveMaximum(bound) => compare(bound, |value, bound| value < bound),
        Constraint::MultipleOf(step) => compare(step, |value, step| (value / step).fract() == 0.0),
        Constraint::MinLength(least) => length.is_none_or(|length| length >= *least),
        Constraint::MaxLength(most) => length.is_none_or(|length| length <= *most),
        Constraint::Pattern(pattern) => value
            .as_str()
            .is_none_or(|text| !judge(Query::Match { pattern: pattern.clone(), text: text.into() }).is_empty()),
        _ => true,
    };
    demands.constraints().find(|constraint| !holds(constraint)).map(Some)
}
