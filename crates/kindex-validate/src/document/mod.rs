//! One document, from its text to its reports: what kubectl does before it sends anything.

mod identify;
mod list;
mod removed;
mod report;
mod secret;

use kindex_graph::Role;
use kindex_yaml::{Node, Note, Source, Span};

use crate::findings::{Finding, Findings, Spot, underline};
use crate::rule::rules;
use crate::wording::code;
use crate::{Path, Report, Step, Validator};
use identify::Identity;
use report::Reporter;

rules! {
    SYNTAX: Error "yaml-syntax" "The text is YAML or JSON that kubectl can read.";
    NOT_AN_OBJECT: Error "not-an-object" "A document is a map with an `apiVersion` and a `kind`, and an input has at least one.";
    UNKNOWN_KIND: Error "unknown-kind" "The `apiVersion` and `kind` name a resource that is served.";
    NO_SCHEMA: Error "no-schema" "A custom resource's definition is loaded, or is in the same input.";
    REMOVED_API: Error "removed-api" "The kind is not written in a version that Kubernetes has removed.";
    BAD_LIST: Error "list" "A list has `items` and well-formed `metadata`, and no item is a list itself.";
    DEPRECATED_VERSION: Warning "deprecated-version" "A deprecated version of a kind will stop being served.";
    REPEATED_KEY: Warning "repeated-key" "Of a key that is written twice, kubectl sends only the last value.";
    CONVERTED_KEY: Warning "converted-key" "A key that YAML reads as a boolean or a number, such as `on` or `1.10`, is quoted.";
    IGNORED_TEXT: Warning "ignored-text" "Kubectl ignores what follows `...`, or a line indented less than the first, up to the next `---`.";
    LINE_ENDS: Warning "line-ends" "Lines end in LF or CRLF; after a bare CR, kubectl does not see a `---`.";
}

pub(crate) fn check(validator: &Validator, source: Source) -> Vec<Report> {
    let mut reporter = Reporter::new(validator.graph(), source.text);
    let document = match kindex_yaml::read(source) {
        Ok(document) => document,
        Err(error) => {
            reporter.sensitive = secret::may_be_in(source.text);
            return vec![reporter.refusal(None, Finding::new(SYNTAX, Path::default(), error.span, error.message))];
        }
    };
    let (root, notes) = (document.root, document.notes);
    reporter.sensitive = secret::is_in(&root, source.text) || (!notes.is_empty() && secret::may_be_in(source.text));
    if root.is_null() {
        return Vec::new();
    }
    let mut reading = Reading { validator, source: source.text, notes, reporter };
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
    Reporter::new(validator.graph(), "").refusal(None, finding)
}

struct Reading<'a> {
    validator: &'a Validator,
    source: &'a str,
    notes: Vec<Note>,
    reporter: Reporter<'a>,
}

impl Reading<'_> {
    /// `item` is the object's index in a list.
    fn object(&mut self, mut root: Node, item: Option<usize>) -> Report {
        let mut findings = Findings::default();
        if self.reporter.sensitive {
            findings.hidden = secret::hide(&mut root);
        }
        self.add_notes(&root, item.is_none(), &mut findings);
        let identity = identify::identify(self.validator, &root, self.source, &mut findings);
        if let Identity::Kind(kind) = identity
            && self.validator.graph()[kind].role == Role::List
        {
            let span = root.get("kind").map_or(root.span, |kind| kind.span);
            let message = if item.is_some() { "A list cannot hold another list." } else { "A list needs `items`." };
            findings.add(Finding::new(BAD_LIST, Path::default().with("items"), span, message.into()));
        }
        let subject = identity.subject(self.validator.graph()).filter(|_| !findings.has_errors());
        let mut report = self.reporter.begin(&root, &identity);
        if let Some(subject) = subject {
            self.validator.check_object(&mut root, subject, item.is_some(), self.source, &mut findings);
            report.summary =
                crate::Summary::of(&root, subject.kind.map(|kind| &self.validator.graph()[kind]), |span| {
                    self.reporter.locate(span)
                });
        }
        self.reporter.finish(report, subject, item, findings)
    }

    /// The notes on the text of this object. Those outside every item go to the first.
    fn add_notes(&mut self, root: &Node, whole: bool, findings: &mut Findings) {
        let is_mine = |note: &mut Note| {
            whole
                || !matches!(note, Note::RepeatedKey { later: span, .. } | Note::ConvertedKey { span, .. } if span.start > root.span.end)
        };
        for note in self.notes.extract_if(.., is_mine) {
            match note {
                Note::RepeatedKey { key, earlier, later } => {
                    let line =
                        self.reporter.locate(earlier).start.line.abs_diff(self.reporter.locate(later).start.line);
                    let place = if line == 0 {
                        "on this line".into()
                    } else {
                        format!("{} away", crate::wording::count(line.into(), "line"))
                    };
                    let name = if self.reporter.sensitive { "This key".into() } else { code(&key) };
                    let message = format!("{name} is also set {place}, and only this value is sent.");
                    let mut path = Path::default();
                    find_key(root, later, &mut path);
                    findings.add(Finding::new(REPEATED_KEY, path, later, message)).related(earlier);
                }
                Note::ConvertedKey { span, sent } => {
                    let sent = if self.reporter.sensitive { "a boolean or a number".into() } else { code(&sent) };
                    let message = format!("YAML reads this key as {sent}, and that is what is sent; put it in quotes.");
                    let mut path = Path::default();
                    if !self.reporter.sensitive {
                        find_key(root, span, &mut path);
                    }
                    findings.add(Finding::new(CONVERTED_KEY, path, span, message));
                }
                Note::BareReturn(span) => {
                    let message = "Lines here end in a bare carriage return, so they count as one, and kubectl ignores \
                        all that follows a `---` among them; save the file with LF or CRLF.";
                    findings.add(Finding::new(LINE_ENDS, Path::default(), span, message.into()));
                }
                Note::Ignored(span) => {
                    let message =
                        "Kubectl ignores everything from here to the next `---`, because the document has ended.";
                    findings.add(Finding::new(IGNORED_TEXT, Path::default(), span, message.into()));
                }
            }
        }
    }
}

fn find_key(node: &Node, key: Span, path: &mut Path) {
    if let Some(entry) = node.entries().iter().find(|entry| entry.key_span == key || entry.node.span.contains(key)) {
        path.0.push(Step::Key(entry.key.to_string()));
        find_key(&entry.node, key, path);
    } else if let Some(index) = node.items().iter().position(|item| item.span.contains(key)) {
        path.0.push(Step::Index(index));
        find_key(&node.items()[index], key, path);
    }
}

fn first_line(node: &Node, source: &str) -> Span {
    underline(node, None, Spot::Value, source)
}
