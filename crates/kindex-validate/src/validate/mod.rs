//! The stages that one object goes through, in the server's order.

pub(crate) mod cel;
pub(crate) mod rules;
pub(crate) mod schema;

use kindex_graph::{Kind, KindId, TypeId};
use kindex_yaml::{Entry, Node, Value};

use crate::decode::{Decoder, Dialect};
use crate::findings::Findings;
use crate::places::Places;
use crate::rules::metadata;
use crate::schema::DEPRECATED_FIELD;
use crate::{At, Check, Severity, Validator};

/// What an object is checked against.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Subject {
    pub ty: TypeId,
    pub kind: Option<KindId>,
}

impl Validator {
    pub(crate) fn check_object(
        &self,
        root: &mut Node,
        subject: Subject,
        in_list: bool,
        source: &str,
        findings: &mut Findings,
    ) {
        let graph = self.graph();
        let kind = subject.kind.map(|kind| &graph[kind]);
        let owner = kind.or_else(|| graph.kinds.iter().find(|kind| kind.ty == subject.ty));
        let custom = owner.and_then(|kind| kind.custom.as_ref());
        let dialect = match () {
            () if custom.is_some() => Dialect::Custom,
            () if graph[graph[subject.ty].spec].release.is_some() => Dialect::BuiltIn,
            () if owner.is_some() => Dialect::Extension,
            () => Dialect::Schema,
        };
        if kind.is_none()
            && (owner.is_some() || graph[subject.ty].field("kind").is_some_and(|field| field.default.is_some()))
        {
            ["apiVersion", "kind"].into_iter().for_each(|key| findings.explain(crate::Path::default().with(key)));
        }
        let drops_status = custom.is_some_and(|custom| custom.status_subresource);
        let decoder = Decoder { in_list, drops_status, ..Decoder::new(graph, &self.plans, source, findings) };
        let has_defaults = decoder.decode(root, subject.ty, dialect);
        findings.decoded = findings.list.len();

        // A kind without endpoints, such as an installer's configuration, never meets an API server.
        if kind.is_some_and(|kind| dialect != Dialect::Extension || kind.plural.is_some()) {
            metadata::check_root(&mut self.check_of(kind, root, source, findings));
        }
        if dialect == Dialect::Custom {
            generate_name(root);
        }
        // Without its defaults, an object would break rules that it meets.
        if has_defaults {
            self.check_decoded(&mut self.check_of(kind, root, source, findings), subject.ty, dialect);
        }
    }

    /// Checks a value that is no whole object, such as a default, against a type of a CRD.
    pub(crate) fn check_custom_value(&self, value: &mut Node, ty: TypeId, source: &str) -> Findings {
        let mut findings = Findings::default();
        Decoder::new(self.graph(), &self.plans, source, &mut findings).decode(value, ty, Dialect::Custom);
        self.check_decoded(&mut self.check_of(None, value, source, &mut findings), ty, Dialect::Custom);
        findings
    }

    fn check_of<'a>(
        &'a self,
        kind: Option<&'a Kind>,
        root: &'a Node,
        source: &'a str,
        findings: &'a mut Findings,
    ) -> Check<'a> {
        let (graph, gates) = (self.graph(), self.plans.gates);
        Check { graph, kind, root: At::new(root), source, gates, findings, places: Places::default() }
    }

    fn check_decoded<'a>(&'a self, check: &mut Check<'a>, ty: TypeId, dialect: Dialect) {
        let found = schema::walk(check, &self.plans, dialect, ty);
        if dialect == Dialect::Custom {
            crate::rules::custom::check(check, &found.embedded_resources);
            if !found.with_cel_rules.is_empty() && !check.findings.list.iter().any(|finding| stops_cel(finding.rule)) {
                self.programs.check(check, &found.with_cel_rules);
            }
        }
        for at in found.deprecated {
            // A rule of the field's own has more to say.
            let span = check.span(at);
            if !check
                .findings
                .list
                .iter()
                .any(|finding| finding.rule.severity == Severity::Warning && finding.span == span)
            {
                check.report_key(DEPRECATED_FIELD, at, format!("{} is deprecated.", check.label(at)));
            }
        }
    }
}

/// Rules count on the shape of the object, so the server runs none after these errors.
fn stops_cel(rule: &crate::Rule) -> bool {
    use crate::decode::{UNKNOWN_FIELD, WRONG_TYPE};
    [UNKNOWN_FIELD, WRONG_TYPE, schema::MISSING_FIELD, schema::ALLOWED_VALUE, schema::SIZE, schema::FORMAT]
        .contains(&rule)
}

/// Schemas and CEL rules see the name that the server makes from `generateName`.
fn generate_name(root: &mut Node) {
    let Some(metadata) = root.get_mut("metadata").filter(|metadata| metadata.text("name").is_none_or(str::is_empty))
    else {
        return;
    };
    let Some(Entry { key_span, node, .. }) = metadata.entry("generateName").cloned() else { return };
    let name = Node::new(Value::Str(metadata::generated_name(node.as_str().unwrap_or_default()).into()), node.span);
    if let Value::Map(entries) = &mut metadata.value {
        entries.retain(|entry| entry.key != "name");
        entries.push(Entry { key: "name".into(), key_span, node: name });
    }
}
