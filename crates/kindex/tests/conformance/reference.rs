//! Generates docs/rules.md, and checks that the committed page is current.

use std::fs;

use crate::cases::repository;

const UPDATE: &str = "UPDATE_DOCS=1 cargo test -p kindex --test conformance reference";

#[test]
fn the_rule_reference_is_current() {
    let file = repository().join("docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&file, page()).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == page(), "docs/rules.md is out of date; run: {UPDATE}");
}

fn page() -> String {
    let mut page = format!(
        "# Rules\n\n\
         Every finding names one of these rules. An **error** means that the API server would refuse the object. A\n\
         **warning** means that it would pass, but probably not do what you meant. Each row says what must hold.\n\n\
         Rules about built-in kinds follow the chosen Kubernetes release. A field behind a feature gate that is off by\n\
         default must decode, and is then ignored, as the server ignores it. Each rule has examples in\n\
         [`tests/conformance`](../tests/conformance/README.md).\n\n\
         This page is generated from the code by `{UPDATE}`.\n"
    );
    for (title, rules) in kindex_validate::rule_sets().iter().filter(|(_, rules)| !rules.is_empty()) {
        page += &format!("\n## {title}\n\n| Rule | Severity | What must hold |\n|---|---|---|\n");
        for rule in rules {
            page += &format!("| `{}` | {} | {} |\n", rule.id, rule.severity.as_str(), rule.summary.replace('|', "\\|"));
        }
    }
    page
}
