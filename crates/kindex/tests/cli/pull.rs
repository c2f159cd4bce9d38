use std::sync::Mutex;

use serde_json::{Value, json};

use crate::mock_cluster::{Cluster, TOKEN};
use crate::support::*;

#[test]
fn the_file_is_a_spec_with_the_cluster_s_crds() {
    let cluster = Cluster::start("127.0.0.1", None);
    assert!(!cluster.pull_with_token().exits(0).errors.contains("warning"));
    cluster.folder.run("pull --out staging.json.gz").exits(0);
    assert_eq!(cluster.folder.read("staging.json.gz")[..2], [0x1f, 0x8b]);
    cluster.folder.pipe("validate --spec staging.json.gz -", widget("a", "1")).exits(0);
    cluster.folder.pipe("validate --spec staging.json.gz -", widget("a", "big")).exits(1);
    assert!(cluster.pull_as(json!({"token": TOKEN, "as": "viewer"})).exits(0).errors.contains("from OpenAPI alone"));
}

#[test]
fn a_busy_or_failing_server_is_asked_again() {
    for statuses in [vec![429; 2], vec![503, 500]] {
        let statuses = Mutex::new(statuses);
        let fail = move || Some((statuses.lock().unwrap().pop()?, String::new()));
        let cluster = Cluster::answering(move |path| (path == "/apis/apps/v1").then(&fail)?);
        assert!(cluster.pull_with_token().exits(0).out.contains("apps/v1"));
    }
}

#[test]
fn a_part_that_cannot_be_had_fails_the_pull_with_the_server_s_reason() {
    let status = json!({"kind": "Status", "message": "the user lacks a role"}).to_string();
    for (part, code, body, cause) in [
        ("/openapi/v3", 403, &*status, "403 Forbidden: the user lacks a role"),
        ("/version", 403, "closed for the night\n", "403 Forbidden: closed for the night"),
        ("/openapi/v3/apis/apps/v1", 503, "", "apps/v1: the server answered 503"),
        ("/apis/apps/v1", 404, "", "apps/v1: the server answered 404"),
        ("/apis/apps/v1", 200, "<html>Sign in", "/apis/apps/v1 is not JSON"),
        ("continue=next", 410, "", "customresourcedefinitions: the server answered 410"),
    ] {
        let body = body.to_owned();
        let cluster = Cluster::answering(move |path| path.ends_with(part).then(|| (code, body.clone())));
        assert_eq!(cluster.pull_with_token().refuses(cause).out, "");
    }
}

#[test]
fn only_an_aggregated_api_may_be_left_out() {
    let pull = |group: &'static str, known_at: &'static str, knowledge: Value| {
        let cluster = Cluster::answering(move |path| match path {
            "/openapi/v3" => Some((200, json!({"paths": {"api/v1": {}, format!("apis/{group}/v1"): {}}}).to_string())),
            _ => path.ends_with(known_at).then(|| (200, knowledge.to_string())),
        });
        cluster.pull_with_token()
    };
    let stale = json!({"metadata": {"name": "shop.example"}, "versions": [{"version": "v1", "freshness": "Stale"}]});
    for run in [
        pull("shop.example", "/apiservices/v1.shop.example", json!({"spec": {"service": {"name": "shop"}}})),
        pull("shop.example", "/apis", json!({"items": [stale]})),
        pull("metrics.k8s.io", "/apis", json!({})),
    ] {
        assert!(run.exits(0).errors.contains("/v1 is left out"));
    }
    pull("shop.example", "/apiservices/v1.shop.example", json!({"spec": {}})).refuses("shop.example/v1");
}

#[test]
fn out_never_replaces_a_kubeconfig_or_a_file_that_it_names() {
    let cluster = Cluster::start("127.0.0.1", None);
    cluster.write_kubeconfig(json!({"certificate-authority": "ca.crt"}), json!({"tokenFile": "token"}));
    let (folder, kubeconfig) = (&cluster.folder, cluster.folder.read("kubeconfig"));
    folder.write("token", TOKEN);
    folder.write("other", &kubeconfig);
    for options in ["./kubeconfig", "ca.crt", "token", "other --kubeconfig other", "kubeconfig --kubeconfig other"] {
        folder.run(&format!("pull --out {options}")).refuses("own input");
    }
    assert_eq!(folder.read("kubeconfig"), kubeconfig);
    folder.run("pull --out other").exits(0);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_real_server_s_crd_keeps_what_openapi_leaves_out() {
    let schema = "string, anyOf: [{maxLength: 1}, {pattern: '^x'}], x-kubernetes-validations: [{rule: self != 'b'}], maxLength: 9";
    let folder = Folder::with(&[("crd.yaml", &crd(schema))]);
    let server = kindex_sources::ApiServer::start(34).unwrap();
    for verb in [&["create"][..], &["wait", "--for=condition=Established"]] {
        let output = server.kubectl().args(verb).arg("-f").arg(folder.path("crd.yaml")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let kubeconfig = server.kubeconfig();
    folder.run(&format!("pull --kubeconfig {}", kubeconfig.display())).exits(0);
    drop(server);
    assert!(!kubeconfig.exists());

    let input = [GOOD, BAD, &widget("a", "xl"), &widget("b", "large"), &widget("c", "b")].join("---\n");
    let results = folder.pipe("validate -o json --spec cluster.json -", input).results();
    assert_eq!(Vec::from_iter(results.iter().map(|it| it["status"] == "valid")), [true, false, true, false, false]);
}
