//! JSON Schema files: the type that a whole file describes.

use kindex_graph::spec_file::stem;

use crate::document::Format;
use crate::importer::Importer;
use crate::origin::Origin;

impl Importer<'_> {
    pub fn json_schemas(&mut self) {
        let mut roots = Vec::new();
        for document in self.of(&[Format::JsonSchema]) {
            let (scope, root) = (self.scope(document), document.root);
            let says_something = ["properties", "patternProperties", "additionalProperties", "items", "type", "enum"]
                .into_iter()
                .chain(["allOf", "anyOf", "oneOf", "if"])
                .any(|keyword| root.get(keyword).is_some());
            let ty = match root.text("$ref") {
                // fabric8's root only lists the definitions.
                _ if scope.origin == Origin::Fabric8 => continue,
                _ if says_something => {
                    let title = root
                        .text("title")
                        .filter(|title| !title.is_empty() && title.chars().all(char::is_alphanumeric));
                    self.declare(title.unwrap_or(stem(document.path)), scope, root)
                }
                Some(reference) => self.referenced(scope, root, reference),
                None => continue,
            };
            roots.push((ty, root));
        }
        if roots.is_empty() || self.of(&[Format::OpenApi3, Format::Swagger2]).next().is_some() {
            return;
        }
        // Among several files, the root is the one that no other refers to.
        self.define_all();
        let &(ty, root) =
            roots.iter().find(|(ty, _)| !self.definitions.used_by_other_files.contains(ty)).unwrap_or(&roots[0]);
        self.spec.root = Some(ty);
        self.spec.title = root.text("title").unwrap_or_default().into();
        self.spec.doc = self.doc(root, "description");
    }
}
