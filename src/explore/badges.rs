//! Facts short enough to stand beside a name.

use kindex_graph::{Field, Graph, Kind, ListType, Role};
use leptos::prelude::*;

use crate::ui::{Badge, badges};

/// A longer default is left to the detail pane.
const MAX_DEFAULT_LENGTH: usize = 24;

pub fn field_badges(graph: &Graph, field: &Field) -> AnyView {
    let (ty, element) = (&graph[field.ty], &graph[graph.element(field.ty)]);
    let default = field.default.as_ref().or(ty.default.as_ref()).map(|value| value.bare());
    let rules = ty.rules.len() + if std::ptr::eq(ty, element) { 0 } else { element.rules.len() };
    badges([
        field.required.then(|| Badge::toned("required", "error")),
        (field.deprecated || element.deprecated).then(|| Badge::toned("deprecated", "warning")),
        field.read_only.then(|| Badge::plain("read-only")),
        default.map(|value| match value.len() {
            ..=MAX_DEFAULT_LENGTH => Badge::plain(format!("default {value}")),
            _ => Badge::plain("has a default"),
        }),
        Badge::count(element.values.len(), "value"),
        match &ty.list_type {
            Some(ListType::Map(keys)) => Some(Badge::plain(format!("keyed by {}", keys.join(", ")))),
            _ => None,
        },
        Badge::count(rules, "rule"),
    ])
}

pub fn kind_badges(graph: &Graph, kind: &Kind) -> AnyView {
    badges([
        kind.namespaced.map(|namespaced| Badge::plain(if namespaced { "namespaced" } else { "cluster-scoped" })),
        kind.deprecation.is_some().then(|| Badge::toned("deprecated", "warning")),
        (!kind.served && kind.role == Role::Resource).then(|| Badge::toned("not served", "warning")),
        (graph.specs.len() > 1).then(|| Badge::plain(format!("from {}", graph[kind.spec].title))),
    ])
}
