//! One type's own keywords. Bounds, steps and uniqueness go through the `jsonschema` crate.
//!
//! `required` and `enum` are a look-up each. They are nearly all that built-in kinds have, so the first result does
//! not wait for a schema to compile.

use std::sync::OnceLock;

use jsonschema::Validator;
use jsonschema::error::ValidationErrorKind as Kind;
use kindex_graph::{Constraint, Literal, Shape, Type, TypeId};
use kindex_yaml::{Node, Value};
use serde_json::json;

use super::allowed::{self, Allowed, as_yaml};
use super::{
    ALLOWED_VALUE, FORMAT, MISSING_FIELD, NUMBER_RANGE, PATTERN, SIZE, UNCHECKED_KEYWORD, Walk, lists, numbers,
};
use crate::decode::Dialect;
use crate::syntax::{self, Format};
use crate::wording::{code, count, list};
use crate::{At, Check, Remedy};

pub(crate) struct Keywords {
    required: Vec<String>,
    allowed: Allowed,
    validator: Compiled,
    pattern: Option<Pattern>,
    pattern_fields: Vec<(Pattern, TypeId)>,
    format: Option<Format>,
}

enum Compiled {
    NoKeywords,
    Ready(Validator),
    Broken,
}

/// As much as one CEL rule may take.
const MAX_READING_COST: usize = 1_000_000;

/// RE2 where it can read the pattern, as the API server does; else ECMAScript, as JSON Schema does.
struct Pattern {
    text: String,
    is_too_costly: bool,
    re2: OnceLock<Option<regex::Regex>>,
    ecma: OnceLock<Option<Validator>>,
}

/// The generic builder would be compiled into this crate as a second copy, of 250 KB gzipped.
fn compile(schema: &serde_json::Value) -> Option<Validator> {
    jsonschema::draft6::new(schema).ok()
}

impl Pattern {
    fn new(text: &str) -> Self {
        let is_too_costly = syntax::regex_reading_cost(text) > MAX_READING_COST;
        Self { text: text.into(), is_too_costly, re2: OnceLock::new(), ecma: OnceLock::new() }
    }

    fn matches(&self, text: &str) -> Option<bool> {
        if self.is_too_costly {
            return None;
        }
        self.re2.get_or_init(|| syntax::regex(&self.text)).as_ref().map(|regex| regex.is_match(text)).or_else(|| {
            let ecma = self.ecma.get_or_init(|| compile(&json!({ "pattern": self.text }))).as_ref()?;
            Some(ecma.is_valid(&text.into()))
        })
    }
}

impl Keywords {
    pub fn new(ty: &Type, required_fields: &[&str]) -> Self {
        let mut required: Vec<String> = required_fields.iter().map(|name| (*name).into()).collect();
        let mut schema = serde_json::Map::new();
        let (mut pattern, mut pattern_fields) = (None, Vec::new());
        for constraint in &ty.constraints {
            match constraint {
                Constraint::Required(names) => required.extend(names.iter().cloned()),
                Constraint::Pattern(text) => pattern = Some(Pattern::new(text)),
                Constraint::PatternFields(text, ty) => pattern_fields.push((Pattern::new(text), *ty)),
                _ => schema.extend(keyword(constraint).map(|(name, value)| (name.into(), value))),
            }
        }
        required.sort();
        required.dedup();
        let validator = if schema.is_empty() {
            Compiled::NoKeywords
        } else {
            compile(&schema.into()).map_or(Compiled::Broken, Compiled::Ready)
        };
        Self {
            required,
            allowed: Allowed::new(&ty.values),
            validator,
            pattern,
            pattern_fields,
            format: ty.format.as_deref().and_then(syntax::format),
        }
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required.binary_search_by(|required| required.as_str().cmp(name)).is_ok()
    }

