//! The same keywords mean different things to different readers. A schema's origin says whom it is for.

use kindex_graph::Dialect;
use kindex_yaml::Node;

use crate::document::{Document, Format};
use crate::nodes::entries;
use crate::reference::Target;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// JSON Schema and OpenAPI, as their standards say.
    Plain,
    /// Generated from Go structs that a server decodes strictly: Kubernetes, and APIs built like it.
    GoStructs,
    /// A CRD whose unknown fields are pruned.
    Structural,
    /// A v1beta1 CRD that keeps unknown fields.
    Unpruned,
    /// Generated from Go structs for Java, and open to any field.
    Fabric8,
}

impl Origin {
    fn of(document: &Document) -> Self {
        let root = document.root;
        let mut definitions = tables(root).flat_map(Node::entries);
        if root.text("id").is_some_and(|id| id.contains("fabric8"))
            || definitions.next().is_some_and(|first| first.node.get("javaInterfaces").is_some())
        {
            return Self::Fabric8;
        }
        let paths = entries(root.get("paths"));
        let has_groups = paths.iter().any(|path| path.key.starts_with("/apis/"));
        // A chart's schema that borrows a few Kubernetes types is still read as JSON Schema.
        let has_root = document.format == Some(Format::JsonSchema) && root.get("properties").is_some();
        let is_kubernetes = tables(root).flat_map(Node::entries).any(|definition| {
            let has = |field| definition.node.get("properties").is_some_and(|fields| fields.get(field).is_some());
            (definition.key.starts_with("io.k8s.") || document.format == Some(Format::TypeScript))
                && has("apiVersion")
                && has("metadata")
                || definition.node.get("x-kubernetes-group-version-kind").is_some()
                || has_groups && has("apiVersion") && has("kind")
        });
        if is_kubernetes && !has_root { Self::GoStructs } else { Self::Plain }
    }

    pub fn dialect(self) -> Dialect {
        match self {
            Self::Plain => Dialect::Schema,
            Self::GoStructs | Self::Fabric8 => Dialect::Extension,
            Self::Structural | Self::Unpruned => Dialect::Custom,
        }
    }

    pub fn is_custom_resource(self) -> bool {
        matches!(self, Self::Structural | Self::Unpruned)
    }
}

/// The maps in which a document names its schemas.
pub fn tables<'a>(root: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    let components = root.get("components").and_then(|components| components.get("schemas"));
    [root.get("definitions"), root.get("$defs"), components].into_iter().flatten()
}

/// Where a schema stands, and so how it is read.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub document: &'a Document<'a>,
    /// What `#` refers to.
    pub base: &'a Node<'a>,
    pub origin: Origin,
    /// Below `allOf` and its like, a schema only adds conditions: it does not list all the fields.
    pub in_branch: bool,
    /// Keywords beside a `$ref` count from draft 2019-09 and OpenAPI 3.1 on.
    pub reads_beside_references: bool,
}

impl<'a> Scope<'a> {
    pub fn new(document: &'a Document<'a>, origin: Origin) -> Self {
        let root = document.root;
        let is_old = document.format == Some(Format::Swagger2)
            || root.text("openapi").is_some_and(|version| version.starts_with("3.0"))
            || root.text("$schema").is_some_and(|draft| draft.contains("draft-0"));
        Self { document, base: root, origin, in_branch: false, reads_beside_references: !is_old }
    }

    pub fn detect(document: &'a Document<'a>) -> Self {
        Self::new(document, Origin::of(document))
    }

    pub fn branch(self) -> Self {
        Self { in_branch: true, ..self }
    }

    pub fn target(self, node: &'a Node<'a>) -> Target<'a> {
        Target { document: self.document, base: self.base, node }
    }
}
