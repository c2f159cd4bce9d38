//! Values made from types: manifests, request bodies and fragments.

mod commented;
mod demands;
mod fragment;
mod generator;
mod pattern;
mod repair;
mod rule;
mod scalar;
mod seeds;
mod yaml;

use kindex_graph::{Graph, Root, TypeId};
use serde_json::{Value, json};

pub use fragment::yaml_fragment;
pub use yaml::to_yaml;

use generator::Generator;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// It begins with `to_fill`, as comments.
    pub yaml: String,
    /// What the example may not satisfy, each as `path: what is needed`.
    pub to_fill: Vec<String>,
    /// The schema requires nothing, so the example shows no more than what the object is called.
    pub is_bare: bool,
}

/// The least that a server accepts.
pub fn minimal_example(graph: &Graph, root: Root) -> Example {
    let (value, to_fill) = Generator::root(graph, root);
    let says_nothing = |(key, value): (&String, &Value)| {
        matches!(key.as_str(), "apiVersion" | "kind" | "metadata") || *value == json!({})
    };
    let is_bare = value.as_object().is_some_and(|object| object.iter().all(says_nothing));
    Example { is_bare, ..Example::new(to_yaml(&value), to_fill) }
}

/// The minimal example, with every other field commented out and each one described.
pub fn full_example(graph: &Graph, root: Root) -> Example {
    let (value, to_fill) = Generator::root(graph, root);
    Example::new(commented::write(graph, root.ty(graph), &value), to_fill)
}

/// The least value of a type. `name` is what the value is called, and guides what a string says.
pub fn example_value(graph: &Graph, ty: TypeId, name: &str) -> Value {
    Generator::new(graph).value(ty, name, None)
}

/// The minimal example as data.
pub(crate) fn root_value(graph: &Graph, root: Root) -> Value {
    Generator::root(graph, root).0
}

impl Example {
    fn new(body: String, to_fill: Vec<String>) -> Self {
        let comments: String = to_fill.iter().map(|need| format!("# Fill in {}\n", yaml::comment(need))).collect();
        Self { yaml: comments + &body, to_fill, is_bare: false }
    }
}
