//! A CRD's schema must be structural: it names the type of every field outside `allOf`, `anyOf`, `oneOf` and `not`.

use kindex_releases::Gate;
use kindex_yaml::Node;

use super::{keywords, list_types, validations};
use crate::wording::code;
use crate::{At, Check, Remedy, RuleSet, rules, syntax};

rules! {
    STRUCTURE: Error "crd-structure" "A CRD's schema gives every field one type, outside `allOf`, `anyOf`, `oneOf` and `not`.";
    KEYWORD: Error "crd-keyword" "A CRD's schema uses only the keywords that the server supports, and its patterns are RE2.";
    OBJECT_FIELDS: Error "crd-object-fields" "Of `apiVersion`, `kind` and `metadata`, a CRD's schema only restricts what it may.";
    LIST_TYPE: Error "crd-list-type" "A set's items are atomic, and the keys of a keyed list are scalars that are always set.";
    DEFAULT: Error "crd-default" "A default satisfies its own schema and rules, without help from the defaults inside it.";
    IGNORED_KEYWORD: Warning "crd-ignored-keyword" "The server ignores an unknown `format`, and unknown keywords below `items` and `additionalProperties`.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("A CRD's schema", RULES);

pub(super) const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub(super) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const PRESERVED: &str = "x-kubernetes-preserve-unknown-fields";
const BRANCHES: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const TYPES: [&str; 7] = ["", "object", "array", "string", "integer", "number", "boolean"];

/// Keywords that count as written even when they are `false` or empty.
const PRESENT_WHEN_ZERO: &str = "$ref additionalItems additionalProperties default dependencies not maximum \
    minimum multipleOf maxItems minItems maxLength minLength maxProperties minProperties x-kubernetes-list-type \
    x-kubernetes-map-type";

#[derive(Clone, Copy, Default)]
struct Nesting {
    is_root: bool,
    /// In the `apiVersion`, `kind` or `metadata` of an object.
    in_header: bool,
    /// Set where a default is forbidden: the clause that says where, for the message.
    without_defaults: Option<&'static str>,
}

/// Whether the server sees the keyword.
pub(super) fn has(schema: At, keyword: &str) -> bool {
    let Some(value) = schema.node().and_then(|node| node.get(keyword)).filter(|value| !value.is_null()) else {
        return false;
    };
    match keyword {
        "items" => value.is_map() || !value.items().is_empty(),
        _ if At::new(value).is_empty() || value.as_bool() == Some(false) => {
            PRESENT_WHEN_ZERO.split(' ').any(|word| word == keyword)
        }
        _ => true,
    }
}

/// The schema of the field at a path, through `properties` and `additionalProperties`.
pub(super) fn schema_at<'a>(check: &Check, schema: At<'a>, keys: &'a [String]) -> Option<At<'a>> {
    keys.iter().try_fold(schema, |schema, key| match has(schema, "properties") {
        true => check.entry(schema.get("properties"), key).present(),
        false => schema.get("additionalProperties").present(),
    })
}

pub(super) fn check_root(check: &mut Check, root: At, has_status: bool) {
    if has(root, "type") && root.get("type").text() != "object" {
        check.must_be_instead(STRUCTURE, root.get("type"), "`object` at the root", "object");
    }
    forbid(check, root, "nullable additionalProperties", "at the root of a schema");
    if has_status {
        let keywords = "allOf anyOf oneOf not enum default minProperties maxProperties x-kubernetes-map-type \
                        x-kubernetes-embedded-resource x-kubernetes-int-or-string";
        forbid(check, root, keywords, "at the root of a schema when the `status` subresource is on");
    }
    root_metadata(check, root.get("properties").get("metadata"));
    structural(check, root, Nesting { is_root: true, ..Nesting::default() });
    // Only at the root does the server demand that a branch's fields are also declared outside it.
    branches(root).for_each(|branch| declared_outside(check, branch, root));
}

fn forbid(check: &mut Check, schema: At, keywords: &'static str, clause: &str) {
    for keyword in keywords.split(' ').filter(|keyword| has(schema, keyword)) {
        check.forbid(STRUCTURE, schema.get(keyword), clause);
    }
}

fn root_metadata(check: &mut Check, metadata: At) {
    const CLAUSE: &str = "in the schema of `metadata`, which may only restrict `name` and `generateName`";
    let passes = |keyword: &str| matches!(keyword, "type" | "default" | "properties" | "example" | "externalDocs");
    let keywords = metadata.entries().filter(|(keyword, _)| !passes(keyword) && has(metadata, keyword));
    let fields = metadata.get("properties").entries().filter(|(name, _)| !matches!(*name, "name" | "generateName"));
    keywords.chain(fields).for_each(|(_, at)| _ = check.forbid(OBJECT_FIELDS, at, CLAUSE));
}

fn structural(check: &mut Check, schema: At, nesting: Nesting) {
    if !schema.nearest.is_map() && !schema.nearest.is_null() {
        return;
    }
    supported(check, schema);
    let (is_resource, ty) = (nesting.is_root || schema.get(EMBEDDED).is_true(), schema.get("type"));
    for (name, field) in schema.get("properties").entries() {
        let mut inner = Nesting { is_root: false, ..nesting };
        if is_resource && matches!(name, "apiVersion" | "kind" | "metadata") {
            let wanted = if name == "metadata" { "object" } else { "string" };
            if field.get("type").text() != wanted {
                check.must_be_instead(OBJECT_FIELDS, field.get("type"), &format!("`{wanted}` for `{name}`"), wanted);
            }
            inner.in_header = true;
            inner.without_defaults = nesting
                .is_root
                .then_some("in an object's own `apiVersion`, `kind` or `metadata`")
                .or(nesting.without_defaults);
        }
        structural(check, field, inner);
    }
    members(check, schema, nesting);

    check.one_of(STRUCTURE, ty, &TYPES);
    let needs_no_type = schema.get(INT_OR_STRING).is_true() || schema.get(PRESERVED).is_true();
    if schema.get(EMBEDDED).is_true() {
        embedded(check, schema, nesting);
    } else if ty.is_empty() && !needs_no_type && !check.has_error_in(schema) {
        let message = format!("{} needs a `type`, or `{PRESERVED}: true` to take any value.", check.label(schema));
        check
            .report(STRUCTURE, ty, message)
            .remedy(Remedy::Add(if has(schema, "properties") { "object" } else { "" }.into()));
    }
    if schema.get(INT_OR_STRING).is_true() {
        forbid(
            check,
            schema,
            "x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource",
            "on an int-or-string",
        );
    }
    if let Some(clause) = nesting.without_defaults.filter(|_| has(schema, "default")) {
        check.forbid(OBJECT_FIELDS, schema.get("default"), clause);
    }
    let first = schema.get("allOf").items().next();
    for branch in branches(schema).filter(|branch| !is_int_or_string_branch(schema, *branch)) {
        let is_first = first.is_some_and(|first| std::ptr::addr_eq(first.nearest, branch.nearest));
        restriction(check, branch, is_first);
    }
    list_types::check(check, schema);
    validations::check_wording(check, schema);
}

/// `items` and `additionalProperties`.
fn members(check: &mut Check, schema: At, nesting: Nesting) {
    let (items, values) = (schema.get("items"), schema.get("additionalProperties"));
    let inner = Nesting { is_root: false, ..nesting };
    if items.node().is_some_and(|node| node.is_map()) {
        keywords::decode(check, items);
        structural(check, items, inner);
    } else if items.items().len() > 0 || (schema.get("type").text() == "array" && items.exists()) {
        check.must_be(STRUCTURE, items, "one schema for all the items");
    } else if schema.get("type").text() == "array" {
        check.require_when(STRUCTURE, items, "when `type` is `array`");
    }
    if !has(schema, "additionalProperties") {
        return;
    }
    if has(schema, "properties") && !values.is_true() {
        let clause = if values.bool().is_some() { "; unknown fields are refused anyway" } else { "" };
        check.forbid(STRUCTURE, values, &format!("beside `properties`{clause}"));
    } else if values.nearest.is_map() {
        keywords::decode(check, values);
        let in_metadata = nesting.in_header.then_some("for the values of a map in `metadata`");
        structural(check, values, Nesting { without_defaults: in_metadata.or(nesting.without_defaults), ..inner });
    } else if values.bool().is_none() {
        check.must_be(crate::decode::WRONG_TYPE, values, "a schema, `true` or `false`");
    }
}

fn embedded(check: &mut Check, schema: At, nesting: Nesting) {
    if nesting.in_header {
        check.forbid(OBJECT_FIELDS, schema.get(EMBEDDED), "in an object's `apiVersion`, `kind` or `metadata`");
    } else if schema.get("type").text() != "object" {
        check.must_be_instead(STRUCTURE, schema.get("type"), "`object` in an embedded resource", "object");
    } else if has(schema, "additionalProperties") {
        check.forbid(STRUCTURE, schema.get("additionalProperties"), "in an embedded resource");
    } else if !schema.get(PRESERVED).is_true() {
        check.require_when(
            STRUCTURE,
            schema.get("properties"),
            "in an embedded resource, unless `x-kubernetes-preserve-unknown-fields` is `true`",
        );
    }
}

/// What holds for every schema, in a branch or not.
fn supported(check: &mut Check, schema: At) {
    for (keyword, at) in schema.entries() {
        let hint = match keyword {
            "$ref" => "; write the schema out in its place",
            "uniqueItems" => "; use `x-kubernetes-list-type: set`",
            "id" | "$schema" | "additionalItems" | "patternProperties" | "definitions" | "dependencies" => "",
            PRESERVED if at.bool() == Some(false) => {
                check.forbid(KEYWORD, at, "as `false`; leave it out");
                continue;
            }
            _ => continue,
        };
        if has(schema, keyword) {
            check.forbid(KEYWORD, at, &format!("in a CRD{hint}"));
        }
    }
    let pattern = schema.get("pattern");
    if !pattern.is_empty() && !syntax::is_regex(pattern.text()) {
        check.must_be(
            KEYWORD,
            pattern,
            "a regular expression in RE2 syntax, which has no lookaround or back-references",
        );
    }
    let format = schema.get("format");
    let known = match (schema.get("type").text(), format.text()) {
        (_, "") | ("integer", "int32" | "int64") | ("number", "float" | "double") => true,
        ("string", "k8s-short-name" | "k8s-long-name") => !check.gates.is_off(Gate::CrdNameFormats),
        ("string", name) => syntax::is_known_format(name),
        (ty, _) => !matches!(ty, "integer" | "number"),
    };
    if !known {
        let message =
            format!("The server does not know the format {} for this type, so it checks nothing.", check.show(format));
        check.report(IGNORED_KEYWORD, format, message);
    }
}

fn branches(schema: At) -> impl Iterator<Item = At> {
    let not = has(schema, "not").then(|| schema.get("not"));
    BRANCHES.into_iter().flat_map(move |keyword| schema.get(keyword).items()).chain(not)
}

/// `anyOf: [{type: integer}, {type: string}]` is the one place where a branch may name a type.
fn is_int_or_string_branch(schema: At, branch: At) -> bool {
    let only_type = |branch: At, name: &str| {
        branch.get("type").text() == name
            && branch.entries().all(|(key, _)| matches!(key, "type" | "example" | "externalDocs") || !has(branch, key))
    };
    let Some([first, second]) = schema.get("anyOf").node().map(Node::items) else { return false };
    only_type(At::new(first), "integer")
        && only_type(At::new(second), "string")
        && [first, second].into_iter().any(|member| std::ptr::addr_eq(member, branch.nearest))
}

/// A schema inside a branch, which may only restrict values.
fn restriction(check: &mut Check, schema: At, may_be_int_or_string: bool) {
    const CLAUSE: &str = "inside `allOf`, `anyOf`, `oneOf` or `not`";
    const KEYWORDS: &str = "type title description default nullable x-kubernetes-preserve-unknown-fields \
        x-kubernetes-embedded-resource x-kubernetes-int-or-string x-kubernetes-list-type x-kubernetes-list-map-keys \
        x-kubernetes-map-type x-kubernetes-validations";
    supported(check, schema);
    forbid(check, schema, KEYWORDS, CLAUSE);
    if schema.get("additionalProperties").bool() != Some(false) || has(schema, "properties") {
        forbid(check, schema, "additionalProperties", CLAUSE);
    }
    check.forbid(STRUCTURE, schema.get("properties").get("metadata"), CLAUSE);
    let items = schema.get("items");
    if items.items().len() > 0 {
        check.must_be(STRUCTURE, items, "one schema for all the items");
    } else if !items.is_empty() && items.nearest.is_map() {
        keywords::decode(check, items);
        restriction(check, items, false);
    }
    let inner = branches(schema).filter(|branch| !(may_be_int_or_string && is_int_or_string_branch(schema, *branch)));
    for inner in inner.chain(schema.get("properties").entries().map(|(_, field)| field)) {
        restriction(check, inner, false);
    }
}

fn declared_outside(check: &mut Check, branch: At, outside: At) {
    let declared = |(name, field)| (name, field, check.entry(outside.get("properties"), name));
    let fields: Vec<_> = branch.get("properties").entries().map(declared).collect();
    let items = has(branch, "items").then(|| ("items", branch.get("items"), outside.get("items")));
    for (name, inner, declared) in fields.into_iter().chain(items) {
        if declared.exists() {
            declared_outside(check, inner, declared);
        } else if !check.has_error_in(outside) {
            let message = format!("{} must also be declared outside `allOf`, `anyOf`, `oneOf` and `not`.", code(name));
            check.report_key(STRUCTURE, inner, message);
        }
    }
    branches(branch).for_each(|inner| declared_outside(check, inner, outside));
}
