//! Reading as kubectl does. The verdicts here were confirmed with kubectl 1.34.

use kindex_yaml::{Node, Note, Position, Positions, Source, SyntaxError, quote_if_needed, read, split};
use proptest::prelude::*;
use serde_json::{Value, json};

fn values(input: &str) -> Result<Vec<Value>, SyntaxError> {
    split(input).map(|source| read(source).map(|document| document.root.to_json())).collect()
}

fn value(input: &str) -> Value {
    values(input).unwrap_or_else(|error| panic!("{input:?}: {error}")).remove(0)
}

#[test]
fn scalars_follow_yaml_1_1() {
    let read =
        value("[yes, Off, n, yEs, 0644, 0o644, 0x1F, 0b101, 1_000, 089, 1e3, 1.20, ~, 12:30:45, 2024-02-29, 1e999]");
    let meant = json!([
        true,
        false,
        false,
        "yEs",
        420,
        420,
        31,
        5,
        1000,
        89,
        1000,
        1.2,
        null,
        "12:30:45",
        "2024-02-29",
        "1e999"
    ]);
    assert_eq!(read, meant);
    assert_eq!(value("[!!str 1, !Ref 2, !!int '3', !!binary aGk=]"), json!(["1", "2", 3, "hi"]));
    assert_eq!(value("on: 1\n0x10: 2\n1.50: 3"), json!({"true": 1, "16": 2, "1.5": 3}));
}

#[test]
fn a_merge_applies_where_it_stands() {
    assert_eq!(value("a: 1\n<<: [{a: 2, b: 2}, {b: 3, c: 3}]\nc: 4"), json!({"a": 2, "b": 2, "c": 4}));
}

#[test]
fn what_only_yaml_1_2_forbids_is_read() {
    for (input, meant) in [
        ("a:\n  b: \"one\ntwo\n\nthree\"\n  c: 1", json!({"a": {"b": "one two\nthree", "c": 1}})),
        ("a:\n  b: [\n1, # one\n\t\"x\ny\",\n]\n  c: 1", json!({"a": {"b": [1, "x y"], "c": 1}})),
        ("a:\n  b: {\n  c: it's\n  }", json!({"a": {"b": {"c": "it's"}}})),
        ("a: \"x\"#note\nb: \"it\\'s\"", json!({"a": "x", "b": "it's"})),
        ("{\n\t\"a\": \"\\ud83d\\ude00\\/\"\n}", json!({"a": "😀/"})),
    ] {
        assert_eq!(value(input), meant, "{input:?}");
    }
}

