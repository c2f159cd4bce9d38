use kindex_yaml::Position;

use super::*;
use crate::fix::apply;

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n";
const GATEWAY: &str = "apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # ours
metadata:
  name: shop
spec:
  listeners:
    - name: https
      tls:
        certificateRefs:
          - kind: Secret
            group: core
            name: tls
          - name: other
            kind: Secret
";

/// The text of the link, or the line and the cause of the first obstacle.
fn shared(text: &str) -> Result<String, (u32, Cause)> {
    let first = |obstacles: Vec<Obstacle>| (Position::of(text, obstacles[0].at).line, obstacles[0].cause);
    blank_secrets(text).map(|edits| apply(text, &edits)).map_err(first)
}

#[test]
fn a_secret_keeps_its_shape() {
    let secret = |values: [&str; 6]| {
        let [label, applied, fields, a, b, c] = values;
        format!(
            "{HEAD}  labels: {{app: {label}}}\n  annotations:\n    a.example/applied: {applied}\n  managedFields:{fields}\n  \
            ownerReferences:\n  - {{apiVersion: v1, kind: Pod, name: b, controller: true}}\n\
            type: Opaque\ndata:\n  a: {a}\nstringData:\n  b: {b}\n  c:{c}\n"
        )
    };
    let values = [
        "x",
        "|\n      {\"data\":{}}",
        "\n  - fieldsV1: {'f:data': {}}",
        "eA== # was y",
        "|\n    x\n    # y",
        "\n  - x: y",
    ];
    let blank = secret(["\"\"", "\"\"", " []", "\"\"", "\"\"", " \"\""]);
    let between = |secret: &str| format!("{GATEWAY}---\n{secret}---\n---\n{GATEWAY}");
    assert_eq!(shared(&between(&secret(values))), Ok(between(&blank)));
    assert_eq!(blank_secrets(&blank), Ok(Vec::new()));
}

#[test]
fn every_way_of_writing_a_secret_is_blanked() {
    for text in [
        r#"{"kind":"Secret","data":{"a":"hunter2"}}"#,
        r#"[{"kind":"Secret","data":{"a":"hunter2"}}]"#,
        "kind: List\nitems:\n- kind: Secret\n  data: {a: hunter2}\n",
        "kind: List\nitems:\n- kind: Secret\n  data:\na: hunter2\n",
        "items:\n- kind: Secret\n  data:\na: hunter2\n",
        "# hunter2\n---\nkind: Secret\nstringData:\n  a: |\n---\n    # hunter2\n",
        "apiVersion: v1\nkind: Config\nusers:\n- user: {token: hunter2}\n",
        "kind: SecretList\nitems:\n- data:\n    a: hunter2\n",
        "kind: Secret\nmetadata:\n  labels: {a: &p hunter2}\nstringData: {a: *p}\n",
        "kind: List\nitems:\n- {kind: ConfigMap, data: &d {a: hunter2}}\n- {kind: Secret, stringData: *d}\n",
        "kind: List\nitems:\n- &s {kind: Secret}\n- <<: *s\n  data: {a: hunter2}\n",
        "kind: secret\nstringdata:\n  b: &hunter2\n  c: !hunter2 x\n  d: x #hunter2\n",
        "kind: Secret\ntype: Opaque\n  hunter2\n",
        "apiVersion: v1\ndata:\n  a: hunter2\nkind: S",
        "kind: Secret\nmetadata:\n  annotations:\n    openshift.io/token-secret.value: hunter2\n",
        "kind: Secret\nmetadata:\n  labels:\n    stringData:\n    password: hunter2\n",
        "kind: Template\nobjects:\n- kind: Secret\n  data: {a: hunter2}\n",
        "kind: Sealer\nspec:\n  templates:\n  - stringData: {a: hunter2}\n",
        "extraObjects:\n- kind: Secret\n  data: {a: hunter2}\n",
        "\u{feff}kind: Secret\r\nstringData:\r\n  é: hunter2 # é\r\n",
    ] {
        let blank = shared(text).unwrap_or_else(|obstacle| panic!("{text}\ngave {obstacle:?}"));
        assert!(!blank.contains("hunter2"), "{text}\ngave\n{blank}");
        assert_eq!(shared(&blank), Ok(blank));
    }
}

