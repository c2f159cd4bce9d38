use std::sync::{Arc, LazyLock};

use kindex_graph::Graph;
use kindex_yaml::Source;
use proptest::prelude::*;

use super::*;
use crate::fix::{Edit, apply};

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shops.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Shop, plural: shops}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [size]
            properties:
              open: {type: boolean}
              size: {type: string, enum: [Small, 'no'], description: How large it is.}
              tills:
                type: array
                items: {type: object, properties: {name: {type: string}, kind: {type: string, enum: [Card]}}}
";
const HEAD: &str = "apiVersion: example.com/v1\nkind: Shop\n";

static GRAPH: LazyLock<Arc<Graph>> = LazyLock::new(|| Arc::new(crate::definitions(Source::whole(CRD)).unwrap()));

fn schema() -> Schema<'static> {
    Schema { graph: &GRAPH, ty: None }
}

/// `|` marks the cursor.
fn completions(marked: &str) -> Option<Completions> {
    complete(schema(), &marked.replace('|', ""), marked.find('|').unwrap())
}

fn names(marked: &str) -> Vec<String> {
    completions(marked).map_or_else(Vec::new, |found| found.items.into_iter().map(|item| item.name).collect())
}

fn accepted(marked: &str, name: &str) -> String {
    let found = completions(marked).unwrap();
    let item = found.items.into_iter().find(|item| item.name == name).unwrap();
    let mut edits: Vec<_> = item.also.into_iter().chain([Edit { span: found.span, text: item.insert }]).collect();
    edits.sort_by_key(|edit| edit.span);
    apply(&marked.replace('|', ""), &edits)
}

#[test]
fn fields_come_required_first_and_without_those_already_there() {
    assert_eq!(names(&format!("{HEAD}spec:\n  |")), ["size", "open", "tills"]);
    assert_eq!(names(&format!("{HEAD}spec:\n  o|\n  size: \"unclosed\n")), ["open", "tills"]);
    assert_eq!(names(&format!("spec: {{size: Small, |\n{HEAD}")), ["open", "tills"]);
    assert_eq!(names(&format!("{HEAD}spec:\n  tills:\n  - name: a\n    |\n")), ["kind"]);
    assert_eq!(
        names(&format!("apiVersion: v1\nkind: List\nitems:\n- {{{}spec: {{open: |", HEAD.replace('\n', ", "))),
        ["true", "false"]
    );
    assert_eq!(names("|"), ["kind", "apiVersion"]);
}

#[test]
fn nothing_is_offered_in_comments_and_text() {
    for place in ["spec:\n  # s|", "spec:\n  size: >\n    s|", "spec:\n  size: a b|", "spec:\n  tills:\n  -|"] {
        assert_eq!(names(&format!("{HEAD}{place}")), [""; 0], "{place}");
    }
}

