//! A type in a few characters: `[]Container`, `map[string]string`, `int32`.

use std::fmt;

use kindex_graph::{Constraint, Extra, Graph, Shape, TypeId};

/// Lists and alternatives may hold themselves, so a label stops at this depth.
const MAX_DEPTH: usize = 4;
const MAX_ALTERNATIVES: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Label {
    /// `[]` or `map[string]`, once for each level.
    pub prefix: String,
    pub name: String,
    /// The definition that `name` stands for.
    pub link: Option<TypeId>,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.prefix, self.name)
    }
}

/// How a use of the type reads. A named type goes by its name.
pub fn label(graph: &Graph, ty: TypeId) -> Label {
    label_at(graph, ty, 0)
}

/// What the type itself is, without its name: `object` for `Probe`.
pub fn shape_label(graph: &Graph, ty: TypeId) -> Label {
    shape_label_at(graph, ty, 0)
}

fn label_at(graph: &Graph, ty: TypeId, depth: usize) -> Label {
    match graph[ty].short_name() {
        Some(name) => Label { prefix: String::new(), name: name.into(), link: Some(ty) },
        None => shape_label_at(graph, ty, depth),
    }
}

fn shape_label_at(graph: &Graph, id: TypeId, depth: usize) -> Label {
    let ty = &graph[id];
    let plain = |name: &str| Label { name: name.into(), ..Label::default() };
    let holding = |prefix: &str, inner| {
        let inner = label_at(graph, inner, depth + 1);
        Label { prefix: format!("{prefix}{}", inner.prefix), ..inner }
    };
    if depth > MAX_DEPTH {
        return plain("…");
    }
    match (ty.shape, ty.items, ty.extra) {
        (Shape::Array | Shape::Any, Some(items), _) => holding("[]", items),
        (Shape::Object | Shape::Any, _, Extra::Typed(values)) if ty.fields.is_empty() => holding("map[string]", values),
        (Shape::Object | Shape::Any, ..) if !ty.fields.is_empty() => plain("object"),
        (Shape::Object, ..) => composed_label(graph, id, depth).unwrap_or_else(|| plain("object")),
        (Shape::Any, ..) => composed_label(graph, id, depth).unwrap_or_else(|| plain("any")),
        (Shape::Array, ..) => Label { prefix: "[]".into(), ..plain("any") },
        (Shape::Unknown, ..) => plain("unknown"),
        (Shape::Null, ..) => plain("null"),
        (Shape::Boolean, ..) => plain("boolean"),
        (Shape::Integer, ..) => plain(ty.format.as_deref().filter(|f| f.contains("int")).unwrap_or("integer")),
        (Shape::Number, ..) => plain("number"),
        (Shape::String, ..) => plain("string"),
        (Shape::IntOrString, ..) => plain("int | string"),
        (Shape::Quantity, ..) => plain("quantity"),
    }
}

/// `Cat | Dog` for alternatives, `Pet & object` for parts.
fn composed_label(graph: &Graph, ty: TypeId, depth: usize) -> Option<Label> {
    let (parts, joint) = graph[ty].constraints.iter().find_map(|constraint| match constraint {
        Constraint::AnyOf(parts) | Constraint::OneOf(parts) => Some((parts, " | ")),
        Constraint::AllOf(parts) => Some((parts, " & ")),
        _ => None,
    })?;
    let mut labels = Vec::new();
    for &part in parts.iter().take(MAX_ALTERNATIVES) {
        let label = label_at(graph, part, depth + 1);
        if label.to_string() != "any" && !labels.contains(&label) {
            labels.push(label);
        }
    }
    if labels.len() < 2 {
        return labels.pop();
    }
    let mut names: Vec<String> = labels.iter().map(Label::to_string).collect();
    names.extend((parts.len() > MAX_ALTERNATIVES).then(|| "…".into()));
    Some(Label { name: names.join(joint), ..Label::default() })
}
