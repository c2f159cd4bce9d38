//! Constraints, as things to compare.

use crate::{Constraint, Graph, Literal, Shape, Type};

/// Each thing that a type demands of a value, as a phrase.
pub(super) fn demands(graph: &Graph, ty: &Type) -> Vec<String> {
    // The parts of `allOf` are compared by their fields.
    let keywords = ty.constraints.iter().filter(|constraint| !matches!(constraint, Constraint::AllOf(_)));
    let rules =
        ty.rules.iter().map(|rule| format!("rule {}", rule.rule.split_whitespace().collect::<Vec<_>>().join(" ")));
    let format = ty.format.iter().filter(|_| ty.shape == Shape::String).map(|format| format!("format {format}"));
    keywords.map(|constraint| graph.constraint_phrase(constraint)).chain(rules).chain(format).collect()
}

/// Whether `after` admits all that `before` did.
pub(super) fn loosens(before: &Constraint, after: &Constraint) -> bool {
    use Constraint::*;
    let number = |bound: &Literal| bound.to_value().as_f64();
    match (before, after) {
        (Minimum(old) | ExclusiveMinimum(old), Minimum(new)) | (ExclusiveMinimum(old), ExclusiveMinimum(new)) => {
            number(new) <= number(old)
        }
        (Maximum(old) | ExclusiveMaximum(old), Maximum(new)) | (ExclusiveMaximum(old), ExclusiveMaximum(new)) => {
            number(new) >= number(old)
        }
        (MinLength(old), MinLength(new))
        | (MinItems(old), MinItems(new))
        | (MinProperties(old), MinProperties(new)) => new <= old,
        (MaxLength(old), MaxLength(new))
        | (MaxItems(old), MaxItems(new))
        | (MaxProperties(old), MaxProperties(new)) => new >= old,
        (AnyOf(old), AnyOf(new)) | (OneOf(old), OneOf(new)) => new.len() > old.len(),
        _ => false,
    }
}
