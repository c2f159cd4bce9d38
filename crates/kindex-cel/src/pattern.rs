//! Compiles a rule's regular expressions, and says what that costs. A short pattern can take megabytes.

use kindex_syntax as syntax;
use regex::{Error, Regex};

use crate::meter::EXPRESSION_LIMIT;

/// The sizes that a pattern is given room for, in turn. The compiler gives up as soon as it passes one.
const ROOMS: [usize; 6] = [SMALL, 4 * SMALL, 16 * SMALL, 64 * SMALL, 256 * SMALL, 10 << 20];
const SMALL: usize = 16 << 10;
const BYTES_PER_STEP: usize = 32;

/// A literal pattern that costs no more is free, as every one is on the server.
pub(crate) const ORDINARY_COST: usize = 5000;

pub(crate) struct CompiledPattern {
    pub regex: Result<Regex, Unusable>,
    /// The steps that compiling took.
    pub cost: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Unusable {
    Invalid,
    TooLarge,
}

impl CompiledPattern {
    pub fn compile(text: &str) -> Self {
        let (mut cost, reading) = (0_usize, syntax::regex_reading_cost(text));
        for room in ROOMS {
            cost = cost.saturating_add(reading).saturating_add(room / BYTES_PER_STEP);
            match (cost <= EXPRESSION_LIMIT).then(|| syntax::regex_within(text, room)).flatten() {
                Some(Ok(regex)) => return Self { regex: Ok(regex), cost },
                Some(Err(Error::CompiledTooBig(_))) => {}
                _ => break,
            }
        }
        Self { regex: Err(if syntax::is_regex(text) { Unusable::TooLarge } else { Unusable::Invalid }), cost }
    }
}
