use kindex_graph::{Role, Shape};

use crate::*;

#[test]
fn a_charts_values_are_checked_against_the_root() {
    let graph = import(WEB_CHART);
    assert_eq!(graph.specs[0].root, graph.type_named("spec"));
    assert!(accepts(&graph, Some("spec"), "image: {repository: web, tag: null}\nother: 1"));
    assert!(!accepts(&graph, Some("spec"), "image: {repository: web}\ningress: {enabled: true}"));
}

#[test]
fn each_draft_means_what_it_says() {
    const DRAFT_4: &str = r#""$schema": "http://json-schema.org/draft-04/schema#","#;
    for (keywords, good, bad) in [
        (r#""properties": {"a": {"minimum": 1, "exclusiveMinimum": true}}"#, "2", "1"),
        (r#""properties": {"a": {"exclusiveMaximum": 3}}"#, "2", "3"),
        (r#""properties": {"a": {"type": ["boolean", "array", "null"]}}"#, "null", "1"),
        (r#""properties": {"a": {"items": [{"type": "string"}], "additionalItems": false}}"#, "[a]", "[a, b]"),
        (r#""properties": {"a": {"prefixItems": [{"const": 1}], "items": {"type": "string"}}}"#, "[1, a]", "[1, 1]"),
        (r#""properties": {"a": {"contains": {"const": 1}, "minContains": 2}}"#, "[1, 1]", "[1, 2]"),
        (r#""properties": {"a": {"dependencies": {"b": ["c"]}}}"#, "{b: 1, c: 1}", "{b: 1}"),
        (r#""properties": {"a": {"propertyNames": {"maxLength": 1}}}"#, "{b: 1}", "{bb: 1}"),
        (
            r#""properties": {"a": {"patternProperties": {"^x": {}}, "additionalProperties": false}}"#,
            "{xa: 1}",
            "{b: 1}",
        ),
        (r#""properties": {"a": {"properties": {"b": {}}, "unevaluatedProperties": false}}"#, "{b: 1}", "{c: 1}"),
        (r##""properties": {"a": {"$ref": "#num"}}, "$defs": {"N": {"$anchor": "num", "type": "number"}}"##, "1", "a"),
        (r##""properties": {"a": {"$ref": "#/$defs/a~1b%20c"}}, "$defs": {"a/b c": {"type": "number"}}"##, "1", "a"),
        (r##""properties": {"a": {"$ref": "#/$defs/N", "maximum": 3}}, "$defs": {"N": {"type": "number"}}"##, "3", "4"),
        (
            r##""properties": {"a": {"$ref": "#/properties/b"}, "b": {"items": {"$ref": "#"}, "type": "array"}}"##,
            "[{a: []}]",
            "[{a: 1}]",
        ),
        (
            r##""$id": "https://example.com/s/root", "properties": {"a": {"$ref": "part"}},
                "$defs": {"P": {"$id": "part", "items": {"$ref": "#/$defs/N"}, "$defs": {"N": {"type": "number"}}}}"##,
            "[1]",
            "[a]",
        ),
        (
            &format!(
                r##"{DRAFT_4} "properties": {{"a": {{"$ref": "#/definitions/N", "maximum": 3}}}}, "definitions": {{"N": {{"type": "number"}}}}"##
            ),
            "4",
            "a",
        ),
    ] {
        let graph = import(&format!("{{{keywords}}}"));
        let verdicts = [good, bad].map(|value| accepts(&graph, Some("spec"), &format!("a: {value}")));
        assert_eq!(verdicts, [true, false], "{keywords}");
    }
}

#[test]
fn fabric8_says_required_and_kinds_in_its_own_way() {
    let graph = import(
        r##"{"id": "http://fabric8.io/fabric8/v2/Schema#", "type": "object", "properties": {"Config": {"$ref": "#/definitions/os_v1_Config"}},
        "definitions": {
          "kubernetes_apimachinery_Time": {"type": "object", "properties": {"Time": {"type": "string"}}},
          "os_v1_Config": {"type": "object", "additionalProperties": true, "properties": {
            "apiVersion": {"type": "string", "default": "a.io/v1", "required": true},
            "kind": {"type": "string", "default": "Config", "required": true},
            "at": {"$ref": "#/definitions/kubernetes_apimachinery_Time", "existingJavaType": "String"}}}}}"##,
    );
    assert_eq!(
        (graph.definitions().count(), graph[graph.kind("a.io/v1", "Config").unwrap()].role),
        (2, Role::Resource)
    );
    assert!(field(&graph, "os_v1_Config/kind").required);
    assert_eq!(type_at(&graph, "os_v1_Config/at").shape, Shape::String);
    assert!(accepts(&graph, Some("os_v1_Config"), "apiVersion: v1\nat: 2030-01-01T00:00:00Z\nmore: 1"));
}

#[test]
fn a_long_chain_of_references_is_cut_and_said() {
    let links = (0..5000).map(|index| format!(r##""T{index}": {{"$ref": "#/$defs/T{}"}}"##, (index + 1) % 5000));
    let graph = try_import(format!(r#"{{"$defs": {{{}}}}}"#, links.collect::<Vec<_>>().join(","))).unwrap();
    assert!(problems(&graph)[0].contains("more than 64 deep"));
    assert!(accepts(&graph, Some("T0"), "a: 1"));
}
