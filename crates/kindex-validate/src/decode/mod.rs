//! What the server does before it validates: refuse unknown fields and wrong types, drop nulls, apply defaults.
//!
//! The tree is changed as the server would change the object, and mended where the mistake is plain, so that later
//! stages find only further mistakes.

mod defaults;
pub(crate) mod types;
mod unknown;

use kindex_graph::{Extra, Graph, Shape, Type, TypeId, is_one_slip};
use kindex_yaml::{Entry, Node, Span, Value};
use rustc_hash::FxHashSet;

use crate::findings::{Finding, Findings, LIMIT, Spot, underline};
use crate::places::FEW;
use crate::plan::{FieldHandling, Plan, Plans};
use crate::rule::rules;
use crate::wording::{MAX_COMPARED, code, label, list, nearest};
use crate::{Path, Remedy, Rule, Step};
use unknown::Stray;

rules! {
    UNKNOWN_FIELD: Error "unknown-field" "Every field is one that its type has, spelt and indented as the type has it.";
    UNLISTED_FIELD: Warning "unlisted-field" "Where a type lists its fields but admits others, any other is probably a typo.";
    WRONG_TYPE: Error "wrong-type" "A value has its field's type, and an integer fits its size.";
    LIST_FOR_STRING: Warning "list-for-string" "The server lets a list pass for a custom resource's string that has a format, but no controller can read it.";
    BAD_QUANTITY: Error "quantity" "A quantity is a number with at most one known suffix.";
    BAD_BASE64: Error "base64" "Binary data is padded, standard base64.";
    BAD_TIME: Error "time" "A time in a built-in type is written as in RFC 3339.";
    LIST_ITEM: Error "list-item" "Inside a `List`, kubectl demands every field published as required, and refuses null items.";
}

/// Whose reading of the schema applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A kind of a Kubernetes release.
    BuiltIn,
    /// A kind of another server written in Go, such as KubeVirt's.
    Extension,
    /// A custom resource.
    Custom,
    /// Plain JSON Schema.
    Schema,
}

impl Dialect {
    /// Whether values are decoded into typed structures, where null is the zero value.
    pub fn is_typed(self) -> bool {
        matches!(self, Self::BuiltIn | Self::Extension)
    }
}

pub(crate) struct Decoder<'a, 's> {
    pub graph: &'a Graph,
    pub plans: &'a Plans,
    pub source: &'a str,
    pub findings: &'a mut Findings,
    /// The object is an item of a list, which kubectl checks for itself.
    pub in_list: bool,
    /// The root's `status` is pruned but not kept.
    pub drops_status: bool,
    pub strays: Vec<Stray<'s>>,
    /// How many values defaults have added.
    pub added: usize,
    /// Some were left out, for a limit.
    pub lacks_defaults: bool,
}

/// The way to the value being decoded. It lives on the stack, and becomes a `Path` only for a finding.
#[derive(Clone, Copy)]
struct Trail<'a> {
    parent: Option<&'a Trail<'a>>,
    key: Option<(&'a str, Span)>,
    index: usize,
    depth: usize,
    dialect: Dialect,
    /// The value will be thrown away, so only unknown fields count.
    discarded: bool,
}

impl<'a> Trail<'a> {
    fn path(&self) -> Path {
        let Some(parent) = self.parent else { return Path::default() };
        let mut path = parent.path();
        path.0.push(self.key.map_or(Step::Index(self.index), |(key, _)| Step::Key(key.into())));
        path
    }

    fn key(&'a self, key: &'a str, span: Span) -> Self {
        Self { parent: Some(self), key: Some((key, span)), depth: self.depth + 1, ..*self }
    }

    fn item(&'a self, index: usize) -> Self {
        Self { parent: Some(self), key: None, index, depth: self.depth + 1, ..*self }
    }
}

impl<'a, 's> Decoder<'a, 's> {
    pub fn new(graph: &'a Graph, plans: &'a Plans, source: &'a str, findings: &'a mut Findings) -> Self {
        let strays = Vec::new();
        Self {
            graph,
            plans,
            source,
            findings,
            in_list: false,
            drops_status: false,
            strays,
            added: 0,
            lacks_defaults: false,
        }
    }

    /// Says whether every default was applied.
    pub fn decode(mut self, root: &mut Node<'s>, ty: TypeId, dialect: Dialect) -> bool {
        self.value(root, ty, &Trail { parent: None, key: None, index: 0, depth: 0, dialect, discarded: false });
        for stray in std::mem::take(&mut self.strays) {
            self.report_stray(&stray, root, ty);
        }
        !self.lacks_defaults
    }