#[test]
fn a_completion_brings_its_punctuation() {
    let spec =
        |marked: &str, name| accepted(&format!("{HEAD}spec:\n{marked}"), name).replace(&format!("{HEAD}spec:\n"), "");
    assert_eq!(spec("  ti|", "tills"), "  tills:\n    - ");
    assert_eq!(spec("  ti|x: []", "tills"), "  tills: []");
    assert_eq!(spec("  tills:\n    n|", "name"), "  tills:\n    - name: ");
    assert_eq!(spec("  tills:\n    - kind: |", "Card"), "  tills:\n    - kind: Card");
    assert_eq!(spec("  size: |", "no"), "  size: \"no\"");
    assert_eq!(accepted(r#"{"kind": "Shop", "spec": {|}}"#, "open"), r#"{"kind": "Shop", "spec": {"open": }}"#);
}

#[test]
fn a_kind_brings_its_api_version() {
    assert_eq!(accepted("kind: Sh|\n", "Shop"), HEAD);
    assert_eq!(accepted("apiVersion: v1\nkind: |\n", "Shop"), HEAD);
    assert_eq!(accepted("kind: Sho|\napiVersion:\n", "Shop"), "kind: Shop\napiVersion: example.com/v1\n");
    assert_eq!(names("apiVersion: |\nkind: Shop"), ["example.com/v1"]);
}

#[test]
fn hovering_describes_a_field_or_a_kind() {
    let text = format!("{HEAD}spec:\n  size: [\n");
    let field = hover(schema(), &text, text.find("ize").unwrap()).unwrap();
    assert_eq!((&text[field.span.range()], GRAPH.doc(field.about.doc)), ("size", "How large it is."));
    assert_eq!(field.about.facts, ["required", "one of `Small`, `no`"]);
    assert_eq!(field.about.place.unwrap().to_string(), "kind/example.com/v1/Shop/spec.size");
    assert_eq!(hover(schema(), &text, text.find("Shop").unwrap()).unwrap().about.label, "example.com/v1");
}

fn blanked(text: &str) -> String {
    apply(text, &blank_secrets(text))
}

const SECRET: &str = "apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations:
    owner: shop
    kubectl.kubernetes.io/last-applied-configuration: |
      {\"data\":{\"a\":\"hunter2\"}}
type: Opaque
data:
  a: hunter2 # was hunter2
stringData:
  b: |
    hunter2
    # hunter2
  c: 'hunter2'
";

#[test]
fn a_secret_keeps_its_shape() {
    let expected = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n  annotations:\n    owner: shop\n    \
        kubectl.kubernetes.io/last-applied-configuration: \"\"\ntype: Opaque\ndata:\n  a: \"\"\nstringData:\n  b: \"\"\n  c: \"\"\n";
    assert_eq!(blanked(&format!("{HEAD}---\n{SECRET}---\n{HEAD}")), format!("{HEAD}---\n{expected}---\n{HEAD}"));
    assert_eq!(blank_secrets(expected), []);
}

#[test]
fn no_way_of_writing_a_secret_keeps_its_value() {
    for text in [
        r#"{"kind":"Secret","data":{"a":"hunter2"}}"#,
        r#"{"kind":"List","items":[{"data":{"a":"hunter2"},"kind":"Secret"}"#,
        "kind: List\nitems:\n- kind: Secret\n  data: {a: hunter2}\n",
        "kind: SecretList\nitems:\n- data:\n    a: hunter2\n",
        "kind: Secret\ndata:\n  a: hunter2\ndata:\n  a: hunter2\n",
        "kind: Secret\nmetadata:\n  labels: {a: &p hunter2}\nstringData: {a: *p}\n",
        "kind: List\nitems:\n- &s {kind: Secret}\n- <<: *s\n  data: {a: hunter2}\n",
        "kind: secret\nstringdata:\n  a:hunter2\n  b: &hunter2\n  c: *hunter2\n  d: \"x\" hunter2\n  e: {hunter2\n",
        "apiVersion: v1\n  kind: Secret\ndata:\n\ta: hunter2\n",
        "kind: Secret\ntype: Opaque\n  data:\n    a: hunter2\n",
        "# kind: Secret\n# data:\n#   a: hunter2\n",
        "stringData:\r\n  a: hunter2\r\n",
    ] {
        assert!(!blanked(text).contains("hunter2"), "{text}\ngave\n{}", blanked(text));
    }
}

#[test]
fn what_only_names_a_secret_is_left_alone() {
    let text = "kind: Gateway # ours\nspec:\n  refs:\n  - kind: Secret\n    group: core\n    name: tls\n---\nkind: ConfigMap\ndata: {a: b}\n";
    assert_eq!(blank_secrets(text), []);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_slip_of_the_hand_reveals_no_value(line in 0..16usize, slip in "[ \t\"'\\[{&*>-]{1,2}", at_end: bool) {
        let mut lines: Vec<String> = SECRET.lines().map(String::from).collect();
        let at = if at_end { lines[line].len() } else { 0 };
        lines[line].insert_str(at, &slip);
        let result = blanked(&lines.join("\n"));
        prop_assert!(!result.contains("hunter2"), "{result}");
    }

    #[test]
    fn any_text_is_read_to_its_end(text in "(kind: Secret|spec|[-:#&*|,'\"\\\\\\[\\]{} \n\r\té\u{a0}\u{c}]|: |\n  ){0,24}", at: prop::sample::Index) {
        let offset = text.floor_char_boundary(at.index(text.len() + 1));
        let spans = [complete(schema(), &text, offset).map(|found| found.span), hover(schema(), &text, offset).map(|found| found.span)];
        prop_assert!(spans.into_iter().flatten().all(|span| text.get(span.range()).is_some()));
        prop_assert!(blank_secrets(&text).is_sorted_by(|a, b| a.span.end <= b.span.start));
        blanked(&text);
    }
}
