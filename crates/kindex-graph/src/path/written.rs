//! Paths as people write them, and as findings, search and JSONPath print them.

use std::collections::VecDeque;

use crate::{Extra, FieldRef, Graph, Holder, Root, Shape, Trail, TypeId, UnknownKind, closest};

/// Any item of a list, or any value of a map.
const ANY: &str = "*";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{owner} has no field {written}{}", suggestion.as_ref().map(|path| format!("; did you mean {path}?")).unwrap_or_default())]
pub struct UnknownField {
    /// The path as far as it exists.
    pub owner: String,
    pub written: String,
    pub suggestion: Option<String>,
}

/// Parts `a.b[0]["c.d"]` into `a`, `b`, `*` and `c.d`. A final dot gives an empty step.
pub fn path_steps(mut text: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    while !text.is_empty() {
        let (step, rest) = match text.as_bytes() {
            [b'[', quote @ (b'"' | b'\''), ..] => {
                let (key, rest) = text[2..].split_once(char::from(*quote)).unwrap_or((&text[2..], ""));
                (key, rest.trim_start_matches(']'))
            }
            [b'[', ..] => (ANY, text.split_once(']').map_or("", |(_, rest)| rest)),
            _ => {
                let name = text.strip_prefix('.').unwrap_or(text);
                name.split_at(name.find(['.', '[']).unwrap_or(name.len()))
            }
        };
        steps.push(step);
        text = rest;
    }
    steps
}

/// Whether a step stands for an item of a list: an index, or any.
pub fn is_item(step: &str) -> bool {
    step == ANY || step.parse::<u32>().is_ok()
}

impl Graph {
    /// The kind that a name means, or else the type with that full or short name.
    pub fn resolve_root(&self, written: &str) -> Result<Root, UnknownKind> {
        self.resolve_kind(written).map(Root::Kind).or_else(|unknown| {
            let is_named = |&ty: &TypeId| self[ty].short_name().is_some_and(|name| name.eq_ignore_ascii_case(written));
            let ty = self.type_named(written).or_else(|| self.definitions().find(is_named));
            ty.map(|ty| self.root_of(ty)).ok_or(unknown)
        })
    }

    /// Extends a trail by steps. Indices and keys may be written or left out.
    pub fn follow(&self, mut trail: Trail, steps: &[&str]) -> Result<Trail, UnknownField> {
        let mut holders = VecDeque::from(self.holders(trail.ty(self)));
        for &step in steps.iter().filter(|step| !step.is_empty()) {
            let children = self.children(trail.ty(self));
            if let Some(&field) = children.iter().find(|&&field| self[field].name == step) {
                trail.fields.push(field);
                holders = self.holders(self[field].ty).into();
            } else if is_item(step) {
                holders.pop_front();
            } else if let Some(map) = holders.iter().position(|&holder| holder == Holder::Map) {
                // A key may have dots, as in `labels.app.kubernetes.io/name`.
                if children.is_empty() {
                    break;
                }
                holders.drain(..=map);
            } else if children.is_empty() && self.is_free_form(&trail) {
                break;
            } else {
                return Err(self.unknown_field(&trail, &children, step));
            }
        }
        Ok(trail)
    }

    fn is_free_form(&self, trail: &Trail) -> bool {
        let ty = &self[self.element(trail.ty(self))];
        matches!(ty.shape, Shape::Any | Shape::Object) && ty.extra != Extra::Closed
    }

    fn unknown_field(&self, trail: &Trail, children: &[FieldRef], step: &str) -> UnknownField {
        let owner = format!("{}.{}", trail.root.name(self), self.path_text(&trail.fields));
        let near = closest(step, children.iter().map(|&field| self[field].name.as_str())).map(String::from);
        let suggestion = near.or_else(|| self.nearest_below(trail, step).map(|fields| self.path_text(&fields)));
        UnknownField { owner: owner.trim_end_matches('.').into(), written: step.into(), suggestion }
    }

    /// The shortest path to a field of this name, for when levels were left out.
    fn nearest_below(&self, trail: &Trail, name: &str) -> Option<Vec<FieldRef>> {
        let mut entered = vec![false; self.types.len()];
        let mut waiting = VecDeque::from([(trail.ty(self), trail.fields.clone())]);
        while let Some((ty, above)) = waiting.pop_front() {
            for field in self.children(ty) {
                let fields = [&above[..], &[field]].concat();
                if self[field].name == name {
                    return Some(fields);
                }
                if !std::mem::replace(&mut entered[self[field].ty.index()], true) {
                    waiting.push_back((self[field].ty, fields));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::path_steps;

    #[test]
    fn brackets_hold_an_index_a_filter_or_a_key() {
        assert_eq!(path_steps(r#"a.b[0][].c["d.é/f"]['g'].h"#), ["a", "b", "*", "*", "c", "d.é/f", "g", "h"]);
        assert_eq!(path_steps(r#".a[?(@.name=="b")].c."#), ["a", "*", "c", ""]);
        assert_eq!(path_steps(r#"a["b"#), ["a", "b"]);
    }
}
