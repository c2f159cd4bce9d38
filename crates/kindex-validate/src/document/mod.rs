//! One document, from its text to its reports: what kubectl does before it sends anything.

mod identify;
mod indentation;
mod list;
mod notes;
mod passwords;
mod removed;
mod report;
mod secret;
mod variants;

use kindex_graph::Role;
use kindex_yaml::{Document, Node, Note, Positions, Source, Span, SyntaxError};

use crate::findings::{Finding, Findings, Spot, underline};
use crate::hidden::Hidden;
use crate::rule::rules;
use crate::{Path, Report, Validator};
pub(crate) use identify::Groups;
use identify::Identity;
pub(crate) use passwords::Passwords;
use report::Reporter;
use secret::Secrecy;

rules! {
    SYNTAX: Error "yaml-syntax" "The text is YAML or JSON that kubectl can read.";
    NOT_AN_OBJECT: Error "not-an-object" "A document is a map with an `apiVersion` and a `kind`, and an input has at least one.";
    UNKNOWN_KIND: Error "unknown-kind" "The `apiVersion` and `kind` name a resource that is served.";
    NO_SCHEMA: Error "no-schema" "A custom resource's definition is loaded, or is in the same input.";
    REMOVED_API: Error "removed-api" "The kind is not written in a version that Kubernetes has removed.";
    BAD_LIST: Error "list" "A list has `items` and well-formed `metadata`, and no item is a list itself.";
    DEPRECATED_VERSION: Warning "deprecated-version" "A deprecated version of a kind will stop being served.";
    CRD_COPIES: Warning "crd-copies" "Where an input has copies of a CRD that differ, they agree on each of its resources.";
    REPEATED_KEY: Warning "repeated-key" "Of a key that is written twice, kubectl sends only the last value.";
    CONVERTED_KEY: Warning "converted-key" "A key that YAML reads as a boolean or a number, such as `on` or `1.10`, is quoted.";
    IGNORED_TEXT: Warning "ignored-text" "Kubectl ignores what follows `...`, or a line indented less than the first, up to the next `---`.";
    LINE_ENDS: Warning "line-ends" "Lines end in LF or CRLF; after a bare CR, kubectl does not see a `---`.";
    ENCODING: Warning "encoding" "The text is UTF-8, or UTF-16 with a byte order mark; kubectl replaces any other byte.";
}

pub(crate) fn check(validator: &Validator, file: &str, source: Source) -> Vec<Report> {
    match kindex_yaml::read(source) {
        Ok(document) => check_read(validator, file, source, document),
        Err(error) => vec![unreadable(validator, source, error)],
    }
}

fn check_read(
    validator: &Validator,
    file: &str,
    source: Source,
    Document { root, mut notes }: Document,
) -> Vec<Report> {
    if root.is_null() {
        return Vec::new();
    }
    let positions = &Positions::new(source.text);
    let secrecy = Secrecy::of(validator, &root, source.text, &notes);
    // Text that kubectl ignores may be anything.
    let sensitive = secrecy.hides_values() || notes.iter().any(is_ignored_text);
    notes::sort(&mut notes);
    let mut reading = Reading { validator, file, source: source.text, positions, notes, secrecy, sensitive };
    if root.get("items").is_some() && root.get("kind").is_some() {
        reading.list(root)
    } else {
        vec![reading.object(root, None)]
    }
}

/// The report on an input that has no object in it.
pub(crate) fn nothing_found(validator: &Validator) -> Report {
    let finding =
        Finding::new(NOT_AN_OBJECT, Path::default(), Span::default(), "There is no object here to create.".into());
    let reporter = Reporter { graph: validator.graph(), source: "", positions: &Positions::new(""), sensitive: false };
    reporter.refusal(None, finding, Hidden::default())
}

