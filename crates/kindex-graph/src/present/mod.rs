//! The graph in words, the same for the page and the terminal.

mod constraints;
mod label;
mod sentence;

pub use label::Label;
pub use sentence::first_sentence;
