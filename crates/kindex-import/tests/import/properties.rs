use kindex_graph::Graph;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::*;

/// Trees of the keys that importers look for, with values of any shape.
fn spec_like() -> impl Strategy<Value = Value> {
    let keys = "type properties items allOf oneOf not $ref $id required additionalProperties default enum description \
                discriminator mapping get parameters responses schema content in name versions names kind group \
                x-kubernetes-embedded-resource x-kubernetes-group-version-kind x-kubernetes-validations A B";
    let words = ["object", "array", "null", "body", "", "#", "#/definitions/A", "#/definitions/B", "+optional", "é"];
    let leaves = prop_oneof![
        select(words.to_vec()).prop_map(Value::from),
        select(vec![json!(true), json!(false), json!(-1), json!(null)])
    ];
    let keys: Vec<_> = keys.split_whitespace().collect();
    leaves.prop_recursive(5, 48, 4, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            3 => prop::collection::vec((select(keys.clone()), inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

/// It packs to what it unpacks from, and a document can be checked against any of its types.
fn assert_sound(graph: &Graph) {
    let packed = graph.pack();
    assert!(Graph::unpack(&packed.structure).unwrap().pack().structure == packed.structure);
    for ty in graph.definitions().take(3) {
        accepts(graph, graph[ty].name.as_deref(), "A: [{B: 1}]");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_imports_the_same_from_json_and_from_yaml(a in spec_like(), b in spec_like()) {
        let version = json!({"name": "v1", "served": true, "schema": {"openAPIV3Schema": a}, "subresources": b});
        for spec in [
            json!({"definitions": {"A": a, "B": b}}),
            json!({"swagger": "2.0", "paths": {"/apis/a/v1/bs": a}, "definitions": {"A": a, "B": b}}),
            json!({"openapi": "3.1.0", "paths": {"/a": {"get": a, "parameters": [b]}}, "components": b}),
            json!({"kind": "CustomResourceDefinition", "spec": {"group": "a", "names": {"kind": "A", "plural": "as"}, "versions": [version, b]}}),
        ] {
            let [from_json, from_yaml] = ["", "# YAML\n"].map(|start| try_import(format!("{start}{spec}")).unwrap());
            prop_assert_eq!(&from_json.types, &from_yaml.types);
            assert_sound(&from_json);
        }
    }

    #[test]
    fn a_damaged_file_loads_or_says_why(
        text in select(vec![GREENHOUSE, BEEHIVES, BEEKEEPING, LIGHTHOUSES, WEB_CHART, LIBRARY[0].1]),
        at: Index,
        removed in 0..40usize,
        inserted in "[]\\[{}\"'`|<>():;/*+\n é]{0,3}",
    ) {
        let at = at.index(text.len());
        let rest = text.as_bytes().get(at + removed..).unwrap_or_default();
        match try_import([&text.as_bytes()[..at], inserted.as_bytes(), rest].concat()) {
            Ok(graph) => assert_sound(&graph),
            Err(error) => prop_assert!(error.place.starts_with("spec.txt") && error.message.ends_with('.'), "{error}"),
        }
    }

    #[test]
    fn a_damaged_pack_is_refused_or_sound(at: Index, byte: u8) {
        let mut structure = import(BEEHIVES).pack().structure;
        let at = at.index(structure.len());
        structure[at] = byte;
        if let Ok(graph) = Graph::unpack(&structure) {
            assert_sound(&graph);
        }
    }
}
