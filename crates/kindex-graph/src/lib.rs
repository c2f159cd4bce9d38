//! The type graph, its packed form and the queries on it.
//!
//! Nothing here does I/O or knows which format a graph was imported from.

mod builder;
mod layer;
mod lookup;
mod model;
mod pack;
mod place;
mod suggest;

pub use builder::GraphBuilder;
pub use lookup::{FieldRef, OBJECT_META};
pub use model::*;
pub use pack::{Packed, UnpackError};
pub use place::{FieldPath, Place};
pub use suggest::closest;
