//! Runs a CRD's rules on a custom resource.

use std::iter::repeat;
use std::sync::OnceLock;

use kindex_cel::{EXPRESSION_LIMIT, Evaluator, Expression, Fault, Meter, OBJECT_LIMIT, Outcome};
use kindex_cel::{Program, Refusal, Schema, Value, field_path};
use kindex_graph::{CelRule, Graph, TypeId};

use crate::findings::hidden::Hidden;
use crate::wording::code;
use crate::{At, Check, rules};

rules! {
    BROKEN: Error "cel-rule" "A custom resource meets the `x-kubernetes-validations` of its CRD, and none of them ends in an error.";
    NOT_EVALUATED: Warning "cel-incomplete" "A CEL expression that cannot be checked or evaluated here makes the document incomplete.";
}

/// The server ignores a `messageExpression` whose result has more bytes than this.
const MAX_MESSAGE: usize = 5 * 1024;

/// The compiled rules of one graph. Each type's are compiled when it is first met.
pub(crate) struct Programs {
    by_type: Vec<OnceLock<Box<[CompiledRule]>>>,
    /// Whether each value is also tried as an update of itself.
    tries_updates: bool,
}

struct CompiledRule {
    rule: Result<Box<Expression>, Refusal>,
    uses_old_self: bool,
    message: OnceLock<Option<Box<Expression>>>,
    field: Vec<String>,
}

struct Failure<'a> {
    at: At<'a>,
    /// The words between the value and the reason.
    verb: &'static str,
    reason: String,
}

/// One rule on one value.
struct Evaluation<'a> {
    rule: &'a CelRule,
    compiled: &'a CompiledRule,
    schema: Schema<'a>,
    at: At<'a>,
}

impl Programs {
    pub fn new(graph: &Graph) -> Self {
        Self { by_type: graph.type_ids().map(|_| OnceLock::new()).collect(), tries_updates: false }
    }

    /// A CRD's default must also pass as both the old and the new value.
    pub fn for_defaults(graph: &Graph) -> Self {
        Self { tries_updates: true, ..Self::new(graph) }
    }

    /// Runs the rules of each value's type. The object is pruned and defaulted, and has no error that stops rules.
    pub fn check<'a>(&'a self, check: &mut Check<'a>, values: &[(TypeId, At<'a>)]) {
        let graph = check.graph;
        let mut evaluator = Evaluator { meter: Meter::new(0), variables: Vec::new() };
        let (mut budget, mut failures) = (OBJECT_LIMIT, Vec::new());
        for &(ty, at) in values.iter().filter(|(_, at)| !at.nearest.is_null()) {
            let schema = Schema::of_rules(graph, ty);
            let compile = || graph[ty].rules.iter().map(|rule| CompiledRule::new(rule, schema)).collect();
            let value = Value::of(at.nearest, schema);
            evaluator.variables.clear();
            evaluator.variables.extend([("oldSelf", Value::Null), ("self", value.clone())]);
            let rules = graph[ty].rules.iter().zip(self.by_type[ty.index()].get_or_init(compile));
            // A new object has no old value, so a rule that needs one is skipped.
            let creations = rules.clone().filter(|(rule, compiled)| rule.optional_old_self || !compiled.uses_old_self);
            let updates = rules.filter(|(_, compiled)| self.tries_updates && compiled.uses_old_self);
            for ((rule, compiled), old) in creations.zip(repeat(None)).chain(updates.zip(repeat(Some(&value)))) {
                evaluator.variables[0].1 = match old {
                    Some(old) if !rule.optional_old_self => old.clone(),
                    _ => Value::optional(old.cloned()),
                };
                let allowed = budget.min(EXPRESSION_LIMIT);
                evaluator.meter.refill(allowed);
                match (Evaluation { rule, compiled, schema, at }).run(&mut evaluator, &check.findings.hidden) {
                    Ok(failure) => failures.extend(failure),
                    Err(reason) => {
                        let message = format!("The CRD's rule {} was not evaluated: {reason}.", code(rule.rule.trim()));
                        check.report_incomplete(NOT_EVALUATED, at, message);
                    }
                }
                budget -= allowed - evaluator.meter.left();
                if budget == 0 {
                    return report(check, failures);
                }
            }
        }
        report(check, failures);
    }
}

