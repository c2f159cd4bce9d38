//! The API server's hand-written checks of built-in kinds, and our advice on them. One file a subject.

pub(crate) mod expect;
mod subject;

pub(crate) use subject::{CheckFn, Quirk, Subject};

pub(crate) const SUBJECTS: &[&Subject] = &[expect::labels::SUBJECT];
