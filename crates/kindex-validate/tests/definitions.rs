//! What the CRDs of an input do to its resources: copies that differ, and work that must stay bounded.

use std::sync::Arc;

use kindex_assist::fix::apply_safe;
use kindex_graph::Graph;
use kindex_validate::{Definition, Options, Report, Status, Validator};
use kindex_yaml::Source;

const NARROW: &str = "{type: object, properties: {size: {type: integer}}}";
const WIDE: &str = "{type: object, properties: {size: {type: integer}, sizes: {type: integer}}}";

fn crd(spec: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{spec: {spec}}}}}}}");
    let versions = format!("[{{name: v1, served: true, storage: true, schema: {schema}}}]");
    let spec = format!("{{group: a.io, scope: Cluster, names: {{kind: Box, plural: boxes}}, versions: {versions}}}");
    format!("{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {spec}}}")
}

fn object(spec: &str) -> String {
    format!("apiVersion: a.io/v1\nkind: Box\nmetadata: {{name: a}}\nspec: {spec}\n")
}

/// Each document comes with its file.
fn validator(documents: &[(&str, String)]) -> Validator {
    let read = documents.iter().map(|(file, text)| (*file, Definition::all_in(Source::whole(text))));
    let read: Vec<_> = read.collect();
    let definitions = read.iter().flat_map(|(file, all)| all.iter().map(|definition| (*file, definition)));
    Validator::new(Arc::new(Graph::default()), Options::default()).with_definitions(definitions)
}

fn verdict(validator: &Validator, file: &str, spec: &str) -> (Status, Vec<&'static str>) {
    let Report { status, diagnostics, .. } = validator.check_in(file, Source::whole(&object(spec))).remove(0);
    (status, diagnostics.iter().map(|found| found.rule.id).collect())
}

fn verdict_under(schema: &str, spec: &str) -> (Status, Vec<&'static str>) {
    verdict(&validator(&[("", crd(schema))]), "", spec)
}

#[test]
fn the_nearest_copy_can_refuse_and_only_all_copies_can_accept() {
    let mut copies = [("prod/crds/box.yaml", crd(NARROW)), ("staging/crd.yaml", crd(WIDE))];
    for _ in 0..2 {
        let validator = validator(&copies);
        let doubtful = (Status::Incomplete, vec!["crd-copies"]);
        assert_eq!(
            verdict(&validator, "prod/a.yaml", "{sizes: 1}"),
            (Status::Invalid, vec!["crd-copies", "unknown-field"])
        );
        assert_eq!(verdict(&validator, "staging/a.yaml", "{sizes: 1}"), doubtful);
        assert_eq!(verdict(&validator, "base/a.yaml", "{sizes: 1}"), doubtful);
        assert_eq!(verdict(&validator, "base/a.yaml", "{size: 1}"), (Status::Valid, vec![]));
        assert_eq!(verdict(&validator, "base/a.yaml", "{size: a}"), (Status::Invalid, vec!["wrong-type"]));
        copies.reverse();
    }
}

#[test]
fn copies_are_told_apart_in_a_list_and_by_their_versions() {
    let list = format!("{{apiVersion: v1, kind: List, items: [{}, {}]}}", crd(NARROW), crd(WIDE));
    assert_eq!(verdict(&validator(&[("", list)]), "", "{sizes: 1}").0, Status::Incomplete);
    let newer = crd(NARROW).replace("name: v1", "name: v2");
    assert_eq!(verdict(&validator(&[("", crd(NARROW)), ("", newer)]), "", "{}").0, Status::Incomplete);
    assert_eq!(verdict(&validator(&[("a", crd(WIDE)), ("b", crd(WIDE))]), "", "{sizes: 1}"), (Status::Valid, vec![]));
}

#[test]
fn past_the_limit_of_copies_nothing_is_valid() {
    let copies =
        |count| Vec::from_iter((0..count).map(|most| ("", crd(&format!("{{type: string, maxLength: {most}}}")))));
    assert_eq!(
        [16, 17].map(|count| verdict(&validator(&copies(count)), "", "''").0),
        [Status::Valid, Status::Incomplete]
    );
}

#[test]
fn a_fix_is_safe_only_when_nothing_else_can_be_meant() {
    let copies = validator(&[("a", crd(WIDE)), ("b", crd(NARROW))]);
    assert_eq!(apply_safe(&copies, &object("{sizes: '1'}")).count, 0);
    assert_eq!(apply_safe(&copies, &object("{size: '1'}")).count, 1);
    for (schema, spec, count) in [
        (NARROW, "{sizex: 1}", 1),
        (WIDE, "{sizex: 1}", 0),
        (WIDE, "{Size: 1}", 1),
        ("{type: string, enum: [Mb, kb]}", "mb", 1),
        ("{type: string, enum: [Mb, MB]}", "mb", 0),
        ("{type: string, format: byte}", "1234", 0),
        ("{type: number}", "'1.50'", 1),
        ("{type: number}", "'12345678901234567891'", 0),
    ] {
        assert_eq!(apply_safe(&validator(&[("", crd(schema))]), &object(spec)).count, count, "{spec} under {schema}");
    }
}

#[test]
fn defaults_that_multiply_end_at_a_limit() {
    for item in ["{}", "null"] {
        let ten = format!("[{}]", [item; 10].join(", "));
        let nested = |levels| {
            (0..levels).fold("{type: string, default: a}".to_owned(), |inner, _| {
                let item = format!("{{type: object, default: {{}}, required: [a], properties: {{a: {inner}}}}}");
                format!("{{type: array, default: {ten}, items: {item}}}")
            })
        };
        assert_eq!(verdict_under(&nested(4), &ten), (Status::Valid, vec![]));
        assert_eq!(verdict_under(&nested(12), &ten), (Status::Incomplete, vec!["unchecked-keyword"]));
    }
}

#[test]
fn compiling_a_pattern_counts_against_the_cost_limit() {
    let numbers = format!("{:?}", Vec::from_iter(0..300));
    let list = |rule: &str| {
        format!("{{type: array, items: {{type: integer}}, x-kubernetes-validations: [{{rule: {rule:?}}}]}}")
    };
    for (pattern, status) in [
        (r"r'\pL{1,50}' + string(a)", Status::Incomplete),
        (r"r'(?i)[\x{0}-\x{10FFFF}]' + string(a)", Status::Incomplete),
        (r"r'[a-z]+' + string(a)", Status::Valid),
        (r"r'\pL{1,50}'", Status::Valid),
    ] {
        let schema = list(&format!("self.all(a, !'-'.matches({pattern}))"));
        assert_eq!(verdict_under(&schema, &numbers).0, status, "{pattern}");
    }
    // The second object finds them compiled, and gets the same verdict.
    let literals: Vec<_> = (50..60).map(|most| format!(r"!'-'.matches(r'\pL{{1,{most}}}')")).collect();
    let validator = validator(&[("", crd(&list(&literals.join(" && "))))]);
    assert_eq!([(); 2].map(|()| verdict(&validator, "", "[]").0), [Status::Incomplete; 2]);
}
