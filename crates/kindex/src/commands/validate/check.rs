//! Checks every input in parallel, within files too. The order of the results is that of the text.

use std::io;

use anyhow::{Context, Result};
use kindex_validate::{Definition, Report, Status, Validator};
use kindex_yaml::Source;
use rayon::prelude::*;

use super::blocks::Block;
use super::input::Input;
use super::progress::Progress;

const BINARY: &str = "This is binary data, not a manifest: YAML or JSON, in UTF-8 or in UTF-16 with a byte order mark.";

pub struct Checked<'a> {
    pub files: Vec<CheckedFile<'a>>,
    /// Why an input could not be read.
    pub failures: Vec<anyhow::Error>,
    /// The validator with the input's own CRDs, if it has any.
    pub extended: Option<Validator>,
}

pub struct CheckedFile<'a> {
    pub input: &'a Input,
    /// False when its one report is on the file itself: it is empty, binary or skipped.
    pub has_objects: bool,
    /// One list for each block of the input. They are never joined, since that would hold all twice.
    blocks: Vec<Box<[Object]>>,
}

/// All that is kept of an object.
pub struct Object {
    /// Where its document starts in the input. The items of a `List` share it.
    pub offset: usize,
    pub report: Report,
}

/// A block's objects, and what its CRDs define.
type CheckedBlock = (Box<[Object]>, Vec<Definition>);

pub fn check<'a>(validator: &Validator, inputs: &'a [Input]) -> Checked<'a> {
    let progress = Progress::start();
    let check = |input| check_file(validator, input, &progress).with_context(|| cannot_read(input));
    let (mut files, mut definitions, mut failures) = (Vec::with_capacity(inputs.len()), Vec::new(), Vec::new());
    for result in inputs.par_iter().map(check).collect::<Vec<_>>() {
        match result {
            Ok((file, defined)) => {
                definitions.extend(defined.into_iter().map(|definition| (file.input.name.as_str(), definition)));
                files.push(file);
            }
            Err(failure) => failures.push(failure),
        }
    }

    let named = definitions.iter().map(|(file, definition)| (*file, definition));
    let extended = (!definitions.is_empty()).then(|| validator.with_definitions(named));
    if let Some(extended) = &extended {
        let check =
            |file: &mut CheckedFile| check_again(extended, file, &progress).with_context(|| cannot_read(file.input));
        failures.par_extend(files.par_iter_mut().map(check).filter_map(Result::err));
    }
    kindex_validate::check_together(files.iter_mut().flat_map(|file| {
        let name = file.input.name.as_str();
        file.reports_mut().map(move |report| (name, report))
    }));
    Checked { files, failures, extended }
}

impl<'a> CheckedFile<'a> {
    /// The objects of each document that holds any, in order.
    pub fn documents(&self) -> impl Iterator<Item = &[Object]> {
        self.blocks.iter().flat_map(|objects| objects.chunk_by(|one, next| one.offset == next.offset))
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.blocks.iter().flatten().map(|object| &object.report)
    }

    pub fn reports_mut(&mut self) -> impl Iterator<Item = &mut Report> {
        self.blocks.iter_mut().flatten().map(|object| &mut object.report)
    }

    /// Its report is that on an empty input, as `amend` leaves it.
    fn without_objects(validator: &Validator, input: &'a Input, amend: impl Fn(&mut Report)) -> Self {
        let objects = validator.check_input("").into_iter().map(|report| Object { offset: 0, report });
        let mut file = Self { input, has_objects: false, blocks: vec![objects.collect()] };
        file.reports_mut().for_each(amend);
        file
    }
}

fn check_file<'a>(
    validator: &Validator,
    input: &'a Input,
    progress: &Progress,
) -> io::Result<(CheckedFile<'a>, Vec<Definition>)> {
    let without_objects =
        |amend: fn(&mut Report)| Ok((CheckedFile::without_objects(validator, input, amend), Vec::new()));
    if input.part_of.is_some() {
        return without_objects(|report| (report.status, report.diagnostics) = (Status::Skipped, Vec::new()));
    }
    let mut blocks = input.read()?;
    let Some(first) = blocks.next().transpose()? else { return without_objects(|_| {}) };
    if first.is_binary() {
        return without_objects(|report| report.diagnostics.iter_mut().for_each(|it| it.message = BINARY.into()));
    }
    // Most files are one block, and sharing that out would cost more than checking it.
    let checked = if blocks.is_finished() {
        vec![(0, check_block(validator, input, &first, progress))]
    } else {
        let numbered = std::iter::once(Ok(first)).chain(blocks).enumerate().par_bridge();
        let checked = numbered.map(|(at, block)| Ok((at, check_block(validator, input, &block?, progress))));
        let mut checked: Vec<_> = checked.collect::<io::Result<_>>()?;
        checked.sort_unstable_by_key(|(at, _)| *at);
        checked
    };
    let mut file = CheckedFile { input, has_objects: true, blocks: Vec::with_capacity(checked.len()) };
    let mut definitions = Vec::new();
    for (_, (objects, defined)) in checked {
        file.blocks.push(objects);
        definitions.extend(defined);
    }
    if file.reports().next().is_none() { without_objects(|_| {}) } else { Ok((file, definitions)) }
}

fn check_block(validator: &Validator, input: &Input, block: &Block, progress: &Progress) -> CheckedBlock {
    let (mut objects, mut definitions) = (Vec::new(), Vec::new());
    for source in block.sources() {
        objects.extend(check_document(validator, input, source, progress));
        definitions.extend(Definition::all_in(source));
    }
    (without_slack(objects), definitions)
}

/// Checks anew the documents whose verdict the input's CRDs could change.
fn check_again(extended: &Validator, file: &mut CheckedFile, progress: &Progress) -> io::Result<()> {
    let is_waiting = |objects: &[Object]| objects.iter().any(|object| object.report.awaits_definition);
    if !file.blocks.iter().any(|objects| is_waiting(objects)) {
        return Ok(());
    }
    let blocks = file.input.read_again()?.zip(&mut file.blocks).filter(|(_, objects)| is_waiting(objects));
    blocks.par_bridge().try_for_each(|(block, objects)| {
        let mut earlier = std::mem::take(objects).into_iter().peekable();
        let mut renewed = Vec::new();
        for source in block?.sources() {
            let start = renewed.len();
            renewed.extend(std::iter::from_fn(|| earlier.next_if(|object| object.offset == source.offset)));
            if is_waiting(&renewed[start..]) {
                renewed.truncate(start);
                renewed.extend(check_document(extended, file.input, source, progress));
            }
        }
        // Any are left only if the file has changed meanwhile.
        renewed.extend(earlier);
        *objects = without_slack(renewed);
        Ok(())
    })
}

fn check_document(
    validator: &Validator,
    input: &Input,
    source: Source,
    progress: &Progress,
) -> impl Iterator<Item = Object> {
    progress.advance();
    validator.check_in(&input.name, source).into_iter().map(move |mut report| {
        report.shift(source.offset, source.start);
        report.diagnostics.shrink_to_fit();
        // Only the editor links to a field's page.
        report.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.place = None);
        Object { offset: source.offset, report }
    })
}

/// The allocator shrinks a buffer only by half or more, so the objects move to a new one.
fn without_slack(mut objects: Vec<Object>) -> Box<[Object]> {
    let mut exact = Vec::with_capacity(objects.len());
    exact.append(&mut objects);
    exact.into()
}

fn cannot_read(input: &Input) -> String {
    format!("cannot read {}", input.name)
}
