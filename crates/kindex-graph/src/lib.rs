//! The type graph, its packed form and the queries on it.
//!
//! Nothing here does I/O or knows which format a graph was imported from.

mod builder;
mod descriptions;
mod diff;
mod example;
mod kinds;
mod layer;
mod lookup;
mod model;
pub mod neighbourhood;
mod operations;
mod order;
mod pack;
mod place;
mod present;
mod references;
mod search;
pub mod spec_file;
mod suggest;
mod trail;
mod written_path;

pub use builder::GraphBuilder;
pub use diff::{Aspect, Change, Diff, Presence, Verb, introduced_in, presence};
pub use example::{Example, to_yaml};
pub use kinds::{UnknownKind, version_order};
pub use lookup::{FieldRef, OBJECT_META};
pub use model::*;
pub use operations::{OperationGroup, Snippets};
pub use order::sorted;
pub use pack::{Packed, UnpackError, Unpacking};
pub use place::{FieldPath, Place};
pub use present::{Label, first_sentence};
pub use references::{MAX_PATHS, OperationUse, Use, Uses};
pub use search::{Hit, Marked, SearchIndex, Section};
pub use suggest::{closest, is_one_slip};
pub use trail::{Root, Trail};
pub use written_path::{UnknownField, path_steps};
