//! Labels, annotations and the selectors that pick objects by label.

use crate::syntax::Name;
use crate::{At, Check, Remedy, RuleSet, rules, wording};

rules! {
    LABEL: Error "label" "A label's key is a name of up to 63 characters with an optional domain prefix, and its value is such a name or empty.";
    ANNOTATION: Error "annotation" "An annotation's key has the form of a label's, in any case, and all annotations together are at most 256 KiB.";
    SELECTOR: Error "label-selector" "A selector's expression has a valid key and operator, with values for `In` and `NotIn` and none for `Exists` and `DoesNotExist`.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Labels and selectors", RULES);

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// Whether the values of a selector's expressions must be valid label values. In some fields they need not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SelectorValues {
    Checked,
    Unchecked,
}

impl Check<'_> {
    /// A map of labels.
    pub fn labels(&mut self, at: At) {
        for (key, value) in at.entries() {
            if self.key_name(LABEL, (key, value), Name::Qualified, "label key") {
                self.label_value(value);
            }
        }
    }

    pub fn label_value(&mut self, at: At) -> bool {
        let Some(problem) = Name::LabelValue.problem(at.text()) else { return true };
        self.report(LABEL, at, format!("The label value {} {problem}.", self.show(at)));
        false
    }

    /// All that the server checks of a template's `metadata`.
    pub fn labels_and_annotations(&mut self, metadata: At) {
        self.labels(metadata.get("labels"));
        let (at, mut size) = (metadata.get("annotations"), 0);
        for (key, value) in at.entries() {
            size += key.len() + value.text().len();
            if !Name::Qualified.accepts(key)
                && let Some(problem) = Name::Qualified.problem(&key.to_lowercase())
            {
                self.report_key(ANNOTATION, value, format!("The annotation key {} {problem}.", wording::code(key)))
                    .blame_map();
            }
        }
        if size > MAX_ANNOTATION_BYTES {
            let message = format!("Annotations may take at most {MAX_ANNOTATION_BYTES} bytes together, not {size}.");
            self.report(ANNOTATION, at, message);
        }
    }

    /// The `metadata` of a template for a volume or device claim, which may set nothing else.
    pub fn claim_template_metadata(&mut self, rule: &'static crate::Rule, metadata: At) {
        const CLAUSE: &str = "in a claim template, whose metadata holds only labels and annotations";
        self.labels_and_annotations(metadata);
        for (key, value) in metadata.entries() {
            match key {
                "labels" | "annotations" => true,
                "deletionGracePeriodSeconds" | "finalizers" | "managedFields" | "ownerReferences" => {
                    self.forbid(rule, value, CLAUSE)
                }
                _ => self.forbid_nonzero(rule, value, CLAUSE),
            };
        }
    }

    /// A `LabelSelector`.
    pub fn selector(&mut self, at: At, values: SelectorValues) {
        self.labels(at.get("matchLabels"));
        for expression in at.get("matchExpressions").items() {
            self.name(SELECTOR, expression.get("key"), Name::Qualified);
            self.require_one_of(SELECTOR, expression.get("operator"), &["In", "NotIn", "Exists", "DoesNotExist"]);
            self.operands(SELECTOR, expression);
            if values == SelectorValues::Checked {
                expression.get("values").items().for_each(|value| _ = self.label_value(value));
            }
        }
    }

    /// An expression has `values` if its `operator` takes them, and none if it takes none.
    pub fn operands(&mut self, rule: &'static crate::Rule, expression: At) {
        let values = expression.get("values");
        match expression.get("operator").text() {
            "In" | "NotIn" => _ = self.require_when(rule, values, "when `operator` is `In` or `NotIn`"),
            operator @ ("Exists" | "DoesNotExist") if !values.is_empty() => {
                let message = format!("The operator `{operator}` takes no `values`.");
                self.report(rule, values, message).remedy(Remedy::Remove);
            }
            _ => {}
        }
    }
}

/// The first entry of a selector's `matchLabels` or item of `matchExpressions` that the labels do not meet,
/// with its label's key.
pub(crate) fn unmet_term<'n>(check: &Check, selector: At<'n>, labels: At<'n>) -> Option<(&'n str, At<'n>)> {
    let value = |key: &'n str| check.entry(labels, key).present().map(At::text);
    let label = selector.get("matchLabels").entries().find(|(key, wanted)| value(key) != Some(wanted.text()));
    label.or_else(|| {
        let mut expressions = selector.get("matchExpressions").items().map(|item| (item.get("key").text(), item));
        expressions.find(|(key, expression)| {
            let listed =
                value(key).is_some_and(|value| expression.get("values").items().any(|item| item.text() == value));
            match expression.get("operator").text() {
                "In" => !listed,
                "NotIn" => listed,
                "Exists" => value(key).is_none(),
                "DoesNotExist" => value(key).is_some(),
                _ => false,
            }
        })
    })
}
