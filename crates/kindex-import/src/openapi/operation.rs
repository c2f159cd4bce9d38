//! The operations of a path. Swagger 2 and OpenAPI 3 differ only in where bodies and media types are written.

use kindex_graph::{Body, Content, Literal, Operation, Parameter, ParameterId, Response, Type};
use kindex_yaml::{Entry, Node};

use crate::endpoint::Endpoint;
use crate::importer::Importer;
use crate::nodes::{entries, is_set, items, literal, strings};
use crate::origin::{Origin, Scope};
use crate::prose::Prose;
use crate::reference::address;
use crate::schema::default;

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

impl<'a> Importer<'a> {
    pub(super) fn path_item(&mut self, root: &'a Node<'a>, scope: Scope<'a>, path: &'a str, item: &'a Node<'a>) {
        let endpoint = Endpoint::of(path).filter(|_| scope.origin == Origin::GoStructs);
        let mut shared = Operation::default();
        self.parameters(scope, item, "", &mut shared);
        for Entry { key: method, node, .. } in
            item.entries().iter().filter(|entry| METHODS.contains(&entry.key.as_ref()))
        {
            let inherited = |key| node.get(key).or_else(|| root.get(key));
            let media_types =
                |key| Some(strings(inherited(key)).collect::<Vec<_>>().join(", ")).filter(|joined| !joined.is_empty());
            let [consumes, produces] =
                ["consumes", "produces"].map(|key| media_types(key).unwrap_or_else(|| "application/json".into()));
            let prose = Prose::read(node.text("description").or_else(|| item.text("description")).unwrap_or_default());
            let mut operation = Operation {
                id: node
                    .text("operationId")
                    .filter(|id| !id.is_empty())
                    .map_or_else(|| made_up_id(method, path), String::from),
                method: method.to_uppercase(),
                path: path.into(),
                summary: self.doc(if node.get("summary").is_some() { node } else { item }, "summary"),
                doc: self.builder.doc(&prose.text),
                tags: strings(node.get("tags")).map(String::from).collect(),
                security: items(inherited("security")).iter().map(security).collect(),
                deprecated: is_set(node, "deprecated")
                    || prose.is_deprecated()
                    || endpoint.is_some_and(|endpoint| endpoint.watch && prose.text.contains("deprecated:")),
                ..shared.clone()
            };
            self.parameters(scope, node, &consumes, &mut operation);
            for content in operation
                .body
                .iter_mut()
                .flat_map(|body| &mut body.content)
                .filter(|content| content.media_types.is_empty())
            {
                content.media_types.clone_from(&consumes);
            }
            if let Some((scope, body)) = node.get("requestBody").and_then(|body| self.follow(scope, body)) {
                operation.body = Some(self.body(scope, body, &consumes));
            }
            for Entry { key, node, .. } in
                entries(node.get("responses")).iter().filter(|entry| !entry.key.starts_with("x-"))
            {
                let Some((scope, response)) = self.follow(scope, node) else { continue };
                let Body { doc, content, .. } = self.body(scope, response, &produces);
                operation.responses.push(Response { status: key.to_string(), doc, content });
            }
            if let Some(callbacks) = node.get("callbacks") {
                self.problems.add(scope.document, callbacks, "Callbacks are not supported, and are not shown.");
            }
            if let Some(endpoint) = endpoint {
                self.kinds.add_endpoint(self.builder.graph.operations.len(), endpoint, node);
            }
            self.builder.graph.operations.push(operation);
        }
    }

    /// Adds the parameters that `holder` lists. One of the same name and place replaces that of the path.
    fn parameters(&mut self, scope: Scope<'a>, holder: &'a Node<'a>, consumes: &str, operation: &mut Operation) {
        let shared = operation.parameters.len();
        for node in items(holder.get("parameters")) {
            let reference = node.text("$ref").map(|reference| (address(scope.base), reference));
            let id = reference.and_then(|key| self.shared_parameters.get(&key).copied()).or_else(|| {
                let (scope, node) = self.follow(scope, node)?;
                if node.text("in") == Some("body") {
                    operation.body = Some(self.body(scope, node, consumes));
                    return None;
                }
                self.parameter(scope, node).inspect(|&id| self.shared_parameters.extend(reference.map(|key| (key, id))))
            });
            let (Some(id), graph) = (id, &self.builder.graph) else { continue };
            let same = |other: &&mut ParameterId| {
                graph[**other].name == graph[id].name && graph[**other].location == graph[id].location
            };
            match operation.parameters[..shared].iter_mut().find(same) {
                Some(replaced) => *replaced = id,
                None => operation.parameters.push(id),
            }
        }
    }

    fn parameter(&mut self, scope: Scope<'a>, node: &'a Node<'a>) -> Option<ParameterId> {
        let (Some(name), Some(location)) = (node.text("name"), node.text("in")) else {
            self.problems.add(scope.document, node, "A parameter needs `name` and `in`.");
            return None;
        };
        let prose = Prose::read(node.text("description").unwrap_or_default());
        let ty = match node.get("schema").or_else(|| entries(node.get("content")).first()?.node.get("schema")) {
            Some(schema) => self.inline(scope, schema),
            // In Swagger 2 the parameter is its own schema.
            None => {
                let ty = self.undescribed(scope, node, &prose);
                match default(scope, node) {
                    None => ty,
                    default => self.builder.intern(Type { default, name: None, ..self.builder.graph[ty].clone() }),
                }
            }
        };
        let parameter = Parameter {
            name: name.into(),
            location: location.trim_end_matches("Data").into(),
            ty,
            doc: self.builder.doc(&prose.text),
            required: is_set(node, "required") || location == "path",
            deprecated: is_set(node, "deprecated") || prose.is_deprecated(),
        };
        Some(self.builder.parameter(parameter))
    }

    /// A request's or a response's body. `media_types` are those of Swagger 2, which lists them apart.
    fn body(&mut self, scope: Scope<'a>, node: &'a Node<'a>, media_types: &str) -> Body {
        let mut content: Vec<Content> = Vec::new();
        if let Some(schema) = node.get("schema") {
            let example = entries(node.get("examples")).first().map(|example| literal(&example.node));
            content.push(Content { media_types: media_types.into(), ty: Some(self.inline(scope, schema)), example });
        }
        for Entry { key, node, .. } in entries(node.get("content")) {
            let (ty, example) =
                (node.get("schema").map(|schema| self.inline(scope, schema)), self.example(scope, node));
            match content.last_mut().filter(|last| last.ty == ty && (example.is_none() || last.example == example)) {
                Some(last) => last.media_types.extend([", ", key]),
                None => content.push(Content { media_types: key.to_string(), ty, example }),
            }
        }
        Body { doc: self.doc(node, "description"), required: is_set(node, "required"), content }
    }

    fn example(&mut self, scope: Scope<'a>, media: &'a Node<'a>) -> Option<Literal> {
        let named = || self.follow(scope, &entries(media.get("examples")).first()?.node)?.1.get("value");
        media.get("example").or_else(named).map(literal)
    }
}

fn security(requirement: &Node) -> Vec<(String, Vec<String>)> {
    let scheme = |entry: &Entry| (entry.key.to_string(), strings(Some(&entry.node)).map(String::from).collect());
    requirement.entries().iter().map(scheme).collect()
}

/// `getPetsId` for `GET /pets/{id}`.
fn made_up_id(method: &str, path: &str) -> String {
    method.to_owned() + &crate::naming::pascal_case(path)
}