    fn value(&mut self, node: &mut Node<'s>, ty: TypeId, trail: &Trail) {
        if !self.check_type(node, ty, trail) {
            return;
        }
        // The schema that kubectl checks an item against says nothing of what is inside these.
        let Type { nullable, extra, shape, .. } = self.graph[ty];
        let is_opaque =
            trail.dialect == Dialect::Custom && (nullable || extra == Extra::Preserved || shape == Shape::Any);
        let in_list = self.in_list;
        self.in_list &= !is_opaque;
        self.contents(node, ty, trail);
        self.in_list = in_list;
    }

    fn contents(&mut self, node: &mut Node<'s>, ty: TypeId, trail: &Trail) {
        let graph = self.graph;
        let place =
            trail.key.map_or(Span::new(node.span.start as usize, node.span.start as usize + 1), |(_, span)| span);
        match &mut node.value {
            Value::Map(entries) => self.map(entries, ty, trail, place),
            Value::List(items) => {
                // Under a schema without a type, as `additionalProperties: true` is, items are pruned alike.
                let pruned = (graph[ty].shape == Shape::Any && graph[ty].extra == Extra::Closed).then_some(ty);
                let Some(item_type) = graph[ty].items.or(pruned) else { return };
                let prefix = crate::schema::prefix_items(&graph[ty]).len();
                for (index, item) in items.iter_mut().enumerate().skip(prefix) {
                    self.member(item, item_type, &trail.item(index));
                }
            }
            _ => {}
        }
    }

    /// A list item or a map value.
    fn member(&mut self, node: &mut Node<'s>, ty: TypeId, trail: &Trail) {
        let declared = &self.graph[ty];
        if node.is_null() && self.in_list && (trail.dialect == Dialect::Custom || declared.shape != Shape::Any) {
            let message = format!("Inside a `List`, kubectl refuses {} when it is null.", label(&trail.path()));
            self.report(LIST_ITEM, node, trail, message);
        }
        if node.is_null() && !declared.nullable {
            if trail.dialect.is_typed() {
                node.value = types::zero(declared.shape);
                if !node.is_map() {
                    return;
                }
            } else if let Some(default) = declared.default.as_ref().filter(|_| trail.dialect == Dialect::Custom) {
                let Some(default) = (!self.lacks_defaults).then(|| default.to_value()) else { return };
                if !self.afford(&default, trail, node.span) {
                    return;
                }
                *node = Node::from_json(&default, node.span);
            }
        }
        self.value(node, ty, trail);
    }

    fn map(&mut self, entries: &mut Vec<Entry<'s>>, ty: TypeId, trail: &Trail, place: Span) {
        let plan = self.plans.get(self.graph, ty);
        let dialect =
            if plan.is_object_meta && trail.dialect == Dialect::Custom { Dialect::Extension } else { trail.dialect };
        let trail = &Trail { dialect, discarded: trail.discarded && !plan.is_object_meta, ..*trail };
        if !plan.fields.is_empty() {
            self.mend_typos(entries, ty, plan, trail);
        }
        if self.in_list {
            self.demand_published_fields(entries, ty, trail, place);
        }
        entries.retain_mut(|entry| self.entry(entry, ty, plan, trail));
        if dialect == Dialect::Custom && !trail.discarded && !plan.defaults.is_empty() {
            self.add_defaults(entries, plan, trail, place);
        }
    }

    /// Decodes an entry, and says whether it stays.
    fn entry(&mut self, entry: &mut Entry<'s>, owner: TypeId, plan: &Plan, trail: &Trail) -> bool {
        let graph = self.graph;
        let mut here = trail.key(&entry.key, entry.key_span);
        if let Some(field) = plan.fields.get(entry.key.as_ref()) {
            let ty = graph[field.field].ty;
            if entry.node.is_null() {
                return !trail.dialect.is_typed() && (graph[ty].nullable || graph[ty].shape == Shape::Null);
            }
            let dropped_status = self.is_dropped_status(&entry.key, trail);
            here.discarded |= dropped_status;
            self.value(&mut entry.node, ty, &here);
            return !(dropped_status
                || (field.handling == FieldHandling::Dropped && trail.dialect == Dialect::BuiltIn));
        }
        match graph[owner].extra {
            _ if plan.is_known_to_a_part(&entry.key) => {}
            Extra::Typed(ty)
                if entry.node.is_null()
                    && trail.dialect == Dialect::Custom
                    && !self.in_list
                    && !graph[ty].nullable
                    && graph[ty].default.is_none() =>
            {
                return false;
            }
            Extra::Typed(ty) => self.member(&mut entry.node, ty, &here),
            Extra::Closed => {
                self.keep_stray(entry, owner, here.path());
                return false;
            }
            Extra::Open if !plan.fields.is_empty() && !plan.is_object_meta => {
                self.report_unlisted(entry, owner, here.path())
            }
            Extra::Open | Extra::Preserved => {}
        }
        true
    }

