//! Checks a value against its type's own keywords.

use jsonschema::error::ValidationErrorKind as Kind;
use kindex_graph::{Constraint, Dialect, Literal, Shape, Type};
use kindex_yaml::{Node, Value};

use super::allowed::{self, as_yaml};
use super::{ALLOWED_VALUE, FORMAT, NUMBER_RANGE, PATTERN, SIZE, Walk, lists, numbers};
use crate::plan::keywords::{Compiled, Keywords, MISSING_FIELD, UNCHECKED_KEYWORD};
use crate::syntax;
use crate::wording::{code, count, list};
use crate::{At, Check, Remedy};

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
            // The server takes a schema with a `format` and no `type` for a string's.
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
                let message = format!("{} takes {}, not {}.", check.label(at), format.description, check.show(at));
                check.report(FORMAT, at, message);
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
                let message = format!("{} must match {wanted}, and {} does not.", check.label(at), check.show(at));
                check.report(PATTERN, at, message);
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
