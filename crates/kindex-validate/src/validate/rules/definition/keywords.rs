//! Decodes the schemas below `items` and `additionalProperties`, which the published types leave open.
//!
//! The server checks the types of their keywords, but lets unknown keywords pass.

use kindex_graph::{Extra, TypeId, closest};

use super::structure::IGNORED_KEYWORD;
use crate::decode::{WRONG_TYPE, mismatch, types};
use crate::wording::code;
use crate::{At, Check, Remedy};

const SCHEMA_TYPE: &str = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps";

/// Checks one schema, as far as the next `items` or `additionalProperties`.
pub(super) fn decode(check: &mut Check, schema: At) {
    if let Some(ty) = check.graph.type_named(SCHEMA_TYPE) {
        value(check, schema, ty);
    }
}

fn value(check: &mut Check, at: At, id: TypeId) {
    let ty = &check.graph[id];
    if !at.nearest.is_null() && !types::fits(at.nearest, ty) {
        let (message, remedy) = mismatch::explain(at.nearest, ty, &check.path(at), check.source, check.findings);
        check.report(WRONG_TYPE, at, message).remedy = remedy;
        return;
    }
    for (item, items) in at.items().zip(ty.items.iter().cycle()) {
        value(check, item, *items);
    }
    for (key, child) in at.entries() {
        match (ty.field(key), ty.extra) {
            (Some(field), _) => value(check, child, field.ty),
            (None, Extra::Typed(values)) => value(check, child, values),
            (None, Extra::Closed) => {
                ignored(check, key, child, closest(key, ty.fields.iter().map(|field| &*field.name)))
            }
            (None, _) => {}
        }
    }
}

fn ignored(check: &mut Check, key: &str, at: At, meant: Option<&str>) {
    let hint = meant.map_or(".".into(), |meant| format!("; did you mean {}?", code(meant)));
    let message = format!("The server does not know the keyword {}, and drops it here without a word{hint}", code(key));
    check.report_key(IGNORED_KEYWORD, at, message).remedy = meant.map(|meant| Remedy::Rename(meant.into()));
}
