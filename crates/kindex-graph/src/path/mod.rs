//! The ways to name a field.

mod place;
mod trail;
mod written;

pub use place::{FieldPath, Place};
pub use trail::{Root, Trail};
pub use written::{UnknownField, is_item, path_steps};
