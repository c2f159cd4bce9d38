//! The fix that a rule offers mends the mistake.

use std::sync::Arc;

use kindex_assist::fix::{Fixer, apply};
use kindex_validate::{KNOWN_RELEASES, Options, Validator};

const JOB: &str = "\
apiVersion: batch/v1
kind: Job
metadata:
  name: demo
spec:
  manualSelector: true
  selector:
    matchLabels:
      example.com/app: web
  template:
    metadata:
      labels:
        tier: back
        example.com/app: web
    spec:
      containers:
        - name: my-app
          image: nginx
          resources: {limits: {memory: 512Mi}}
          volumeMounts: [{name: config, mountPath: /etc/app}]
      volumes:
        - name: config
          configMap: {name: config, defaultMode: 0644}
      restartPolicy: Never
";

#[test]
fn each_fix_restores_the_valid_manifest() {
    let validator =
        Validator::new(Arc::new(kindex_sources::release(*KNOWN_RELEASES.end()).unwrap()), Options::default());
    for (right, wrong) in [
        ("        example.com/app: web\n    spec", "        example.com/app: api\n    spec"),
        ("        example.com/app: web\n    spec", "    spec"),
        ("      restartPolicy: Never\n", ""),
        ("restartPolicy: Never", "restartPolicy: Always"),
        ("my-app", "My_App"),
        ("512Mi", "512m"),
        ("{name: config, mountPath", "{name: confg, mountPath"),
        ("0644", "644"),
    ] {
        let broken = JOB.replace(right, wrong);
        let [report] = &validator.check_input(&broken)[..] else { panic!("{wrong}: not one object") };
        let [finding] = &report.diagnostics[..] else { panic!("{wrong}: {:?}", report.diagnostics) };
        let fixer = Fixer::new(kindex_yaml::split(&broken).next().unwrap()).unwrap();
        let mended = apply(&broken, &fixer.fix(report, finding).expect(&finding.message).edits);
        let read = |text| kindex_yaml::read(kindex_yaml::split(text).next().unwrap()).unwrap().root.to_json();
        assert_eq!(read(&mended), read(JOB), "{}", finding.message);
    }
}
