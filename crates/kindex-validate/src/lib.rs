//! A graph and a manifest in, the API server's verdict out.

mod check;
mod compare;
mod decode;
mod definitions;
mod findings;
mod identify;
mod plan;
mod read;
mod validate;
mod validator;

use check::{At, Check, places};
pub use compare::{Summary, check_together};
pub use decode::UNKNOWN_FIELD;
pub use definitions::{Definition, definitions};
pub use findings::diagnostic::{Diagnostic, Location, Remedy, Report, Severity, Status};
pub use findings::path::{Path, Step};
use findings::{hidden, rule, wording};
pub use kindex_releases::KNOWN_RELEASES;
use kindex_syntax as syntax;
pub use rule::{Rule, subjects};
use validate::{cel, rules, schema};
pub use validator::{Options, Validator};
