//! The types of Go's `SwaggerDoc()` maps, which have descriptions and no shapes.

use kindex_graph::{Field, Shape, Type};

use crate::document::Document;
use crate::importer::Importer;
use crate::prose::Prose;

impl Importer<'_> {
    /// The types are added last and apart, because their names may be those of the real ones.
    pub fn swagger_doc(&mut self, document: &Document) {
        for definition in document.root.entries().iter().flat_map(|table| table.node.entries()) {
            let mut ty = Type { name: Some(definition.key.to_string()), ..Type::of(Shape::Unknown) };
            for entry in definition.node.entries() {
                let prose = Prose::read(entry.node.as_str().unwrap_or_default());
                let (doc, deprecated) = (self.builder.doc(&prose.text), prose.is_deprecated());
                if entry.key.is_empty() {
                    (ty.doc, ty.deprecated) = (doc, deprecated);
                    continue;
                }
                let mut held = Type::of(Shape::Unknown);
                prose.state_facts_of_type(&mut held);
                let name = entry.key.to_string();
                let mut field = Field { name, ty: self.builder.intern(held), doc, deprecated, ..Field::default() };
                prose.state_facts_of_field(&mut field);
                ty.fields.push(field);
            }
            self.builder.add(ty);
        }
    }
}
