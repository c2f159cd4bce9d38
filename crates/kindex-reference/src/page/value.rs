//! What a type demands of a value, whether a field, a parameter or a whole document holds it.

use kindex_graph::{CelRule, Constraint, DocId, Field, Graph, Literal, Shape, Type, TypeId};

use crate::present::{constraint_phrases, label};

/// For a list or a map, it covers the elements too.
#[derive(Debug)]
pub struct ValueFacts<'g> {
    /// The description of the elements' type.
    pub type_doc: DocId,
    pub default: Option<&'g Literal>,
    /// Empty when any will do.
    pub values: Vec<&'g Literal>,
    /// Phrases such as "at most 63 characters".
    pub constraints: Vec<String>,
    pub branches: Vec<Branches>,
    pub rules: Vec<&'g CelRule>,
    pub examples: Vec<&'g Literal>,
}

/// The types that a keyword combines, if any has a page to link to. The constraints describe the others.
#[derive(Debug)]
pub struct Branches {
    pub title: &'static str,
    /// Each with what picks it, under a discriminator: `species: cat`.
    pub types: Vec<(Option<String>, TypeId)>,
}

impl<'g> ValueFacts<'g> {
    pub fn of_field(graph: &'g Graph, field: &'g Field) -> Self {
        Self { default: default(graph, field), ..Self::of_type(graph, field.ty) }
    }

    pub fn of_type(graph: &'g Graph, ty: TypeId) -> Self {
        let both = || with_element(graph, ty);
        let mut constraints = constraint_phrases(graph, ty);
        let of_elements = both().skip(1).filter_map(|element| element.default.as_ref());
        constraints.extend(of_elements.map(|value| format!("each defaults to {}", value.bare())));
        Self {
            type_doc: graph[graph.element(ty)].doc,
            default: graph[ty].default.as_ref(),
            values: allowed_values(graph, ty),
            constraints,
            branches: both().flat_map(|ty| &ty.constraints).filter_map(|it| branches(graph, it)).collect(),
            rules: rules(graph, ty).collect(),
            examples: both().flat_map(|ty| &ty.examples).collect(),
        }
    }
}

pub(super) fn default<'g>(graph: &'g Graph, field: &'g Field) -> Option<&'g Literal> {
    field.default.as_ref().or(graph[field.ty].default.as_ref())
}

pub(super) fn rules(graph: &Graph, ty: TypeId) -> impl Iterator<Item = &CelRule> {
    with_element(graph, ty).flat_map(|ty| &ty.rules)
}

/// Those that the type lists, or else its parts. Alternatives count only if none of them admits other values.
pub(super) fn allowed_values(graph: &Graph, ty: TypeId) -> Vec<&Literal> {
    let mut values = Vec::new();
    for ty in with_element(graph, ty) {
        values.extend(&ty.values);
        for constraint in &ty.constraints {
            let is_listed = |&part: &TypeId| !graph[part].values.is_empty() || graph[part].shape == Shape::Null;
            let parts = match constraint {
                _ if !values.is_empty() => break,
                Constraint::AllOf(parts) => {
                    parts.iter().find(|part| is_listed(part)).map_or(&[][..], std::slice::from_ref)
                }
                Constraint::AnyOf(parts) | Constraint::OneOf(parts) if parts.iter().all(is_listed) => parts,
                _ => continue,
            };
            parts.iter().for_each(|&part| values.extend(&graph[part].values));
        }
    }
    values
}

/// The type and, if it is a list or a map, that of its elements.
fn with_element(graph: &Graph, ty: TypeId) -> impl Iterator<Item = &Type> {
    let element = graph.element(ty);
    [ty, element].into_iter().take(if element == ty { 1 } else { 2 }).map(|ty| &graph[ty])
}

fn branches(graph: &Graph, constraint: &Constraint) -> Option<Branches> {
    let (title, types) = match constraint {
        Constraint::OneOf(types) => ("One of", types),
        Constraint::AnyOf(types) => ("Any of", types),
        Constraint::AllOf(types) => ("All of", types),
        Constraint::Discriminator { field, mapping } => {
            let types = mapping.iter().map(|(value, ty)| (Some(format!("{field}: {value}")), *ty));
            return Some(Branches { title: "Discriminator", types: types.collect() });
        }
        _ => return None,
    };
    let has_link = types.iter().any(|&ty| label(graph, ty).link.is_some());
    has_link.then(|| Branches { title, types: types.iter().map(|&ty| (None, ty)).collect() })
}
