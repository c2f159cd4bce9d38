//! One type's own keywords, compiled. Bounds, steps and uniqueness go through the `jsonschema` crate.
//!
//! `required` and `enum` are a look-up each. They are nearly all that built-in kinds have, so the first result does
//! not wait for a schema to compile.

use std::sync::OnceLock;

use jsonschema::Validator;
use kindex_graph::{Constraint, Literal, Type, TypeId};
use kindex_yaml::{Node, Span, Value};
use rustc_hash::FxHashSet;
use serde_json::json;

use crate::rules;
use crate::syntax::{self, Format};

// More than one stage reports these.
rules! {
    MISSING_FIELD: Error "missing-field" "A required field is written, or has a default.";
    UNCHECKED_KEYWORD: Warning "unchecked-keyword" "A schema keyword that cannot be evaluated, or a value that only a newer release may allow, makes the document incomplete.";
}

pub(crate) struct Keywords {
    pub required: Vec<String>,
    pub allowed: Allowed,
    pub validator: Compiled,
    pub pattern: Option<Pattern>,
    pattern_fields: Vec<(Pattern, TypeId)>,
    pub format: Option<Format>,
}

pub(crate) enum Compiled {
    NoKeywords,
    Ready(Validator),
    Broken,
}

/// As much as one CEL rule may take.
const MAX_READING_COST: usize = 1_000_000;

/// RE2 where it can read the pattern, as the API server does; else ECMAScript, as JSON Schema does.
pub struct Pattern {
    pub text: String,
    pub is_too_costly: bool,
    re2: OnceLock<Option<regex::Regex>>,
    ecma: OnceLock<Option<Validator>>,
}

/// The generic builder would be compiled into this crate as a second copy, of 250 KB gzipped.
fn compile(schema: &serde_json::Value) -> Option<Validator> {
    jsonschema::draft6::new(schema).ok()
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let is_too_costly = syntax::regex_reading_cost(text) > MAX_READING_COST;
        Self { text: text.into(), is_too_costly, re2: OnceLock::new(), ecma: OnceLock::new() }
    }

    pub fn matches(&self, text: &str) -> Option<bool> {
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

#[derive(Default)]
pub(crate) struct Allowed {
    texts: FxHashSet<String>,
    others: FxHashSet<serde_json::Value>,
}

impl Allowed {
    pub fn new(values: &[Literal]) -> Self {
        let mut allowed = Self::default();
        for value in values {
            // By way of a node, `1.0` becomes `1`, as it does in a manifest.
            match Node::from_json(&value.to_value(), Span::default()).to_json() {
                serde_json::Value::String(text) => allowed.texts.insert(text),
                other => allowed.others.insert(other),
            };
        }
        allowed
    }

    /// Where no value is listed, any is allowed.
    pub fn has(&self, node: &Node) -> bool {
        (self.texts.is_empty() && self.others.is_empty())
            || node.as_str().map_or_else(|| self.others.contains(&node.to_json()), |text| self.texts.contains(text))
    }

    /// The server converts a number to the type of each listed value: it drops the fraction, or takes it for a character.
    pub fn has_converted(&self, node: &Node) -> bool {
        match node.value {
            Value::Float(number) => self.others.contains(&(number as i64).into()),
            Value::Int(code) => {
                u32::try_from(code).ok().and_then(char::from_u32).is_some_and(|c| self.texts.contains(&c.to_string()))
            }
            _ => false,
        }
    }
}

pub(crate) fn prefix_items(ty: &Type) -> &[TypeId] {
    let prefix =
        ty.constraints.iter().find_map(|c| if let Constraint::PrefixItems(types) = c { Some(types) } else { None });
    prefix.map_or(&[], Vec::as_slice)
}