    /// The types that `patternProperties` gives this key.
    pub fn pattern_fields(&self, key: &str) -> impl Iterator<Item = TypeId> {
        self.pattern_fields.iter().filter(|(pattern, _)| pattern.matches(key) == Some(true)).map(|(_, ty)| *ty)
    }
}

fn keyword(constraint: &Constraint) -> Option<(&'static str, serde_json::Value)> {
    Some(match constraint {
        Constraint::Minimum(limit) => ("minimum", limit.to_value()),
        Constraint::ExclusiveMinimum(limit) => ("exclusiveMinimum", limit.to_value()),
        Constraint::Maximum(limit) => ("maximum", limit.to_value()),
        Constraint::ExclusiveMaximum(limit) => ("exclusiveMaximum", limit.to_value()),
        Constraint::MultipleOf(step) => ("multipleOf", step.to_value()),
        Constraint::MinLength(limit) => ("minLength", json!(limit)),
        Constraint::MaxLength(limit) => ("maxLength", json!(limit)),
        Constraint::MinItems(limit) => ("minItems", json!(limit)),
        Constraint::MaxItems(limit) => ("maxItems", json!(limit)),
        Constraint::MinProperties(limit) => ("minProperties", json!(limit)),
        Constraint::MaxProperties(limit) => ("maxProperties", json!(limit)),
        Constraint::UniqueItems => ("uniqueItems", json!(true)),
        _ => return None,
    })
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn keywords(&mut self, at: At<'a>, ty: &'a Type, keywords: &'a Keywords) {
        if at.nearest.is_map() {
            for name in &keywords.required {
                if !self.check.entry(at, name).exists() {
                    self.fail(|check| report_missing(check, at, ty, name));
                }
            }
        }
        let is_listed = keywords.allowed.has(at.nearest)
            || (self.dialect == Dialect::Custom && keywords.allowed.has_converted(at.nearest));
        if !is_listed {
            self.fail(|check| allowed::report(check, at, &ty.values));
        }
        match &keywords.validator {
            Compiled::Ready(_) if self.dialect == Dialect::Custom && at.nearest.as_float().is_some() => {
                if let Some(wanted) = numbers::unmet(at.nearest, ty).filter(|_| is_listed) {
                    self.fail(|check| _ = check.must_be(NUMBER_RANGE, at, &wanted));
                }
            }
            Compiled::Ready(validator) => {
                let instance = instance(at.nearest, ty);
                if !validator.is_valid(&instance) {
                    self.fail(|check| {
                        validator.iter_errors(&instance).for_each(|error| report(check, at, ty, error.kind()))
                    });
                }
            }
            Compiled::Broken => {
                let message =
                    format!("{} was not fully checked, because its schema is not valid.", self.check.label(at));
                self.check.report_incomplete(UNCHECKED_KEYWORD, at, message);
            }
            Compiled::NoKeywords => {}
        }
        let Some(text) = at.as_str() else {
            // Where a schema has no `type`, a format stands for one.
            if self.dialect == Dialect::Custom
                && ty.shape == Shape::Any
                && !at.nearest.is_list()
                && ty.format.as_deref().is_some_and(syntax::is_known_format)
            {
                self.fail(|check| {
                    _ = check.must_be(FORMAT, at, "a string, as its schema has a `format` and no `type`")
                });
            }
            return;
        };
        if let Some(format) = &keywords.format
            && self.dialect == Dialect::Custom
            && !(format.accepts)(text)
        {
            self.fail(|check| {
                _ = check.report(
                    FORMAT,
                    at,
                    format!("{} takes {}, not {}.", check.label(at), format.description, check.show(at)),
                )
            });
        }
        let Some(pattern) = &keywords.pattern else { return };
        match pattern.matches(text) {
            Some(true) => {}
            Some(false) => self.fail(|check| {
                let wanted = if pattern.text.len() <= 120 {
                    format!("the pattern `{}`", pattern.text)
                } else {
                    "the pattern in its schema".into()
                };
                check.report(
                    PATTERN,
                    at,
                    format!("{} must match {wanted}, and {} does not.", check.label(at), check.show(at)),
                );
            }),
            None => {
                let message =
                    format!("The pattern of {} could not be read, so it was not checked.", self.check.label(at));
                self.check.report_incomplete(UNCHECKED_KEYWORD, at, message);
            }
        }
    }
}

