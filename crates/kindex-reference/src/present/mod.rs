//! The graph in words, the same for the page and the terminal.

mod constraints;
mod label;
mod sentence;

pub(crate) use constraints::list_type_phrase;
pub use constraints::{constraint_phrase, constraint_phrases};
pub use label::{Label, label, shape_label};
pub use sentence::first_sentence;
