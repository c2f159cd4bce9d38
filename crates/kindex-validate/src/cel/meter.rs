//! How an evaluation fails, and the bound on its work.

use std::cell::Cell;

use super::value::Value;

pub(super) type Outcome<'a, T = Value<'a>> = Result<T, Fault>;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Fault {
    /// The server fails too, which rejects the object. It is worded as a clause.
    Error(String),
    /// The values have the wrong types for the operation.
    Mismatch,
    /// What the server would answer is not known.
    Unsupported(&'static str),
}

pub(super) fn error<T>(reason: impl Into<String>) -> Outcome<'static, T> {
    Err(Fault::Error(reason.into()))
}

/// Counts work in about the server's units: one for a step, or for ten characters.
pub(super) struct Meter {
    left: Cell<usize>,
}

impl Meter {
    pub fn new(limit: usize) -> Self {
        Self { left: Cell::new(limit) }
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    /// Once it has failed, it always does.
    pub fn charge(&self, cost: usize) -> Outcome<'static, ()> {
        self.left.set(self.left().saturating_sub(cost));
        if self.left() == 0 { Err(Fault::Unsupported("it needs more work than the cost limit allows")) } else { Ok(()) }
    }
}
