//! Completion and hover at a place in the whole text.

use kindex_graph::Graph;
use kindex_protocol::validate::{About, Completion, Completions, Description, Hover};
use kindex_validate::Validator;
use kindex_validate::assist::{self, Schema};

use crate::checks::Checks;
use crate::replies::has_page;
use crate::text::Text;

pub fn complete(checks: &mut Checks, text: &Text, at: u32) -> Option<Completions> {
    let (base, (source, offset)) = (checks.base().clone(), text.document_at(at));
    let schema = schema(checks.validator(&text.string));
    let found = assist::complete(schema, source.text, offset)?;
    let items = found.items.into_iter().map(|item| Completion {
        insert: item.insert,
        also: item.also.map(|edit| text.in_units(edit.shifted(source.offset))),
        continues: item.continues,
        about: about(item.name, item.about, schema.graph, base.graph()),
    });
    let unit = |byte| text.unit(source.offset as u32 + byte);
    Some(Completions { from: unit(found.span.start), to: unit(found.span.end), items: items.collect() })
}

pub fn hover(checks: &mut Checks, text: &Text, at: u32) -> Option<Hover> {
    let (base, (source, offset)) = (checks.base().clone(), text.document_at(at));
    let schema = schema(checks.validator(&text.string));
    let found = assist::hover(schema, source.text, offset)?;
    let unit = |byte| text.unit(source.offset as u32 + byte);
    let about = about(found.name, found.about, schema.graph, base.graph());
    Some(Hover { from: unit(found.span.start), to: unit(found.span.end), about })
}

fn schema(validator: &Validator) -> Schema<'_> {
    Schema { graph: validator.graph(), ty: validator.options().ty }
}

/// `graph` is `specs` with the text's own CRDs on top, so the two number their descriptions alike.
fn about(name: String, about: assist::About, graph: &Graph, specs: &Graph) -> About {
    let description = match about.doc.0 <= specs.doc_count() {
        true => Description::InSpecs(about.doc),
        false => Description::Text(graph.doc(about.doc).into()),
    };
    let place = about.place.filter(|place| has_page(specs, place));
    About { name, label: about.label, facts: about.facts, description, place }
}
