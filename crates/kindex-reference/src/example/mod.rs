//! Values made from types: manifests, request bodies and fragments.

mod commented;
mod demands;
mod fragment;
mod generator;
mod judge;
mod repair;
mod scalar;
mod seeds;
mod yaml;

use kindex_graph::{Graph, Root, TypeId};
use serde_json::{Value, json};

pub use fragment::yaml_fragment;
pub use judge::{Answers, Judge, Query};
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
pub fn minimal_example(graph: &Graph, root: Root, judge: Judge) -> Example {
    let (value, to_fill) = Generator::root(graph, root, judge);
    let says_nothing = |(key, value): (&String, &Value)| {
        matches!(key.as_str(), "apiVersion" | "kind" | "metadata") || *value == json!({})
    };
    let is_bare = value.as_object().is_some_and(|object| object.iter().all(says_nothing));
    Example { is_bare, ..Example::new(to_yaml(&value), to_fill) }
}

/// The minimal example, with every other field commented out and each one described.
pub fn full_example(graph: &Graph, root: Root, judge: Judge) -> Example {
    let (value, to_fill) = Generator::root(graph, root, judge);
    Example::new(commented::write(graph, root.ty(graph), &value, judge), to_fill)
}

/// The least value of a type. `name` is what the value is called, and guides what a string says.
pub(crate) fn example_value(graph: &Graph, ty: TypeId, name: &str, judge: Judge) -> Value {
    Generator::new(graph, judge).value(ty, name, None)
}

/// The minimal example as data.
pub(crate) fn root_value(graph: &Graph, root: Root, judge: Judge) -> Value {
    Generator::root(graph, root, judge).0
}

impl Example {
    fn new(body: String, to_fill: Vec<String>) -> Self {
        let comments: String = to_fill.iter().map(|need| format!("# Fill in {}\n", yaml::comment(need))).collect();
        Self { yaml: comments + &body, to_fill, is_bare: false }
    }
}
