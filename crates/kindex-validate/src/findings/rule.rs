//! The identity of a check. The rule reference is generated from these.

use crate::Severity;

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// What must hold, in one sentence.
    pub summary: &'static str,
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
