//! The list of all rules, for the rule reference and for checking the ids in settings.

use crate::{Rule, cel, compare, decode, findings, identify, plan, read, schema};

/// Every rule, under the heading of its subject.
pub fn subjects() -> Vec<(&'static str, Vec<&'static Rule>)> {
    let stages = [
        ("Documents", [read::RULES, identify::RULES, findings::RULES].concat()),
        ("Decoding", decode::RULES.into()),
        ("Schema keywords", [plan::keywords::RULES, schema::RULES].concat()),
        ("CEL", cel::RULES.into()),
        ("Several objects", compare::RULES.into()),
    ];
    stages
        .into_iter()
        .chain(crate::rules::SUBJECTS.iter().map(|subject| (subject.title, subject.rules.into())))
        .collect()
}
