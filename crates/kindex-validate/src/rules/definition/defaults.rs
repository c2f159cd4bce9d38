//! A CRD's defaults, each checked against the schema that holds it.

use std::sync::Arc;

use kindex_graph::{Graph, TypeId};

use super::structure::DEFAULT;
use crate::cel::NOT_EVALUATED;
use crate::{At, Check, Options, Severity, Step, Validator};

/// The graph is the CRD's own.
pub(super) fn check(check: &mut Check, mut graph: Graph, defaults: &[(At, TypeId)]) {
    if defaults.is_empty() {
        return;
    }
    // The server judges a default as it is written, before the defaults of its fields apply.
    for ty in &mut graph.types {
        ty.default = None;
        ty.fields.iter_mut().for_each(|field| field.default = None);
    }
    let validator = Validator::new(Arc::new(graph), Options { minor: check.minor, ..Options::default() });
    for &(default, ty) in defaults {
        let findings = validator.check_custom_value(&mut default.nearest.clone(), ty, check.source);
        for finding in &findings.list {
            let at = finding.path.0.iter().fold(default, |at, step| match step {
                Step::Key(key) => at.get(key),
                Step::Index(index) => at.items().nth(*index).unwrap_or(at),
            });
            let reason = finding.message.replace("the document", "it").replace("The document", "it");
            if finding.rule.severity == Severity::Error {
                check.report(DEFAULT, at, format!("This default does not fit its own schema: {reason}"));
            } else if finding.rule == NOT_EVALUATED && !check.findings.has_errors() {
                check.report_incomplete(NOT_EVALUATED, at, reason);
            }
        }
    }
}
