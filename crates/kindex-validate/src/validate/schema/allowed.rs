//! `enum`: the values that a type allows.

use kindex_graph::Literal;
use kindex_yaml::{Node, Span, Value, quote_if_needed};
use rustc_hash::FxHashSet;

use super::ALLOWED_VALUE;
use crate::wording::{MAX_COMPARED, code, list, nearest};
use crate::{At, Check, Remedy};

#[derive(Default)]
pub(super) struct Allowed {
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

pub(super) fn report(check: &mut Check, at: At, values: &[Literal]) {
    let names = || values.iter().map(Literal::bare);
    let near = at.as_str().and_then(|text| nearest(text, names()).filter(|near| *near != text));
    let ending = near.filter(|_| values.len() > 1).map_or(".".into(), |near| format!("; did you mean {}?", code(near)));
    let message = format!("{} must be {}, not {}{ending}", check.label(at), list(names(), "or"), check.show(at));
    let meant = near.and_then(|near| values.iter().find(|value| value.bare() == near));
    // Where `m` and `M` are both allowed, the case is the meaning.
    let in_other_case = || names().filter(|name| name.eq_ignore_ascii_case(at.text()));
    let safe = values.len() <= MAX_COMPARED && in_other_case().eq(near);
    check.report(ALLOWED_VALUE, at, message).remedy = meant.map(|meant| Remedy::Replace { yaml: as_yaml(meant), safe });
}

pub(super) fn as_yaml(value: &Literal) -> String {
    value.to_value().as_str().map_or_else(|| value.0.clone(), |text| quote_if_needed(text).into_owned())
}
