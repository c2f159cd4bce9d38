//! What a value must satisfy, gathered from the parts of its type.

use kindex_graph::{Constraint, Field, Graph, Literal, Shape, TypeId};
use serde_json::Value;

/// A default may have defaults of its own, without end.
const MAX_DEFAULT_DEPTH: usize = 8;

/// A type, its `allOf` parts, and one of each set of alternatives.
pub(super) struct Demands<'g> {
    graph: &'g Graph,
    pub types: Vec<TypeId>,
}

impl<'g> Demands<'g> {
    pub fn of(graph: &'g Graph, ty: TypeId) -> Self {
        let mut types = vec![ty];
        let mut next = 0;
        while let Some(&ty) = types.get(next) {
            for constraint in &graph[ty].constraints {
                let parts = match constraint {
                    Constraint::AllOf(parts) => parts.as_slice(),
                    Constraint::AnyOf(choices) | Constraint::OneOf(choices) => {
                        let first = choices.iter().position(|&choice| graph[choice].shape != Shape::Null).unwrap_or(0);
                        choices.get(first..=first).unwrap_or_default()
                    }
                    _ => &[],
                };
                for part in parts {
                    if !types.contains(part) {
                        types.push(*part);
                    }
                }
            }
            next += 1;
        }
        Self { graph, types }
    }

    pub fn shape(&self) -> Shape {
        let types = || self.types.iter().map(|&ty| &self.graph[ty]);
        let implied = || {
            let has_keys = types().any(|ty| !ty.fields.is_empty() || ty.embedded_resource)
                || self.constraints().any(|constraint| matches!(constraint, Constraint::Required(_)));
            has_keys.then_some(Shape::Object).or(types().find_map(|ty| ty.items.and(Some(Shape::Array))))
        };
        types().map(|ty| ty.shape).find(|&shape| shape != Shape::Any).or_else(implied).unwrap_or(Shape::Any)
    }

    /// The allowed values of the most particular part that has some.
    pub fn values(&self) -> &'g [Literal] {
        let mut lists = self.types.iter().rev().map(|&ty| self.graph[ty].values.as_slice());
        let values = lists.find(|values| !values.is_empty()).unwrap_or_default();
        // An empty string or a null is allowed for "not set", and makes a poor example.
        let first = values.iter().position(|value| value.0 != "\"\"" && value.0 != "null");
        &values[first.unwrap_or(0)..]
    }

    pub fn constraints(&self) -> impl Iterator<Item = &'g Constraint> {
        self.types.iter().flat_map(|&ty| &self.graph[ty].constraints)
    }

    pub fn fields(&self, name: &str) -> Vec<&'g Field> {
        self.types.iter().filter_map(|&ty| self.graph[ty].field(name)).collect()
    }

    pub fn items(&self) -> Option<TypeId> {
        self.types.iter().find_map(|&ty| self.graph[ty].items)
    }

    /// The value as a server's rules see it.
    pub fn with_defaults(&self, value: &Value, depth: usize) -> Value {
        let inner = |ty, value: &Value| Self::of(self.graph, ty).with_defaults(value, depth + 1);
        match (value, self.items()) {
            (Value::Array(items), Some(ty)) => items.iter().map(|item| inner(ty, item)).collect(),
            (Value::Object(object), _) if depth < MAX_DEFAULT_DEPTH => {
                let mut defaulted = value.clone();
                for field in self.types.iter().flat_map(|&ty| &self.graph[ty].fields) {
                    let default = field.default.as_ref().map(Literal::to_value);
                    if let Some(member) = object.get(&field.name).or(default.as_ref()) {
                        defaulted[&field.name] = inner(field.ty, member);
                    }
                }
                defaulted
            }
            _ => value.clone(),
        }
    }
}
