//! The YAML that leads to a field and gives it a value.

use kindex_graph::{FieldRef, Graph, Holder, Root, TypeId};
use serde_json::{Value, json};

use super::demands::Demands;
use super::generator::{Generator, overlay};
use super::judge::Judge;
use super::{root_value, seeds, to_yaml};

/// An excerpt of a manifest: the path to a field, a value for it, and the fields without which it is not allowed.
pub fn yaml_fragment(graph: &Graph, fields: &[FieldRef], judge: Judge) -> String {
    let Some(&last) = fields.last() else { return String::new() };
    let mut value = Generator::new(graph, judge).illustration(last, seed_along(graph, fields, judge).as_ref());
    for (at, &field) in fields.iter().enumerate().rev() {
        let mut object = seeds::companions(graph, &fields[at..]).cloned().unwrap_or_default();
        match (object.get_mut(&graph[field].name).and_then(|list| list.get_mut(0)), value.get(0)) {
            // The companions are in the same item of a list.
            (Some(item), Some(own)) => overlay(item, own),
            _ => overlay(&mut object, &json!({ &graph[field].name: value })),
        }
        value = match fields[..at].last() {
            Some(&holder) => held_by(graph, graph[holder].ty, object),
            None => object,
        };
    }
    to_yaml(&value)
}

/// What the kind's example, and the seeds of the types on the way, say of the last field. The outermost wins.
fn seed_along(graph: &Graph, fields: &[FieldRef], judge: Judge) -> Option<Value> {
    // Only a rule above the field ties it to the rest of the example. Without one, the rest need not be judged.
    let has_rules =
        |field: &FieldRef| Demands::of(graph, field.owner).types.iter().any(|&ty| !graph[ty].rules.is_empty());
    let judge: Judge = if fields.iter().any(has_rules) { judge } else { &|_| Vec::new() };
    let mut outer = graph.kind_of(fields[0].owner).map(|kind| root_value(graph, Root::Kind(kind), judge));
    for &field in fields {
        let mut object = seeds::seed(graph, field.owner).cloned().unwrap_or_default();
        if let Some(outer) = &outer {
            overlay(&mut object, outer.get(0).unwrap_or(outer));
        }
        let seed = object.get(&graph[field].name).filter(|seed| !seed.is_null());
        outer = seed.or_else(|| seeds::sample(graph, field)).cloned();
    }
    outer
}

/// An element, inside the lists and maps that a value of this type has around it.
pub(super) fn held_by(graph: &Graph, ty: TypeId, element: Value) -> Value {
    graph.holders(ty).iter().rev().fold(element, |inner, holder| match holder {
        Holder::List => Value::Array(vec![inner]),
        Holder::Map => json!({ "key": inner }),
    })
}