fn unreadable(validator: &Validator, source: Source, error: SyntaxError) -> Report {
    let graph = validator.graph();
    let sensitive = !secret::is_public_text(graph, source.text) || validator.passwords().may_be_in(graph, source.text);
    let mistakes = |text: &str| {
        let source = Source { text, ..source };
        // Text that is ignored has no findings, and is not mended for that.
        let document = kindex_yaml::read(source).ok().filter(|document| !document.notes.iter().any(is_ignored_text))?;
        let reports = check_read(validator, "", source, document);
        Some(reports.iter().map(|report| report.diagnostics.len()).sum())
    };
    let blamed = error.may_be_indentation.then(|| indentation::blame(source.text, &error, mistakes)).flatten();
    let finding = blamed.unwrap_or_else(|| Finding::new(SYNTAX, Path::default(), error.span, error.message));
    let reporter = Reporter { graph, source: source.text, positions: &Positions::new(source.text), sensitive };
    // A CRD may tell that the text holds a password.
    Report { awaits_definition: true, ..reporter.refusal(None, finding, Hidden::default()) }
}

struct Reading<'a> {
    validator: &'a Validator,
    file: &'a str,
    source: &'a str,
    positions: &'a Positions<'a>,
    notes: Vec<Note>,
    secrecy: Secrecy,
    /// Whether the text may not be shown, whatever its objects hide.
    sensitive: bool,
}

impl<'a> Reading<'a> {
    /// `item` is the object's index in a list.
    fn object(&mut self, root: Node, item: Option<usize>) -> Report {
        let mut findings = Findings::hiding(self.hidden_in(&root));
        let candidates = self.validator.variants.candidates(&root, self.file);
        for form in candidates.iter().flatten().take(variants::MAX_TRIED) {
            form.validator.passwords().hide(form.validator.graph(), &root, None, &mut findings.hidden);
        }
        self.add_notes(&root, item.is_none(), &mut findings);
        match candidates {
            None => self.judge(self.validator, root, item, findings),
            Some(candidates) => variants::decide(&candidates, self.file, |validator| {
                self.judge(validator, root.clone(), item, findings.clone())
            }),
        }
    }

    fn judge(&self, validator: &Validator, mut root: Node, item: Option<usize>, mut findings: Findings) -> Report {
        let (graph, reporter) = (validator.graph(), self.reporter(validator));
        let identity = identify::identify(validator, &root, self.source, &mut findings);
        if let Identity::Kind(kind) = identity
            && graph[kind].role == Role::List
        {
            let span = root.get("kind").map_or(root.span, |kind| kind.span);
            let message = if item.is_some() { "A list cannot hold another list." } else { "A list needs `items`." };
            findings.add(Finding::new(BAD_LIST, Path::default().with("items"), span, message.into()));
        }
        let subject = identity.subject(graph).filter(|_| !findings.has_errors());
        let mut report = reporter.begin(&root, &identity, &findings.hidden);
        if let Some(subject) = subject {
            validator.check_object(&mut root, subject, item.is_some(), self.source, &mut findings);
            report.summary =
                crate::Summary::of(&root, subject.kind.map(|kind| &graph[kind]), |span| reporter.locate(span));
        }
        reporter.finish(report, subject, item, findings)
    }

    fn hidden_in(&self, object: &Node) -> Hidden {
        let (validator, mut hidden) = (self.validator, Hidden::default());
        self.secrecy.hide(validator.graph(), object, &mut hidden);
        validator.passwords().hide(validator.graph(), object, validator.options().ty, &mut hidden);
        hidden
    }

    fn reporter(&self, validator: &'a Validator) -> Reporter<'a> {
        Reporter { graph: validator.graph(), source: self.source, positions: self.positions, sensitive: self.sensitive }
    }
}

fn is_ignored_text(note: &Note) -> bool {
    matches!(note, Note::Ignored(_))
}

fn first_line(node: &Node, source: &str) -> Span {
    underline(node, None, Spot::Value, source)
}
