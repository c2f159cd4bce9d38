//! What the findings say, and what they never say.

use std::sync::{Arc, LazyLock};

use kindex_assist::fix::{Fixer, apply};
use kindex_validate::{Options, Validator};
use proptest::prelude::*;

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(Arc::new(kindex_sources::release(34).unwrap()), Options::default()));

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 3
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - name: web
          image: web
          imagePullPolicy: Always
          env:
            - name: DEBUG
              value: off-ish
          resources:
            limits: {memory: 512Mi}
";

fn findings(text: &str) -> Vec<String> {
    let diagnostics = VALIDATOR.check_input(text).into_iter().flat_map(|report| report.diagnostics);
    diagnostics
        .map(|found| format!("{}:{} {}", found.location.start.line, found.location.start.column, found.message))
        .collect()
}

#[test]
fn one_mistake_gives_one_sentence_with_its_cause() {
    assert_eq!(findings(DEPLOYMENT), [""; 0]);
    let mistakes = [
        (
            "imagePullPolicy",
            "imagePullPolcy",
            "16:11 Container has no field `imagePullPolcy`; did you mean `imagePullPolicy`?",
        ),
        ("containers", "contianers", "13:7 PodSpec has no field `contianers`; did you mean `containers`?"),
        (
            "    spec:\n      containers",
            "  containers",
            "12:3 DeploymentSpec has no field `containers`; it belongs under `spec.template.spec`.",
        ),
        (
            "          image: web",
            "      image: web\n      initContainers:\n        - name: b\n          image: b",
            "15:7 PodSpec has no field `image`; it belongs under `spec.template.spec.containers[0]`.",
        ),
        ("off-ish", "no", "19:22 `no` is read as a boolean, but `value` takes a string; put it in quotes."),
        ("3", "\"3\"", "6:13 `replicas` takes a whole number, but `3` is a string here; remove the quotes."),
        (
            "3",
            "${COUNT}",
            "6:13 `replicas` takes a whole number, not `${COUNT}`; this `$` variable was not substituted.",
        ),
        (
            "3",
            "\"{{ .Values.count }}\"",
            "6:13 `replicas` takes a whole number, not `{{ .Values.count }}`; this `{{ }}` template was not rendered.",
        ),
        (
            "Always",
            "always",
            "16:28 `imagePullPolicy` must be `Always`, `IfNotPresent` or `Never`, not `always`; did you mean `Always`?",
        ),
        (
            "Always",
            "“Always”",
            "16:28 `imagePullPolicy` must be `Always`, `IfNotPresent` or `Never`, not `“Always”`; these are curly quotes, which YAML takes as part of the text.",
        ),
        (
            "3",
            "<count>",
            "6:13 `replicas` takes a whole number, not `<count>`; this `< >` placeholder was not filled in.",
        ),
        (
            "replicas: 3",
            "$patch: replace",
            "6:3 DeploymentSpec has no field `$patch`; this is a patch, so check the output of `kustomize build` instead.",
        ),
        ("imagePullPolicy", "pullPolicy", "16:11 Container has no field `pullPolicy`; did you mean `imagePullPolicy`?"),
        (
            "- name: DEBUG\n              value: off-ish",
            "- DEBUG=1",
            "18:15 `env[0]` takes a map, not `DEBUG=1`; write the two parts as `name:` and `value:`.",
        ),
        ("- name: web", "- workingDir: ${HOME}", "14:11 Container needs the field `name`."),
        ("512Mi", "512MB", "21:30 `memory` takes a quantity such as `512Mi`, not `512MB`."),
        ("- name: DEBUG", "  name: DEBUG", "17:11 `env` takes a list, not a map; start each item with `- `."),
        ("- name: web", "- tty: true", "14:11 Container needs the field `name`."),
        (
            "apps/v1",
            "extensions/v1beta1",
            "1:13 `extensions/v1beta1` `Deployment` was removed in Kubernetes 1.16; use `apps/v1`.",
        ),
        ("apps/v1", "v1", "1:13 `Deployment` is served as `apps/v1`, not as `v1`."),
    ];
    let wrong = mistakes.into_iter().filter_map(|(right, wrong, expected)| {
        let found = findings(&DEPLOYMENT.replacen(right, wrong, 1));
        (found != [expected]).then(|| format!("{wrong:?}: {found:?}"))
    });
    crate::assert_none(&wrong.collect::<Vec<_>>());
}

#[test]
fn wrong_indentation_is_reported_where_it_starts() {
    for (lines, by, expected) in [
        (14..15, -2, "14:7 This line is probably indented 2 spaces too little; the YAML breaks 1 line below."),
        (
            10..12,
            2,
            "10:7 The block that starts here is probably indented 2 spaces too far; the YAML breaks 2 lines below.",
        ),
        (6..7, 1, "6:4 This line is probably indented 1 space too far; the YAML breaks 1 line below."),
        (16..17, 2, "16:13 This key is indented deeper than the line above allows, or that line lacks its `:`."),
    ] {
        let moved = DEPLOYMENT.lines().zip(1..).map(|(line, number)| {
            let indent = (line.len() - line.trim_start().len()).saturating_add_signed(if lines.contains(&number) {
                by
            } else {
                0
            });
            format!("{:indent$}{}\n", "", line.trim_start())
        });
        assert_eq!(findings(&moved.collect::<String>()), [expected]);
    }
}

