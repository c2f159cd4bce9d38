//! A way down from a kind or a type to a field.

use crate::{FieldPath, FieldRef, Graph, Holder, KindId, Place, TypeId};

/// What a path starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Kind(KindId),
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

    pub fn kind(self) -> Option<KindId> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }

    /// An inline schema, such as an operation's body, has no name and so no place.
    pub fn has_place(self, graph: &Graph) -> bool {
        !matches!(self, Self::Type(ty) if graph[ty].name.is_none())
    }

    pub fn place(self, graph: &Graph) -> Place {
        self.field_place(graph, Vec::new())
    }

    /// The place of a field below, whether or not it exists.
    pub fn field_place(self, graph: &Graph, path: FieldPath) -> Place {
        match self {
            Self::Kind(kind) => Place::Kind(graph[kind].gvk.clone(), path),
            Self::Type(ty) => Place::Type(graph[ty].name.clone().unwrap_or_default(), path),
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
        self.root.field_place(graph, self.fields.iter().map(|&field| graph[field].name.clone()).collect())
    }
}

impl Graph {
    /// The kind or the type that a place starts from, if this graph has it.
    pub fn root_at(&self, place: &Place) -> Option<Root> {
        match place {
            Place::Kind(gvk, _) => self.kind(&gvk.api_version(), &gvk.kind).map(Root::Kind),
            Place::Type(name, _) => self.type_named(name).map(Root::Type),
            Place::Operation(_) => None,
        }
    }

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
