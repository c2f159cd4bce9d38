//! A graph and a manifest in, the API server's verdict out.

pub mod assist;
mod at;
mod cel;
mod check;
mod decode;
mod definitions;
mod diagnostic;
mod document;
mod findings;
pub mod fix;
mod hidden;
mod object;
mod path;
mod places;
mod plan;
mod rule;
mod rules;
mod schema;
mod syntax;
mod together;
mod validator;
mod wording;

use at::At;
use check::Check;
pub use check::KNOWN_RELEASES;
pub use definitions::{Definition, definitions};
pub use diagnostic::{Diagnostic, Location, Remedy, Report, Severity, Status};
pub use path::{Path, Step};
pub use rule::{Rule, subjects};
pub use together::{Summary, check_together};
pub use validator::{Options, Validator};