#[test]
fn the_advice_on_a_costly_rule_fits_its_cause() {
    for (rule, bound, advice) in [
        ("self.all(a, self.exists_one(b, a == b))", "", "add `maxItems`"),
        ("self.all(a, self.all(b, self.all(c, a + b != c)))", "", "add `maxItems`"),
        ("self[?0].orValue('').contains('a')", "maxItems: 1,", "sees no bound"),
    ] {
        let schema = format!(
            "{{type: array, {bound} items: {{type: string}}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"
        );
        let found = findings(&format!(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {{name: as.b.c}}\n\
             spec: {{group: b.c, scope: Cluster, names: {{kind: A, plural: as}}, versions: [{{name: v1, served: true, \
             storage: true, schema: {{openAPIV3Schema: {{type: object, properties: {{a: {schema}}}}}}}}}]}}"
        ));
        assert!(found.len() == 1 && found[0].contains(advice), "{rule}: {found:?}");
    }
}

#[test]
fn text_that_is_no_clean_manifest_is_called_what_it_is() {
    for (text, cause) in [
        ("- {op: remove, path: /spec}\n", "a JSON patch"),
        ("apiVersion: builtin\nkind: LabelTransformer\n", "a setting of Kustomize"),
        ("{% raw %}\nkind: Pod\n", "template that was not rendered"),
        ("---\rkind: Pod\r", "bare carriage return"),
        ("kind: Pod\rspec: [\r", "bare carriage return"),
        ("kind: Pod\n# one\u{2028}two\nspec: {}\n", "U+2028"),
    ] {
        let found = findings(text);
        assert!(found.len() == 1 && found[0].contains(cause), "{text:?}: {found:?}");
    }
}

#[test]
fn a_bad_key_is_a_fault_of_its_map_and_is_mended_in_place() {
    let text = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n  labels: {my app: a, my tier: b}\n";
    let report = &VALIDATOR.check_input(text)[0];
    let paths: Vec<_> = report.diagnostics.iter().map(|found| found.path.to_string()).collect();
    assert_eq!(paths, ["metadata.labels"; 2]);
    let fix = Fixer::new(kindex_yaml::Source::whole(text)).unwrap().fix(report, &report.diagnostics[1]).unwrap();
    assert_eq!(apply(text, &fix.edits), text.replace("my tier", "my-tier"));
}

#[test]
fn a_fix_that_could_change_the_meaning_is_not_applied_unseen() {
    let fixes = |spec: &str| {
        let text = format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec:\n  containers: [{{name: a, image: b}}]\n  {spec}\n"
        );
        kindex_assist::fix::apply_safe(&VALIDATOR, &text).count
    };
    assert_eq!(fixes("hostNetwrok: true"), 1);
    assert_eq!(fixes("priority: \"400\""), 1);
    for spec in [
        "noHostNetwork: true",
        "hstNetwrk: true",
        "priority: \"010\"",
        "priority: \"+010\"",
        "priority: \"0_10\"",
        "priority: \"12e3\"",
        "volumes: [{name: a, configMap: {name: a, defaultMode: \"44\"}}]",
        "volumes: [{name: a, configMap: {name: a, defaultMode: \"400\"}}]",
    ] {
        assert_eq!(fixes(spec), 0, "{spec}");
    }
}

#[test]
fn a_number_where_base64_belongs_is_not_quoted() {
    let fixed = |kind: &str, field: &str| {
        let text = format!("apiVersion: v1\nkind: {kind}\nmetadata: {{name: a}}\n{field}: {{pin: 1234, flag: true}}\n");
        kindex_assist::fix::apply_safe(&VALIDATOR, &text).count
    };
    assert_eq!([fixed("Secret", "data"), fixed("ConfigMap", "binaryData")], [0, 0]);
    assert_eq!([fixed("Secret", "stringData"), fixed("ConfigMap", "data")], [2, 2]);
}

#[test]
fn a_definition_applies_to_the_whole_input() {
    let definition = include_str!("../../../../tests/conformance/crds/example-schema.yaml");
    let object = "apiVersion: garden.example.com/v1\nkind: Planter\nmetadata: {name: demo}\nspec: {short: long}\n";
    assert_eq!(
        findings(&format!("{object}---\n{definition}")),
        ["4:15 `short` must have at most 3 characters, not 4."]
    );
}

/// Small edits of a text, as a person makes them while typing.
fn edited(text: &'static str) -> impl Strategy<Value = String> {
    let edit = (0..text.len(), 0..6usize, r#"( |  |\n|\n  |: |- |[:"'\[\]{},#=é]|&a |\*a|1|no)?"#);
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        edits.into_iter().fold(text.to_owned(), |mut text, (at, length, inserted)| {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &inserted);
            text
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_finding_is_one_line_about_a_real_place(text in edited(DEPLOYMENT)) {
        for found in VALIDATOR.check_input(&text).iter().flat_map(|report| &report.diagnostics) {
            prop_assert!(text.get(found.location.span.range()).is_some());
            prop_assert_eq!(found.location.start, kindex_yaml::Position::of(&text, found.location.span.start as usize));
            prop_assert!(found.message.ends_with(['.', '?']) && !found.message.contains('\n'), "{}", found.message);
        }
    }

    #[test]
    fn a_secret_stays_secret_however_it_is_mistyped(
        body in edited("  name: demo\ntype: Opaque\nstringData:\n  a: HUNTER\ndata: {b: HUNTER, c: 'HUNTER'}\n"),
    ) {
        // An edit that makes the word part of a key has made it a name.
        prop_assume!(!body.split("HUNTER").skip(1).any(|after| after.trim_start_matches(|c: char| c.is_alphanumeric() || c == ' ').starts_with(':')));
        for report in VALIDATOR.check_input(&format!("apiVersion: v1\nkind: Secret\nmetadata:\n{body}")) {
            prop_assert!(report.sensitive);
            for found in &report.diagnostics {
                prop_assert!(!format!("{} {}", found.path, found.message).contains("HUNTER"), "{}: {}", found.path, found.message);
            }
        }
    }
}