/// The value as JSON. Only `uniqueItems` looks inside members, so they are otherwise left out.
fn instance(node: &Node, ty: &Type) -> serde_json::Value {
    match &node.value {
        Value::List(items) if !ty.constraints.contains(&Constraint::UniqueItems) => items.iter().map(|_| ()).collect(),
        Value::Map(entries) => entries.iter().map(|entry| (entry.key.as_ref(), ())).collect(),
        _ => node.to_json(),
    }
}

fn report<'a>(check: &mut Check<'a>, at: At<'a>, ty: &Type, kind: &Kind) {
    let number = |bound: &str, limit: &dyn std::fmt::Display| {
        (NUMBER_RANGE, format!("must be {bound} {limit}, not {}", check.show(at)))
    };
    let size = |bound: &str, limit: u64, noun: &str| {
        let actual = at.as_str().map_or(at.len(), |text| text.chars().count());
        let problem = if (limit, actual) == (1, 0) {
            "must not be empty".into()
        } else {
            format!("must have {bound} {}, not {actual}", count(limit, noun))
        };
        (SIZE, problem)
    };
    let (rule, problem) = match kind {
        Kind::UniqueItems => return lists::check(check, at, &kindex_graph::ListType::Set),
        Kind::Minimum { limit } => number("at least", limit),
        Kind::ExclusiveMinimum { limit } => number("more than", limit),
        Kind::Maximum { limit } => number("at most", limit),
        Kind::ExclusiveMaximum { limit } => number("less than", limit),
        Kind::MultipleOf { multiple_of } => number("a multiple of", multiple_of),
        Kind::MinLength { limit } => size("at least", *limit, "character"),
        Kind::MaxLength { limit } => size("at most", *limit, "character"),
        Kind::MinItems { limit } => size("at least", *limit, "item"),
        Kind::MaxItems { limit } => size("at most", *limit, "item"),
        Kind::MaxProperties { limit: 1 } => {
            (SIZE, format!("takes only one key, but has {}", list(at.entries().map(|(key, _)| key), "and")))
        }
        Kind::MinProperties { limit: 1 } if !ty.fields.is_empty() && at.is_empty() => {
            (SIZE, format!("needs one of {}", list(ty.fields.iter().map(|field| &field.name), "or")))
        }
        Kind::MinProperties { limit } => size("at least", *limit, "key"),
        Kind::MaxProperties { limit } => size("at most", *limit, "key"),
        _ => (ALLOWED_VALUE, "does not satisfy its schema".into()),
    };
    check.report(rule, at, format!("{} {problem}.", check.label(at)));
}

fn report_missing<'a>(check: &mut Check<'a>, at: At<'a>, ty: &Type, name: &'a str) {
    let field = ty.field(name).map(|field| &check.graph[field.ty]);
    let values = field.map_or(&[][..], |field| &field.values);
    let choice =
        if values.is_empty() { String::new() } else { format!(": {}", list(values.iter().map(Literal::bare), "or")) };
    let yaml = match (values, field.map(|field| field.shape)) {
        ([only], _) => as_yaml(only),
        (_, Some(Shape::Object)) => "{}".into(),
        (_, Some(Shape::Array)) => "[]".into(),
        _ => String::new(),
    };
    let owner = ty.short_name().map_or_else(|| check.label(at), str::to_owned);
    check
        .report(MISSING_FIELD, at.get(name), format!("{owner} needs the field {}{choice}.", code(name)))
        .remedy(Remedy::Add(yaml));
}
