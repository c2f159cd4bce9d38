//! CEL, as Kubernetes has it: an expression's type, its cost and its value.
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
mod value;

pub use checker::Program;
pub use environment::Environment;
pub use evaluate::Evaluator;
pub use expression::{Expression, is_identifier};
pub use field_path::field_path;
pub use meter::{EXPRESSION_LIMIT, Fault, Meter, OBJECT_LIMIT, Outcome};
pub use parse::Refusal;
pub use schema::Schema;
pub use types::Type;
pub use value::Value;
