//! The bounds and step of a number in a custom resource, by the server's arithmetic.
//!
//! Against a whole number it drops each limit's fraction, and it divides other numbers in floating point.

use kindex_graph::{Constraint, Type};
use kindex_yaml::{Node, Value};

/// What the number must be, such as "at least 1", when it is not.
pub(super) fn unmet(node: &Node, ty: &Type) -> Option<String> {
    ty.constraints.iter().find_map(|constraint| {
        let (Constraint::Minimum(written)
        | Constraint::ExclusiveMinimum(written)
        | Constraint::Maximum(written)
        | Constraint::ExclusiveMaximum(written)
        | Constraint::MultipleOf(written)) = constraint
        else {
            return None;
        };
        let limit: f64 = written.0.parse().ok()?;
        let (order, divides) = match node.value {
            Value::Int(value) => (value.cmp(&(limit as i64)), value.checked_rem(limit as i64) == Some(0)),
            Value::Float(value) => (value.partial_cmp(&limit)?, is_nearly_whole(quotient(value, limit))),
            _ => return None,
        };
        let (bound, holds) = match constraint {
            Constraint::Minimum(_) => ("at least", order.is_ge()),
            Constraint::ExclusiveMinimum(_) => ("more than", order.is_gt()),
            Constraint::Maximum(_) => ("at most", order.is_le()),
            Constraint::ExclusiveMaximum(_) => ("less than", order.is_lt()),
            _ => ("a multiple of", divides),
        };
        let is_step = matches!(constraint, Constraint::MultipleOf(_));
        (!holds).then(|| match node.value {
            Value::Int(_) if limit.fract() != 0.0 && (is_step || order.is_eq()) => {
                format!("{bound} {written} (for a whole number the server takes {})", limit.trunc())
            }
            Value::Float(value) if is_step && (quotient(value, limit) - (value / limit).round()).abs() < 1e-6 => {
                format!("{bound} {written} (in the server's floating-point arithmetic)")
            }
            _ => format!("{bound} {written}"),
        })
    })
}

fn quotient(value: f64, step: f64) -> f64 {
    if step < 1.0 { 1.0 / step * value } else { value / step }
}

/// As in the server, a quotient may exceed a whole number by a relative 2e-9. One just below it is refused.
fn is_nearly_whole(number: f64) -> bool {
    number.fract() == 0.0 || (number > 1.0 && number.fract() / (number + number.trunc()) < 1e-9)
}
