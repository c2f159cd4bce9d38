//! `Validator::check_input` for a text that keeps changing: a document is checked again only when it has changed.

use std::ops::Range;
use std::rc::Rc;

use kindex_assist::fix::{Fix, Fixer};
use kindex_validate::{Definition, Diagnostic, Report, Validator, check_together};
use kindex_yaml::{Position, Source};
use rustc_hash::FxHashMap;

pub struct Checks {
    base: Rc<Validator>,
    /// It also knows `definitions`.
    extended: Option<Validator>,
    definitions: Vec<Rc<Definition>>,
    /// By each document's text.
    documents: FxHashMap<Box<str>, usize>,
    known: Vec<Document>,
    /// The documents of the present text, once it has been read.
    layout: Option<Vec<Placed>>,
}

struct Placed {
    bytes: Range<usize>,
    start: Position,
    /// Its index in `known`.
    document: usize,
}

#[derive(Default)]
struct Document {
    json: bool,
    definitions: Vec<Rc<Definition>>,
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
        let (documents, known) = Default::default();
        Self { base, extended: None, definitions: Vec::new(), documents, known, layout: None }
    }

    pub fn base(&self) -> &Rc<Validator> {
        &self.base
    }

    /// Until this is called, every other method takes its `text` for the one that it last saw.
    pub fn text_has_changed(&mut self) {
        self.layout = None;
    }

    /// The validator that knows the text's own CRDs.
    pub fn validator(&mut self, text: &str) -> &Validator {
        self.read(text);
        self.extended.as_ref().unwrap_or(&self.base)
    }

    /// Checks the documents that need it while the budget of bytes lasts. True when none is left.
    pub fn advance(&mut self, text: &str, budget: &mut usize) -> bool {
        self.read(text);
        let validator = self.extended.as_ref().unwrap_or(&self.base);
        for placed in self.layout.iter().flatten() {
            let document = &mut self.known[placed.document];
            if document.reports.is_none() {
                if *budget == 0 {
                    return false;
                }
                *budget = budget.saturating_sub(placed.bytes.len());
                document.reports = Some(validator.check(placed.source(text, document.json)));
            }
        }
        true
    }

    pub fn check<'t>(&mut self, text: &'t str) -> Vec<Entry<'t>> {
        self.advance(text, &mut { usize::MAX });
        let mut entries = Vec::with_capacity(self.known.len());
        for placed in self.layout.iter().flatten() {
            let Document { json, reports, .. } = &self.known[placed.document];
            let source = placed.source(text, *json);
            for (index, mut report) in reports.iter().flatten().cloned().enumerate() {
                report.shift(source.offset, source.start);
                entries.push(Entry { report, source, document: placed.document, index });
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

    /// Brings `known` and `layout` up to the text.
    fn read(&mut self, text: &str) {
        if self.layout.is_some() {
            return;
        }
        let mut earlier = std::mem::take(&mut self.documents);
        let mut earlier_known = std::mem::take(&mut self.known);
        self.documents.reserve(earlier.len());
        let mut index_of = |source: Source| {
            let kept = earlier.remove_entry(source.text).filter(|&(_, index)| earlier_known[index].json == source.json);
            let (key, document) = match kept {
                Some((key, index)) => (key, std::mem::take(&mut earlier_known[index])),
                None => {
                    let twin = self.documents.get(source.text).filter(|&&twin| self.known[twin].json == source.json);
                    if let Some(&twin) = twin {
                        return twin;
                    }
                    let definitions = Definition::all_in(source).into_iter().map(Rc::new).collect();
                    (source.text.into(), Document { json: source.json, definitions, ..Document::default() })
                }
            };
            self.documents.insert(key, self.known.len());
            self.known.push(document);
            self.known.len() - 1
        };
        let place = |source: Source| Placed {
            bytes: source.offset..source.offset + source.text.len(),
            start: source.start,
            document: index_of(source),
        };
        let layout: Vec<_> = kindex_yaml::split(text).map(place).collect();
        self.define(layout.iter().flat_map(|placed| self.known[placed.document].definitions.clone()).collect());
        self.layout = Some(layout);
    }

    fn define(&mut self, definitions: Vec<Rc<Definition>>) {
        if definitions.iter().map(Rc::as_ptr).eq(self.definitions.iter().map(Rc::as_ptr)) {
            return;
        }
        let unnamed = definitions.iter().map(|definition| ("", &**definition));
        self.extended = (!definitions.is_empty()).then(|| self.base.with_definitions(unnamed));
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

impl Placed {
    fn source<'t>(&self, text: &'t str, json: bool) -> Source<'t> {
        Source { text: &text[self.bytes.clone()], offset: self.bytes.start, start: self.start, json }
    }
}
