//! Swagger 2 and OpenAPI 3: all that a document says besides its schemas.

mod operation;

use kindex_graph::{Credential, SecurityScheme, Tag};
use kindex_yaml::{Entry, Node};

use crate::document::Document;
use crate::importer::Importer;
use crate::nodes::{entries, items, literal, strings};
use crate::origin::Scope;

impl<'a> Importer<'a> {
    pub fn openapi(&mut self, document: &'a Document<'a>) {
        let (scope, root) = (self.scope(document), document.root);
        if let Some(info) = root.get("info").filter(|_| self.spec.title.is_empty()) {
            self.spec.title = info.text("title").unwrap_or_default().into();
            let version = info.get("version").map(|version| literal(version).bare().to_owned());
            // Generators write words such as "unversioned" when they have none.
            self.spec.version = version.filter(|version| version.contains(|c: char| c.is_ascii_digit()));
            self.spec.doc = self.doc(info, "description");
        }
        if self.spec.servers.is_empty() {
            self.spec.servers = servers(root);
        }
        for tag in items(root.get("tags")) {
            let doc = self.doc(tag, "description");
            self.spec.tags.extend(tag.text("name").map(|name| Tag { name: name.into(), doc }));
        }
        let known = self.spec.security_schemes.len();
        let schemes = root.get("securityDefinitions").or_else(|| root.get("components")?.get("securitySchemes"));
        for Entry { key, node, .. } in entries(schemes) {
            let is_new = self.spec.security_schemes[..known].iter().all(|scheme| scheme.name != *key);
            if let Some((_, scheme)) = self.follow(scope, node).filter(|_| is_new) {
                let doc = self.doc(scheme, "description");
                self.spec.security_schemes.push(SecurityScheme {
                    name: key.to_string(),
                    summary: summary(scheme),
                    credential: credential(scheme),
                    doc,
                });
            }
        }
        for Entry { key, node, .. } in entries(root.get("paths")).iter().chain(entries(root.get("webhooks"))) {
            if let Some((item_scope, item)) = self.follow(scope, node).filter(|_| !key.starts_with("x-")) {
                self.path_item(root, item_scope, key, item);
            }
        }
    }

    /// A shared component, through any references to it.
    fn follow(&mut self, mut scope: Scope<'a>, mut node: &'a Node<'a>) -> Option<(Scope<'a>, &'a Node<'a>)> {
        for _ in 0..16 {
            let Some(reference) = node.text("$ref") else { return Some((scope, node)) };
            (scope, node) = self.resolve(scope, node, reference)?;
        }
        self.problems.add(scope.document, node, "This `$ref` leads in a circle.");
        None
    }
}

fn servers(root: &Node) -> Vec<String> {
    let base = root.text("basePath").unwrap_or_default().trim_end_matches('/');
    if let Some(host) = root.text("host") {
        let scheme = strings(root.get("schemes")).max().unwrap_or("https");
        return vec![format!("{scheme}://{host}{base}")];
    }
    let with_defaults = |server: &Node| {
        let fill = |url: String, variable: &Entry| {
            url.replacen(&format!("{{{}}}", variable.key), variable.node.text("default").unwrap_or_default(), 1)
        };
        Some(entries(server.get("variables")).iter().fold(server.text("url")?.to_owned(), fill))
    };
    items(root.get("servers")).iter().filter_map(with_defaults).chain((!base.is_empty()).then(|| base.into())).collect()
}

fn credential(scheme: &Node) -> Credential {
    let text = |key| scheme.text(key).unwrap_or_default();
    match (text("type"), text("in")) {
        ("apiKey", "query") => Credential::Query(text("name").into()),
        ("apiKey", "cookie") => Credential::Cookie(text("name").into()),
        ("apiKey", _) => Credential::Header(text("name").into()),
        ("mutualTLS", _) => Credential::Certificate,
        (kind, _) if kind == "basic" || text("scheme").eq_ignore_ascii_case("basic") => Credential::Password,
        _ => Credential::BearerToken,
    }
}

fn summary(scheme: &Node) -> String {
    let text = |key| scheme.text(key).unwrap_or_default();
    match text("type") {
        "apiKey" => format!("API key in the {} {}", text("in"), text("name")),
        "basic" => "HTTP basic authentication".into(),
        "http" => format!("HTTP {} authentication", text("scheme").to_lowercase()),
        "oauth2" => {
            let flows = entries(scheme.get("flows")).iter().map(|flow| flow.key.as_ref()).chain(scheme.text("flow"));
            format!("OAuth 2: {}", flows.collect::<Vec<_>>().join(", "))
        }
        "openIdConnect" => format!("OpenID Connect, discovered at {}", text("openIdConnectUrl")),
        "mutualTLS" => "A client certificate".into(),
        other => other.into(),
    }
}