    fn is_dropped_status(&self, key: &str, trail: &Trail) -> bool {
        self.drops_status && trail.parent.is_none() && key == "status"
    }

    /// Reports keys that are plainly misspelt, and goes on as if they were not.
    fn mend_typos(&mut self, entries: &mut [Entry<'s>], owner: TypeId, plan: &Plan, trail: &Trail) {
        let graph = self.graph;
        if graph[owner].extra != Extra::Closed {
            return;
        }
        let is_unknown = |key: &str| !plan.fields.contains_key(key) && !plan.is_known_to_a_part(key);
        let unknown: Vec<_> = (0..entries.len()).filter(|&index| is_unknown(&entries[index].key)).take(LIMIT).collect();
        if unknown.is_empty() || self.findings.is_full(UNKNOWN_FIELD) {
            return;
        }
        let written: FxHashSet<&str> = entries.iter().map(|entry| &*entry.key).collect();
        let mut unused: Vec<_> = graph[owner].fields.iter().filter(|field| !written.contains(&*field.name)).collect();
        for index in unknown {
            let entry = &entries[index];
            let fitting = unused.iter().filter(|field| types::could_be(&entry.node, &graph[field.ty]));
            let names = fitting.map(|field| field.name.as_str());
            if let Some(meant) = nearest(&entry.key, names.clone()).filter(|_| entry.key.is_ascii()) {
                // `hostIP` is as near to `hostIPs` as to `hostIPC`. A slip of case alone is nearer than any other.
                let is_rival = |name: &&str| {
                    *name != meant && !meant.eq_ignore_ascii_case(&entry.key) && is_one_slip(&entry.key, name)
                };
                let guesses: Vec<_> = [meant].into_iter().chain(names.take(MAX_COMPARED).filter(is_rival)).collect();
                let path = trail.key(&entry.key, entry.key_span).path();
                let (owner, written) = (self.owner_name(owner, &path), code(&entry.key));
                let message = format!("{owner} has no field {written}; did you mean {}?", list(&guesses, "or"));
                self.findings.add(Finding::new(UNKNOWN_FIELD, path, entry.key_span, message)).remedy =
                    (guesses.len() == 1).then(|| Remedy::Rename(meant.into()));
                entries[index].key = meant.to_owned().into();
                unused.retain(|field| field.name != meant);
            }
        }
    }

    fn demand_published_fields(&mut self, entries: &[Entry], owner: TypeId, trail: &Trail, place: Span) {
        let graph = self.graph;
        let plan = self.plans.get(graph, owner);
        let is_set = has_key(entries.iter().filter(|entry| !entry.node.is_null()), graph[owner].fields.len());
        for field in graph[owner].fields.iter().filter(|field| field.required && !graph[field.ty].nullable) {
            if !is_set(&field.name) {
                let path = trail.path().with(&field.name);
                let demanded_anyway = plan.keywords.requires(&field.name) && field.default.is_none();
                let reason =
                    if demanded_anyway { "" } else { "; kubectl demands it inside a `List`, though not elsewhere" };
                let rule = if demanded_anyway { crate::schema::MISSING_FIELD } else { LIST_ITEM };
                self.findings.add(Finding::new(
                    rule,
                    path,
                    place,
                    format!("{} is required{reason}.", code(&field.name)),
                ));
            }
        }
    }

    fn report(&mut self, rule: &'static Rule, node: &Node, trail: &Trail, message: String) -> &mut Finding {
        let span = underline(node, trail.key.map(|(_, span)| span), Spot::Value, self.source);
        self.findings.add(Finding::new(rule, trail.path(), span, message))
    }
}

/// A test for keys that stays quick over this many `questions`.
fn has_key<'e, 's: 'e>(
    entries: impl Iterator<Item = &'e Entry<'s>> + Clone,
    questions: usize,
) -> impl Fn(&str) -> bool {
    let is_wide = questions > FEW && entries.clone().nth(FEW).is_some();
    let table: Option<FxHashSet<&str>> = is_wide.then(|| entries.clone().map(|entry| &*entry.key).collect());
    move |key| table.as_ref().map_or_else(|| entries.clone().any(|entry| entry.key == key), |table| table.contains(key))
}
