//! A graph and a manifest in, the API server's verdict out.

pub mod assist;
mod cel;
mod check;
mod compare;
mod decode;
mod definitions;
mod findings;
pub mod fix;
mod identify;
mod plan;
mod read;
mod syntax;
mod validate;
mod validator;

use check::{At, Check, places};
pub use compare::{Summary, check_together};
pub use definitions::{Definition, definitions};
pub use findings::diagnostic::{Diagnostic, Location, Remedy, Report, Severity, Status};
pub use findings::path::{Path, Step};
use findings::{hidden, rule, wording};
pub use kindex_releases::KNOWN_RELEASES;
pub use rule::{Rule, subjects};
use validate::{rules, schema};
pub use validator::{Options, Validator};
