//! A way down from a kind or a type to a field.

use crate::{FieldRef, Graph, Holder, KindId, Place, TypeId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Kind(KindId),
    /// A named type.
    Type(TypeId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trail {
    pub root: Root,
    pub fields: Vec<FieldRef>,
}

impl Root {
    pub fn ty(self, graph: &Graph) -> TypeId {
        match self {
            Self::Kind(kind) => graph[kind].ty,
            Self::Type(ty) => ty,
        }
    }

    /// `Deployment` or `Probe`.
    pub fn name(self, graph: &Graph) -> &str {
        match self {
            Self::Kind(kind) => &graph[kind].gvk.kind,
            Self::Type(ty) => graph[ty].short_name().unwrap_or_default(),
        }
    }
}

impl Trail {
    pub fn at(root: Root) -> Self {
        Self { root, fields: Vec::new() }
    }

    /// The type of the value at the end.
    pub fn ty(&self, graph: &Graph) -> TypeId {
        self.fields.last().map_or(self.root.ty(graph), |&field| graph[field].ty)
    }

    pub fn place(&self, graph: &Graph) -> Place {
        let path = self.fields.iter().map(|&field| graph[field].name.clone()).collect();
        match self.root {
            Root::Kind(kind) => Place::Kind(graph[kind].gvk.clone(), path),
            Root::Type(ty) => Place::Type(graph[ty].name.clone().unwrap_or_default(), path),
        }
    }
}

impl Graph {
    /// The page of a named type: its kind's, if it has one.
    pub fn root_of(&self, ty: TypeId) -> Root {
        self.kind_of(ty).map_or(Root::Type(ty), Root::Kind)
    }

    /// `spec.containers[].image`. A map that is stepped through reads `.*`.
    pub fn path_text(&self, fields: &[FieldRef]) -> String {
        let mut text = String::new();
        for (index, &field) in fields.iter().enumerate() {
            text.push_str(&self[field].name);
            if index + 1 < fields.len() {
                text.push_str(&self.holder_text(self[field].ty));
                text.push('.');
            }
        }
        text
    }

    /// The path to what the last field holds: `spec.containers[]`.
    pub fn element_path_text(&self, fields: &[FieldRef]) -> String {
        self.path_text(fields) + &fields.last().map(|&last| self.holder_text(self[last].ty)).unwrap_or_default()
    }

    /// `[]` for each list and `.*` for each map around the type's element.
    pub fn holder_text(&self, ty: TypeId) -> String {
        self.holders(ty).iter().map(|holder| if *holder == Holder::List { "[]" } else { ".*" }).collect()
    }
}
