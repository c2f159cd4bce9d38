//! Checks every input in parallel, within files too. The order of the results is that of the text.

use std::io;

use anyhow::{Context, Result};
use kindex_graph::Graph;
use kindex_validate::{Report, Validator};
use kindex_yaml::Source;
use rayon::prelude::*;

use super::input::{Block, Blocks, Input};
use super::progress::Progress;

pub struct Checked<'a> {
    pub files: Vec<CheckedFile<'a>>,
    /// Why an input could not be read.
    pub failures: Vec<anyhow::Error>,
    /// The validator with the input's own CRDs, if it has any.
    pub extended: Option<Validator>,
}

pub struct CheckedFile<'a> {
    pub input: &'a Input,
    /// Those that hold an object, in order.
    pub documents: Vec<Document>,
}

pub struct Document {
    /// Where its text starts in the input.
    pub offset: usize,
    pub reports: Box<[Report]>,
    definitions: Option<Box<Graph>>,
}

pub fn check<'a>(validator: &Validator, inputs: &'a [Input]) -> Checked<'a> {
    let progress = Progress::start();
    let results: Vec<_> = inputs.par_iter().map(|input| check_file(validator, input, &progress)).collect();
    let (mut files, mut failures) = (Vec::with_capacity(inputs.len()), Vec::new());
    for result in results {
        result.map_or_else(|failure| failures.push(failure), |file| files.push(file));
    }

    let documents = files.iter_mut().flat_map(|file| &mut file.documents);
    let definitions: Vec<Graph> = documents.filter_map(|document| Some(*document.definitions.take()?)).collect();
    let extended = (!definitions.is_empty()).then(|| validator.with_definitions(&definitions));
    if let Some(extended) = &extended {
        failures.par_extend(files.par_iter_mut().filter_map(|file| check_again(extended, file, &progress).err()));
    }
    kindex_validate::check_together(files.iter_mut().flat_map(|file| {
        let name = file.input.name.as_str();
        file.documents.iter_mut().flat_map(|document| &mut document.reports).map(move |report| (name, report))
    }));
    Checked { files, failures, extended }
}

fn check_file<'a>(validator: &Validator, input: &'a Input, progress: &Progress) -> Result<CheckedFile<'a>> {
    let mut documents = map_documents(input, input.read(), |source| {
        let mut document = Document::check(validator, source, progress)?;
        document.definitions = kindex_validate::definitions(source).map(Box::new);
        Some(document)
    })?;
    if documents.is_empty() {
        documents.push(Document { offset: 0, reports: validator.check_input("").into(), definitions: None });
    }
    Ok(CheckedFile { input, documents })
}

/// Checks anew the documents whose verdict the input's CRDs could change.
fn check_again(extended: &Validator, file: &mut CheckedFile, progress: &Progress) -> Result<()> {
    let is_waiting = |document: &Document| document.reports.iter().any(|report| report.awaits_definition);
    if !file.documents.iter().any(is_waiting) {
        return Ok(());
    }
    let slots: Vec<_> = file.documents.iter_mut().filter(|document| is_waiting(document)).collect();
    let offsets: Vec<_> = slots.iter().map(|document| document.offset).collect();
    let slots: Vec<_> = slots.into_iter().map(std::sync::Mutex::new).collect();
    // Each is replaced where it lies, so that old and new reports are never all in memory together.
    map_documents(file.input, file.input.read_again(), |source| {
        let mut slot = slots[offsets.binary_search(&source.offset).ok()?].lock().ok()?;
        **slot = Document::check(extended, source, progress)?;
        Some(())
    })?;
    Ok(())
}

impl CheckedFile<'_> {
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.documents.iter().flat_map(|document| &document.reports)
    }
}

impl Document {
    fn check(validator: &Validator, source: Source, progress: &Progress) -> Option<Self> {
        let mut reports = validator.check(source);
        for report in &mut reports {
            report.shift(source.offset, source.start);
            report.diagnostics.shrink_to_fit();
            // Only the editor links to a field's page.
            report.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.place = None);
        }
        progress.advance();
        (!reports.is_empty()).then(|| Self { offset: source.offset, reports: reports.into(), definitions: None })
    }
}

fn map_documents<T: Send>(
    input: &Input,
    blocks: io::Result<Blocks>,
    work: impl Fn(Source) -> Option<T> + Sync,
) -> Result<Vec<T>> {
    let of_block = |block: io::Result<Block>| Ok(Box::from_iter(block?.sources().filter_map(&work)));
    let of_all = |mut blocks: Blocks| {
        let Some(first) = blocks.next() else { return Ok(Vec::new()) };
        // Most files are one block, and sharing that out would cost more than checking it.
        if blocks.is_finished() {
            return of_block(first).map(Vec::from);
        }
        let numbered = std::iter::once(first).chain(blocks).enumerate().par_bridge();
        let mut parts: Vec<_> = numbered.map(|(at, block)| Ok((at, of_block(block)?))).collect::<io::Result<_>>()?;
        parts.sort_unstable_by_key(|(at, _)| *at);
        let mut results = Vec::with_capacity(parts.iter().map(|(_, part)| part.len()).sum());
        results.extend(parts.into_iter().flat_map(|(_, part)| part));
        Ok(results)
    };
    blocks.and_then(of_all).with_context(|| format!("cannot read {}", input.name))
}
