//! Mistakes are planted in a good manifest. Their fixes must bring back exactly that text.

use std::sync::{Arc, LazyLock};

use kindex_assist::fix::{Fixer, apply, apply_safe};
use kindex_validate::{Options, Validator, definitions};
use kindex_yaml::Source;
use proptest::prelude::*;

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Cluster
  names: {kind: Shop, plural: shops}
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          counters:
            type: array
            items:
              type: object
              properties: {number: {type: integer}, label: {type: string}, open: {type: boolean}}
";

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(Arc::new(definitions(Source::whole(CRD)).unwrap()), Options::default()));

/// Each field as it should be, with a slip in its key, and with one in its value.
const FIELDS: [[&str; 3]; 3] = [
    ["number: 3", "nubmer: 3", "number: '3'"],
    ["'label': \"0755\"", "'lable': \"0755\"", "'label': 0755"],
    ["open:   true", "Open:   true", "open:   \"true\""],
];

fn manifest(counters: &[(bool, [usize; 3])], newline: &str) -> String {
    let items = counters.iter().map(|(in_brackets, slips)| {
        let fields: Vec<_> = FIELDS.iter().zip(slips).map(|(spellings, &slip)| spellings[slip]).collect();
        if *in_brackets {
            format!("- {{ {} }} # é\n", fields.join(" ,"))
        } else {
            format!("-   {}\n\n", fields.join(" # 🙂\n    "))
        }
    });
    let head = "\u{feff}# first\n---\napiVersion: example.com/v1\nkind: Shop\nmetadata: {name: a}\ncounters:\n";
    (head.to_owned() + &items.collect::<String>()).replace('\n', newline)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_fix_removes_its_finding_and_leaves_the_rest_alone(
        mut counters in prop::collection::vec((any::<bool>(), [0..3usize, 0..3, 0..3]), 1..4),
        newline in "\r?\n",
    ) {
        let broken = manifest(&counters, &newline);
        let source = kindex_yaml::split(&broken).last().unwrap();
        let report = VALIDATOR.check(source).remove(0);
        let planted: Vec<_> = (0..counters.len() * 3).filter(|at| counters[at / 3].1[at % 3] != 0).collect();
        prop_assert_eq!(report.diagnostics.len(), planted.len());

        for (found, at) in report.diagnostics.iter().zip(planted) {
            let fix = Fixer::new(source).unwrap().fix(&report, found).unwrap();
            let edits: Vec<_> = fix.edits.into_iter().map(|edit| edit.shifted(source.offset)).collect();
            let mut others = counters.clone();
            others[at / 3].1[at % 3] = 0;
            prop_assert_eq!(apply(&broken, &edits), manifest(&others, &newline));
        }
        counters.iter_mut().for_each(|(_, slips)| *slips = [0; 3]);
        prop_assert_eq!(apply_safe(&VALIDATOR, &broken).text, manifest(&counters, &newline));
    }
}
