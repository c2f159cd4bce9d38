//! The API server's hand-written checks of built-in kinds, and our advice on them. One file a subject.

pub(crate) mod custom;
pub(crate) mod expect;
pub(crate) mod metadata;
mod subject;

pub(crate) use subject::{CheckFn, Quirk, Subject};

pub(crate) const SUBJECTS: &[&Subject] = &[
    // One a line, in the order of the rule reference.
    metadata::SUBJECT,
    expect::labels::SUBJECT,
    custom::SUBJECT,
];