impl CompiledRule {
    fn new(rule: &CelRule, schema: Schema) -> Self {
        let program = Program::of_rule(rule, &rule.rule, schema);
        Self {
            uses_old_self: program.as_ref().is_ok_and(|program| program.uses_old_self),
            rule: program.map(|program| program.expression),
            message: OnceLock::new(),
            field: rule.field_path.as_deref().and_then(field_path).unwrap_or_default(),
        }
    }
}

impl<'a> Evaluation<'a> {
    /// The error says why there is no verdict.
    fn run(&self, evaluator: &mut Evaluator<'a>, hidden: &Hidden) -> Result<Option<Failure<'a>>, &'a str> {
        let outcome: Outcome = match &self.compiled.rule {
            Ok(expression) => evaluator.run(expression),
            Err(Refusal::Invalid(reason) | Refusal::Unsupported(reason)) => return Err(reason),
        };
        // A computed message, or an error's, may quote any value that the rule can reach.
        let may_quote = || !hidden.has_any_in(self.at.nearest);
        let cause = match outcome {
            Ok(Value::Bool(true)) => return Ok(None),
            Ok(_) => {
                let at = self.compiled.field.iter().fold(self.at, |at, key| at.get(key));
                let computed = may_quote().then(|| self.computed_message(evaluator)).flatten();
                let reason = computed.unwrap_or_else(|| self.stated_message());
                return Ok(Some(Failure { at, verb: "breaks a rule of its CRD", reason }));
            }
            Err(Fault::Unsupported(reason)) => return Err(reason),
            Err(Fault::Error(cause)) if may_quote() => cause,
            Err(Fault::Error(_)) => "its cause is left out, as it may quote a password or a Secret".into(),
            Err(Fault::Mismatch) => "a value has a type that the rule does not expect".into(),
        };
        let reason = format!("{cause} (the rule: {})", self.stated_message());
        Ok(Some(Failure { at: self.at, verb: "makes a rule of its CRD end in an error", reason }))
    }

    fn stated_message(&self) -> String {
        match self.rule.message.as_deref().map(str::trim).filter(|message| !message.is_empty()) {
            Some(message) => message.into(),
            None => format!("`{}`", self.rule.rule.split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "'")),
        }
    }

    fn computed_message(&self, evaluator: &mut Evaluator<'a>) -> Option<String> {
        let source = self.rule.message_expression.as_deref()?;
        let compiled = || Program::of_rule(self.rule, source, self.schema).ok().map(|program| program.expression);
        let Value::String(text) = evaluator.run(self.compiled.message.get_or_init(compiled).as_ref()?).ok()? else {
            return None;
        };
        let text = text.trim();
        (!text.is_empty() && text.len() <= MAX_MESSAGE && !text.contains(['\n', '\r'])).then(|| text.into())
    }
}

/// One finding for each place, and inner places first, since a finding silences those below it.
fn report(check: &mut Check, mut failures: Vec<Failure>) {
    failures.sort_by_key(|failure| (failure.at.nearest.span.range().len(), !failure.at.absent_keys().len()));
    let same_place = |a: &Failure, b: &Failure| {
        std::ptr::addr_eq(a.at.nearest, b.at.nearest) && a.at.absent_keys() == b.at.absent_keys()
    };
    for group in failures.chunk_by(same_place) {
        let Failure { at, verb, .. } = group[0];
        if check.findings.is_full(BROKEN) {
            check.findings.overflow(BROKEN);
            return;
        }
        let mut reasons: Vec<_> = group.iter().map(|failure| failure.reason.trim_end_matches('.')).collect();
        reasons.dedup();
        let subject = match at.node().filter(|node| !node.is_map() && !node.is_list()) {
            Some(_) => format!("{} in {}", check.show(at), check.label(at)),
            None => check.label(at),
        };
        check.report(BROKEN, at, format!("{subject} {verb}: {}.", reasons.join("; ")));
    }
}
