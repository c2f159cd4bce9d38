//! Long collections are searched through tables. They get the findings that short ones get.

use std::sync::Arc;

use kindex_validate::{Options, Validator};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n";

/// Each `<…>` is written many times, with a number for `#`.
fn expanded(template: &str, times: usize) -> String {
    let parts = template.split(['<', '>']).enumerate().map(|(index, part)| match index % 2 {
        0 => part.into(),
        _ => (0..times).map(|number| part.replace('#', &number.to_string())).collect::<String>(),
    });
    parts.collect()
}

#[test]
fn a_mistake_is_found_among_any_number_of_members() {
    let validator = Validator::new(Arc::new(kindex_sources::release(34).unwrap()), Options::default());
    let pod =
        |container: &str, rest: &str| format!("{POD}  containers: [{{name: a, image: a, {container}}}]\n  {rest}");
    let service = "---\napiVersion: v1\nkind: Service\nmetadata: {name: a}\n\
        spec: {selector: {app: a}, ports: [{name: a, port: 1, targetPort: p1}, {name: b, port: 2, targetPort: other}]}";
    for (template, expected) in [
        (
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {<a#: a, >}\nbinaryData: {<b#: '', >a1: ''}"
                .into(),
            "data-key binaryData.a1",
        ),
        (
            pod(
                "volumeMounts: [{name: none, mountPath: /}, <{name: v#, mountPath: /#}, >]",
                "volumes: [<{name: v#}, >]",
            ),
            "mount-volume spec.containers[0].volumeMounts[0].name",
        ),
        (
            pod(
                "volumeMounts: [{name: m, mountPath: /1}], volumeDevices: [<{name: v#, devicePath: /#}, >]",
                "volumes: [{name: m}, <{name: v#, persistentVolumeClaim: {claimName: a}}, >]",
            ),
            "volume-device spec.containers[0].volumeMounts[0].mountPath",
        ),
        (
            pod("resources: {requests: {a.io/own: 2, <a.io/r#: 1, >}, limits: {<a.io/r#: 1, >a.io/own: 1}}", ""),
            "resource-limit spec.containers[0].resources.requests[\"a.io/own\"]",
        ),
        (
            format!(
                "<---\n{}  containers: [{{name: a, image: a, ports: [{{name: p#, containerPort: 1}}]}}]\n>{service}",
                POD.replace("name: a", "name: a#, labels: {app: a}")
            ),
            "undeclared-target-port spec.ports[1].targetPort",
        ),
    ] {
        for times in [2, 200] {
            let found =
                validator.check_input(&expanded(&template, times)).into_iter().flat_map(|report| report.diagnostics);
            let found: Vec<_> = found.map(|found| format!("{} {}", found.rule.id, found.path)).collect();
            assert_eq!(found, [expected], "{times} times");
        }
    }
}
