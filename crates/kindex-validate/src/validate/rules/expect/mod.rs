//! The small checks that rules are written with, as methods of `Check`.
//!
//! Each takes the rule to report under, words the message, and says whether the value passed. An absent value passes
//! unless the method says otherwise. None allocates when it passes.

pub(crate) mod labels;
mod members;
mod text;
mod values;

pub(crate) use labels::{SelectorValues, unmet_term};
pub(crate) use members::repeats;
pub(crate) use values::IntOrPercent;
