//! `Validator::check_input` for a text that keeps changing: a document is checked again only when it has changed.

use std::rc::Rc;

use kindex_graph::Graph;
use kindex_validate::fix::{Fix, Fixer};
use kindex_validate::{Diagnostic, Report, Validator, check_together, definitions};
use kindex_yaml::Source;
use rustc_hash::FxHashMap;

pub struct Checks {
    base: Rc<Validator>,
    /// It also knows `definitions`.
    extended: Option<Validator>,
    definitions: Vec<Rc<Graph>>,
    /// By each document's text.
    documents: FxHashMap<Box<str>, usize>,
    known: Vec<Document>,
}

#[derive(Default)]
struct Document {
    json: bool,
    definitions: Option<Rc<Graph>>,
    /// Counted from the document's start.
    reports: Option<Vec<Report>>,
    /// For each diagnostic of each report. Worked out when first shown.
    fixes: Option<Vec<Vec<Option<Fix>>>>,
}

/// A report, counted from the start of the whole text.
pub struct Entry<'t> {
    pub report: Report,
    source: Source<'t>,
    document: usize,
    index: usize,
}

impl Checks {
    pub fn new(base: Rc<Validator>) -> Self {
        Self { base, extended: None, definitions: Vec::new(), documents: FxHashMap::default(), known: Vec::new() }
    }

    pub fn base(&self) -> &Rc<Validator> {
        &self.base
    }

    /// The validator that knows the text's own CRDs.
    pub fn validator(&mut self, text: &str) -> &Validator {
        self.read(text);
        self.extended.as_ref().unwrap_or(&self.base)
    }

    pub fn check<'t>(&mut self, text: &'t str) -> Vec<Entry<'t>> {
        let sources = self.read(text);
        let validator = self.extended.as_ref().unwrap_or(&self.base);
        let mut entries = Vec::with_capacity(sources.len());
        for (source, document) in sources {
            let reports = self.known[document].reports.get_or_insert_with(|| validator.check(source));
            for (index, mut report) in reports.iter().cloned().enumerate() {
                report.shift(source.offset, source.start);
                entries.push(Entry { report, source, document, index });
            }
        }
        check_together(entries.iter_mut().map(|entry| ("", &mut entry.report)));
        entries
    }

    /// The fix for one of an entry's diagnostics, counted from the start of the whole text.
    pub fn fix(&mut self, entry: &Entry, diagnostic: &Diagnostic) -> Option<Fix> {
        diagnostic.remedy.as_ref()?;
        let Document { reports, fixes, .. } = &mut self.known[entry.document];
        let reports = reports.as_ref()?;
        let fixes = fixes.get_or_insert_with(|| {
            let fixer = Fixer::new(entry.source);
            let of = |report: &Report| report.diagnostics.iter().map(|own| fixer.as_ref()?.fix(report, own)).collect();
            reports.iter().map(of).collect()
        });
        // Comparing objects adds diagnostics, so positions in the two lists differ.
        let same = |own: &Diagnostic| own.path == diagnostic.path && own.remedy == diagnostic.remedy;
        let fix = fixes[entry.index][reports[entry.index].diagnostics.iter().position(same)?].clone()?;
        Some(Fix { edits: fix.edits.into_iter().map(|edit| edit.shifted(entry.source.offset)).collect(), ..fix })
    }

    /// Brings `known` up to the text, and gives each document's index in it.
    fn read<'t>(&mut self, text: &'t str) -> Vec<(Source<'t>, usize)> {
        let mut earlier = std::mem::take(&mut self.documents);
        let mut earlier_known = std::mem::take(&mut self.known);
        self.documents.reserve(earlier.len());
        let sources: Vec<_> = kindex_yaml::split(text)
            .map(|source| {
                let kept =
                    earlier.remove_entry(source.text).filter(|&(_, index)| earlier_known[index].json == source.json);
                let (key, document) = match kept {
                    Some((key, index)) => (key, std::mem::take(&mut earlier_known[index])),
                    None => {
                        let twin =
                            self.documents.get(source.text).filter(|&&twin| self.known[twin].json == source.json);
                        if let Some(&twin) = twin {
                            return (source, twin);
                        }
                        let definitions = definitions(source).map(Rc::new);
                        (source.text.into(), Document { json: source.json, definitions, ..Document::default() })
                    }
                };
                self.documents.insert(key, self.known.len());
                self.known.push(document);
                (source, self.known.len() - 1)
            })
            .collect();
        self.define(sources.iter().filter_map(|&(_, index)| self.known[index].definitions.clone()).collect());
        sources
    }

    fn define(&mut self, definitions: Vec<Rc<Graph>>) {
        if definitions.iter().map(Rc::as_ptr).eq(self.definitions.iter().map(Rc::as_ptr)) {
            return;
        }
        self.extended =
            (!definitions.is_empty()).then(|| self.base.with_definitions(definitions.iter().map(Rc::as_ref)));
        self.definitions = definitions;
        for document in &mut self.known {
            // Any error may be a kind that is now defined.
            if document
                .reports
                .iter()
                .flatten()
                .any(|report| report.awaits_definition || !report.diagnostics.is_empty())
            {
                (document.reports, document.fixes) = (None, None);
            }
        }
    }
}
