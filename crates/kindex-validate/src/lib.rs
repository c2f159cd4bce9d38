//! A graph and a manifest in, the API server's verdict out.

mod at;
mod cel;
mod check;
mod diagnostic;
mod findings;
pub mod fix;
mod path;
mod rule;
mod rules;
mod syntax;
mod together;
mod validator;
mod wording;

use at::At;
use check::Check;
pub use check::KNOWN_RELEASES;
pub use diagnostic::{Diagnostic, Location, Remedy, Report, Severity, Status};
pub use path::{Path, Step};
pub use rule::Rule;
pub use together::{Summary, check_together};
pub use validator::{Options, Validator, definitions};
