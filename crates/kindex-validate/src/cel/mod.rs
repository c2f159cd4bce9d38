//! CEL, as Kubernetes has it: checking an expression, and running a CRD's `x-kubernetes-validations`.
//!
//! The `cel` crate parses. Checking and evaluating are ours, because they follow the schema's types, count cost as the
//! server does, and read the manifest's tree in place.

mod checker;
mod compare;
mod environment;
mod estimate;
mod evaluate;
mod expression;
mod field_path;
mod library;
mod meter;
mod parse;
mod pattern;
mod schema;
#[cfg(test)]
mod tests;
mod types;
mod validations;
mod value;

pub(crate) use checker::Program;
pub(crate) use environment::Environment;
pub(crate) use expression::is_identifier;
pub(crate) use field_path::field_path;
pub(crate) use library::is_semantic_version;
pub(crate) use schema::Schema;
pub(crate) use types::Type;
pub(crate) use validations::{NOT_EVALUATED, Programs, RULES};

/// Why an expression was not compiled, as a clause: "it ends too early".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The server refuses it too.
    Invalid(String),
    /// The server may take it.
    Unsupported(String),
}