/// Each is a map entry that needs a repair, or that looks as if it did. `_` stands for the indentation of its key.
const ENTRIES: &[(&str, &str)] = &[
    ("[\n_  \"run\"\n_]", r#"["run"]"#),
    ("{\n\ta: x\ny, # it's\nb: &b 'x\ny'}#c", r#"{"a": "x y", "b": "x y"}"#),
    ("\"one\ntwo \\\n three\"", r#""one two three""#),
    ("\"it\\'s\"#note", r#""it's""#),
    ("[fd00::, é:]", r#"["fd00::", "é:"]"#),
    ("|#note\n_  \"a\n\n_   b: [#c\n_ # \"", r#""\"a\n\n b: [#c\n""#),
    ("!!str >2-\n_    'a\n_  b: {", r#""  'a\nb: {""#),
    ("it's a#b\n\n_  \"c [d\n_ - 'e # \"", r#""it's a#b\n\"c [d - 'e""#),
    ("\n_- - |\n_    [a\n_  - 'b\nc'\n_- ? d\n_    \"e\n_  : f", r#"[["[a\n", "b c"], {"d \"e": "f"}]"#),
];

#[test]
fn a_document_may_need_any_number_of_repairs() {
    for (written, meant) in ENTRIES {
        let item = format!("- key: {}\n", written.replace('_', "  "));
        let meant = json!({"key": serde_json::from_str::<Value>(meant).unwrap()});
        assert!(value(&item.repeat(5000)) == json!(vec![meant; 5000]), "{written}");
    }
}

#[test]
fn json_is_json_only_at_the_start_of_a_file() {
    let (object, meant) = (r#"{"a": "\ud83d\ude00\/\ud83d"}"#, json!({"a": "😀/\u{fffd}"}));
    let joined = format!("--- # a.json\n{object}\n{object}\n--- # b.yaml\nb: 1\n--- # my c.JSON\n{object}");
    assert_eq!(values(&joined).unwrap(), [meant.clone(), meant.clone(), json!({"b": 1}), meant]);
    for before in ["---\n", "--- # next\n", "{}\n---\n"] {
        assert!(values(&format!("{before}{object}")).unwrap_err().message.contains("reads JSON as YAML"));
    }
    assert!(values("{\"a\": 1e999}").unwrap_err().message.contains("too large"));
    assert_eq!(value("---\n{\"a\": 1e999}"), json!({"a": "1e999"}));
}

#[test]
fn documents_are_cut_at_separators_and_after_json_objects() {
    let input = "{\"a\": 1}{\"a\": 2}\n---# next\r\n\u{feff}a: 3\r\n---\n# nothing\n";
    assert_eq!(values(input).unwrap(), [json!({"a": 1}), json!({"a": 2}), json!({"a": 3}), Value::Null]);
    let starts: Vec<_> = split(input).map(|source| (source.start.line, source.start.column)).collect();
    assert_eq!(starts, [(1, 1), (1, 9), (2, 1), (4, 1)]);
}

#[test]
fn text_that_is_not_sent_is_noted() {
    let text = "a: 1\na: 2\n...\nb: 3\n";
    let notes = read(Source::whole(text)).unwrap().notes;
    let [Note::RepeatedKey { earlier, later, .. }, Note::Ignored(ignored)] = notes[..] else { panic!("{notes:?}") };
    assert_eq!((earlier.start, later.start, &text[ignored.range()]), (0, 5, "b: 3"));
}

#[test]
fn an_error_names_its_cause_and_line() {
    for (input, line, cause) in [
        ("```yaml\na: 1\n```", 1, "Markdown"),
        ("a: 1\n```\n", 2, "Markdown"),
        ("a:\n\tb: 1", 2, "tab"),
        ("a:\u{a0}1\nb: 2", 1, "non-breaking"),
        ("a: 1\nb: “x: y”", 2, "curly"),
        ("a: 1\nb: {{ .Values.b }}", 2, "template"),
        ("a: 1\n{{- if .x }}\nb: 2", 2, "template"),
        ("a: 1\nb: \"open\nc: 2\n", 2, "never closed"),
        ("a: [1, 2\nb: 3\n", 1, "never closed"),
        ("a: 1\nb: x: y", 2, "quoted"),
        ("a: 1\n  b: 2", 2, "indented"),
        ("a:\n    b: 1\n  c: 2", 3, "indented"),
        ("a: 1\nb:2\nc: 3", 2, "`:`"),
        ("a: [b # c\nd\n]", 1, "bracket"),
        ("a: \"b\n... c\"", 1, "never closed"),
        ("a:\n  \"b\nc\": d", 2, "quote"),
        ("{\"a\": \"\\/\",\n\"b\": 1\n\"c\": 2}", 3, "JSON"),
        ("a: [b\n\t]", 2, "tab"),
        ("a: *b", 1, "anchor"),
        ("a: &b.c d", 1, "anchor"),
        ("a: 1\n\t\nb: 2", 2, "tab"),
        ("a:\n-\tb", 2, "tab"),
        ("a: |\n  \tb", 1, "tab"),
        ("a: [echo, >, file]", 1, "quoted"),
        ("a: 1 # c\n d\nb: 2", 1, "comment"),
        ("a: 1\n%b: 2", 2, "pair"),
        ("a: \"\\d\"", 1, "escape"),
        ("a: \"\\/\"", 1, "escape"),
        ("a: @daily", 1, "quotes"),
        ("a: {b: /x?q=1}", 1, "`?`"),
        ("a: .inf", 1, "infinity"),
        ("a: \u{1b}", 1, "U+001B"),
        ("--- a", 1, "separates"),
        ("%YAML 1.1\n", 1, "directive"),
    ] {
        let error = read(Source::whole(input)).expect_err(input);
        assert!(error.message.contains(cause), "{input:?}: {error}");
        assert_eq!(Position::of(input, error.span.start as usize).line, line, "{input:?}: {error}");
    }
}

#[test]
fn limits_are_refused_plainly() {
    for deep in ["[".repeat(100_000), "- ".repeat(100_000)] {
        assert!(values(&deep).unwrap_err().message.contains("nested deeper"));
    }
    let bomb: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    assert!(values(&format!("a0: &a0 x\n{bomb}")).unwrap_err().message.contains("Aliases"));
}

#[test]
fn spans_are_exactly_the_value() {
    let text = "é: 'x' # c\nlist:\n- a: ü\n  b:\nblock: |\n  é\n\nflow: &f [ 1, ] # c\nnamed: !t &n 'y'\nmap: &m\n  k: v\nitems: &i\n- &j\n- 1";
    let root = read(Source::whole(text)).unwrap().root;
    let written: Vec<_> = root.entries().iter().map(|entry| &text[entry.node.span.range()]).collect();
    assert_eq!(written, ["'x'", "- a: ü\n  b:", "|\n  é", "[ 1, ]", "'y'", "k: v", "- &j\n- 1"]);
}

#[test]
fn a_span_leaves_out_anchors_and_tags_and_takes_in_an_empty_item() {
    let text = "a: &a 80\nb: !!str &b 'x'\nc: &c {d: 1}\ne: &e\n  f: 1\ng: &g\n- 1\nh:\n  -\ni: &i |\n  j\n";
    let document = read(Source::whole(text)).unwrap();
    let written: Vec<_> = document.root.entries().iter().map(|entry| &text[entry.node.span.range()]).collect();
    assert_eq!(written, ["80", "'x'", "{d: 1}", "f: 1", "- 1", "-", "|\n  j"]);
    assert_eq!(document.notes, []);
}

fn spans_fit(node: &Node, text: &str) -> bool {
    text.get(node.span.range()).is_some()
        && node.items().iter().all(|item| spans_fit(item, text))
        && node.entries().iter().all(|entry| text.get(entry.key_span.range()).is_some() && spans_fit(&entry.node, text))
}

fn json_value() -> impl Strategy<Value = Value> {
    let text = || "[ a-cé😀\"\\\\/#:\n\t]{0,6}";
    let scalar = prop_oneof![
        any::<Option<bool>>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-999..999).prop_map(|number| (f64::from(number) + 0.5).into()),
        text().prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 12, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_spans_inside_it(text in r#"(a|é|1|: |- |\n|\n  |\r\n|\t|[\[\]{},"'#|>?\\]|&a |\*a|<<: |!!str |---|\.\.\.){0,24}"#) {
        prop_assert_eq!(split(&text).map(|source| source.text).collect::<String>(), text.clone());
        for source in split(&text) {
            match read(source) {
                Ok(document) => prop_assert!(spans_fit(&document.root, source.text)),
                Err(error) => prop_assert!(source.text.get(error.span.range()).is_some()),
            }
        }
    }

    #[test]
    fn repairs_leave_the_values_around_them_alone(entries in prop::collection::vec(prop::sample::select(ENTRIES), 1..5), newline in "\r?\n") {
        let lines = entries.iter().enumerate().map(|(n, (written, _))| format!("    k{n}: {}\n", written.replace('_', "    ")));
        let text = format!("a:\n  b:\n{}", lines.collect::<String>()).replace('\n', &newline);
        let meant = entries.iter().enumerate().map(|(n, (_, meant))| (format!("k{n}"), serde_json::from_str::<Value>(meant).unwrap()));
        prop_assert_eq!(value(&text), json!({"a": {"b": Value::from_iter(meant)}}));
    }

    #[test]
    fn json_has_the_values_and_spans_that_yaml_gives_it(inner in json_value(), pretty: bool) {
        let object = json!({"a": inner});
        let text = if pretty { format!("{object:#}") } else { object.to_string() };
        // With a comment after it, it is no longer JSON.
        let commented = format!("{text} # c");
        let [json, yaml] = [split(&text).next().unwrap(), Source::whole(&commented)].map(|source| read(source).unwrap());
        prop_assert_eq!(format!("{json:?}"), format!("{yaml:?}"));
        prop_assert_eq!(json.root.to_json(), object);
    }

    #[test]
    fn positions_are_those_counted_from_the_start(lines in prop::collection::vec(0..900_usize, 0..5), offset in 0..5000_usize) {
        let text = lines.iter().map(|&length| "é".repeat(length)).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(Positions::new(&text).of(offset), Position::of(&text, offset));
    }

    #[test]
    fn a_written_string_reads_back(text in "(?s).{0,12}|[a-z0-9 :#.-]{0,6}") {
        prop_assert_eq!(value(&format!("key: {}", quote_if_needed(&text))), json!({"key": text}));
    }
}
