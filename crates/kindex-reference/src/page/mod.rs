//! Page models: what is said of a kind, a type, a field, an operation or a list of changes.
//!
//! Each fact is worked out here, once. The app, `explain`, `diff` and the editor's hover only lay a model out.
//! A description stays a `DocId`, since it may arrive late, and a link stays a `Place`, since each medium has its own URLs.
//! The app's first paint needs only `FieldLine`, `Heading` and `outline`, so keep those small.

mod badge;
mod changes;
mod field;
mod operation;
pub mod outline;
mod root;
mod value;

pub use badge::{Badge, Tone, count_of};
pub use changes::{ChangeSection, Tally, change_sections};
pub use field::{FieldLine, FieldPage};
pub use operation::{OperationPage, ParameterLine, SecurityLine};
pub use root::{Heading, RootPage, kind_badges};
pub use value::{Branches, ValueFacts};
