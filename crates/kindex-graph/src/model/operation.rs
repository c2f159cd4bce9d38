use serde::{Deserialize, Serialize};

use super::{DocId, Edge, KindId, Literal, ParameterId, SpecId, TypeId};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Operation {
    /// Unique in the graph: a repeated id has a suffix.
    pub id: String,
    pub spec: SpecId,
    /// In capitals.
    pub method: String,
    pub path: String,
    pub summary: DocId,
    pub doc: DocId,
    pub tags: Vec<String>,
    /// The kind whose endpoint this is. For `deployments/scale` it is Deployment.
    pub kind: Option<KindId>,
    /// The Kubernetes verb, as RBAC names it: `get`, `list`, `watch`, `create`, `deletecollection`…
    pub verb: Option<String>,
    pub subresource: Option<String>,
    /// Those shared by the path come first.
    pub parameters: Vec<ParameterId>,
    pub body: Option<Body>,
    pub responses: Vec<Response>,
    /// Alternatives, each naming the schemes that it needs together, with their scopes.
    pub security: Vec<Vec<(String, Vec<String>)>>,
    pub deprecated: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// `path`, `query`, `header`, `cookie` or `form`.
    pub location: String,
    pub ty: TypeId,
    pub doc: DocId,
    pub required: bool,
    pub deprecated: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Body {
    pub doc: DocId,
    pub required: bool,
    pub content: Vec<Content>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Response {
    /// `200`, `4XX` or `default`.
    pub status: String,
    pub doc: DocId,
    pub content: Vec<Content>,
}

/// A schema, with the media types that carry it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Content {
    /// Joined by `, `: thousands of responses carry the same few, and one string each unpacks quickly.
    pub media_types: String,
    pub ty: Option<TypeId>,
    pub example: Option<Literal>,
}

impl Operation {
    pub(crate) fn edges(&mut self, visit: &mut dyn FnMut(Edge)) {
        visit(Edge::Spec(&mut self.spec));
        visit(Edge::Doc(&mut self.summary));
        visit(Edge::Doc(&mut self.doc));
        self.kind.iter_mut().for_each(|kind| visit(Edge::Kind(kind)));
        self.parameters.iter_mut().for_each(|parameter| visit(Edge::Parameter(parameter)));
        let body = self.body.iter_mut().map(|body| (&mut body.doc, &mut body.content));
        let responses = self.responses.iter_mut().map(|response| (&mut response.doc, &mut response.content));
        for (doc, content) in body.chain(responses) {
            visit(Edge::Doc(doc));
            content.iter_mut().flat_map(|content| &mut content.ty).for_each(|ty| visit(Edge::Type(ty)));
        }
    }
}

impl Parameter {
    pub(crate) fn edges(&mut self, visit: &mut dyn FnMut(Edge)) {
        visit(Edge::Type(&mut self.ty));
        visit(Edge::Doc(&mut self.doc));
    }
}