#[test]
fn what_cannot_be_blanked_is_not_shared() {
    use {Cause::*, Mark::*};
    let config = |value: &str| format!("apiVersion: v1\nkind: ConfigMap\ndata:\n  a: {value}\n");
    for (text, line, cause) in [
        (format!("{HEAD}stringData:\n  tls.key: |\n-----BEGIN EC PRIVATE KEY-----\nx\n"), 7, InBrokenText(PrivateKey)),
        (format!("{HEAD}stringData:\n  tls.crt: |\n-----BEGIN CERTIFICATE-----\nx\n"), 7, Stray),
        (format!("{HEAD}stringData:\n  a: |\n    a: b\n---\n    password: x\n"), 9, Stray),
        (format!("{HEAD}stringData:\n  a: |\n---\n---\n    kind: Login\n    token: x\n"), 9, Stray),
        (format!("  a: x\n---\n{HEAD}"), 1, Stray),
        (format!("{HEAD}stringData:\n  a: |\n  x: y\n"), 7, OddKey),
        (format!("{HEAD}data:\n  a: x\n").replace(' ', "\u{a0}"), 2, InBrokenText(Kind)),
        (format!("{HEAD}data:\n  a: x\n").replace(": ", ":\u{3000}"), 2, InBrokenText(Kind)),
        (format!("{HEAD}---\nstringData:\n  password: x\n"), 6, InKindlessDocument(StringData)),
        (format!("{HEAD}data:\n  a: x\ndata:\n  b: y\n"), 5, Unread),
        (format!("{HEAD}data: {{a:x}}\n"), 5, OddKey),
        (format!("{HEAD}data: {{a: x,y}}\n"), 5, OddKey),
        (format!("{HEAD}data:\n  a: x\n{}", config("b")), 2, OutsideTree(Kind)),
        (format!("{HEAD}data:\n\ta: x\n"), 2, InBrokenText(Kind)),
        ("apiVersion: v1\nkind Secret\ndata:\n  a: x\n".into(), 2, InBrokenText(Kind)),
        ("apiVersion: v1\ndata:\n  a: x\n b: y\n".into(), 2, InBrokenText(Data)),
        ("data:\n  a: x\n".into(), 1, InKindlessDocument(Data)),
        (r#"{"kind":"List","items":[{"data":{"a":"x"},"kind":"Secret"}"#.into(), 1, InBrokenText(Kind)),
        ("# kind: Secret\n# data:\n#   a: x\n".into(), 1, OutsideTree(Kind)),
        (config("|\n    apiVersion: v1\n    kind: Secret\n    data: {a: x}"), 6, InString(Kind)),
        (config(r#""a: b\nstringData:\n  a: x""#), 4, InString(StringData)),
        (config(r#""{\"kind\":\"Secret\",\"data\":{}}""#), 4, InString(Kind)),
        (config("|\n    -----BEGIN OPENSSH PRIVATE KEY-----\n    x"), 5, InString(PrivateKey)),
        (config("LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo="), 4, InString(PrivateKey)),
    ] {
        assert_eq!(shared(&text), Err((line, cause)), "{text}");
    }
}

#[test]
fn what_only_refers_to_a_secret_is_left_alone_however_it_is_indented() {
    let lines: Vec<_> = GATEWAY.lines().collect();
    for (moved, indent) in (0..lines.len()).flat_map(|line| (0..16).map(move |indent| (line, indent))) {
        let mut lines = lines.clone();
        let line = format!("{:indent$}{}", "", lines[moved].trim_start());
        lines[moved] = &line;
        let text = lines.join("\n");
        assert_eq!(shared(&text).as_ref(), Ok(&text));
    }
    let broken = GATEWAY.replace("      tls:", "     tls:");
    for text in [
        format!("{HEAD}---\n{broken}"),
        "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: b\n c: d\n".into(),
        "kind: ConfigMap\ndata:\n  a: |\n    - group: ''\n      kind: Secret\n  b: -----BEGIN PUBLIC KEY-----\n".into(),
        "kind: CustomResourceDefinition\nspec:\n  properties:\n    stringData: {type: object}\n".into(),
        "apiVersion: vault.example/v1\nkind: Secret\nspec: {region: west}\n".into(),
        "logo: data:image/png;base64,AAAA\nvaluesFrom:\n- {kind: Secret, name: a}\n".into(),
    ] {
        assert_eq!(shared(&text).as_ref(), Ok(&text));
    }
}
