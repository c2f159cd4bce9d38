//! Values made from types: manifests, request bodies and fragments.

mod yaml;

use serde_json::{Value, json};

pub use yaml::to_yaml;

use crate::trail::Holder;
use crate::{FieldRef, Graph, Shape};

impl Graph {
    /// The YAML that leads to a field and gives it a value.
    pub fn yaml_fragment(&self, fields: &[FieldRef]) -> String {
        let Some(&last) = fields.last() else { return String::new() };
        let ty = &self[self.element(self[last].ty)];
        let mut value = ty.values.first().map(|value| value.to_value()).unwrap_or(match ty.shape {
            Shape::Boolean => json!(true),
            Shape::Integer | Shape::Number | Shape::IntOrString | Shape::Quantity => json!(1),
            Shape::String => json!("example"),
            _ => json!({}),
        });
        for &field in fields.iter().rev() {
            for holder in self.holders(self[field].ty).iter().rev() {
                value = if *holder == Holder::List { Value::Array(vec![value]) } else { json!({ "key": value }) };
            }
            value = json!({ &self[field].name: value });
        }
        to_yaml(&value)
    }
}
