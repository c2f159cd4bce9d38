//! The identity of a check. The rule reference is generated from these.

use crate::Severity;

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// What must hold, in one sentence.
    pub summary: &'static str,
}

/// Every rule, under the heading of its subject.
pub fn subjects() -> Vec<(&'static str, Vec<&'static Rule>)> {
    use crate::{cel, compare, decode, findings, identify, read, schema};
    let stages = [
        ("Documents", [read::RULES, identify::RULES, findings::RULES].concat()),
        ("Decoding", decode::RULES.into()),
        ("Schema keywords", schema::RULES.into()),
        ("CEL", cel::RULES.into()),
        ("Several objects", compare::RULES.into()),
    ];
    stages
        .into_iter()
        .chain(crate::rules::SUBJECTS.iter().map(|subject| (subject.title, subject.rules.into())))
        .collect()
}

/// Declares a file's rules, and `RULES`, the list of them.
macro_rules! rules {
    ($($name:ident: $severity:ident $id:literal $summary:literal;)*) => {
        $(pub const $name: &$crate::Rule =
            &$crate::Rule { id: $id, severity: $crate::Severity::$severity, summary: $summary };)*
        pub(crate) const RULES: &[&$crate::Rule] = &[$($name),*];
    };
}
pub(crate) use rules;
