use std::sync::Arc;

use base64::prelude::*;
use rcgen::{CertifiedKey, KeyPair, generate_simple_self_signed};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use serde_json::{Value, json};

use crate::server::serve;
use crate::support::*;

const TOKEN: &str = "hunter2";

/// A stand-in for an API server, with one custom kind, and one aggregated API that is down.
struct Cluster {
    folder: Folder,
    server: String,
}

impl Cluster {
    /// It wants the client's certificate if there is one, and else the token.
    #[allow(deprecated, reason = "these builders take the one provider that is compiled in")]
    fn start(host: &str, client: Option<&CertifiedKey<KeyPair>>) -> Self {
        let identity = generate_simple_self_signed([host.into()]).unwrap();
        let verifier = client.map_or_else(WebPkiClientVerifier::no_client_auth, |client| {
            let mut roots = RootCertStore::empty();
            roots.add(client.cert.der().clone()).unwrap();
            WebPkiClientVerifier::builder(Arc::new(roots)).build().unwrap()
        });
        let tls = ServerConfig::builder().with_client_cert_verifier(verifier);
        let tls = tls.with_single_cert(vec![identity.cert.der().clone()], identity.signing_key.into()).unwrap();
        let known = client.is_some();
        let port = serve(Some(tls), move |path, head| {
            let allowed = known || head.contains(&format!("Bearer {TOKEN}\n"));
            if allowed { answer(path, head) } else { (401, head.into()) }
        });
        Self { folder: Folder::with(&[("ca.crt", &identity.cert.pem())]), server: format!("https://127.0.0.1:{port}") }
    }

    fn pull(&self, mut cluster: Value, user: Value) -> Run {
        cluster["server"] = self.server.as_str().into();
        let kubeconfig = json!({
            "current-context": "test", "contexts": [{"name": "test", "context": {"cluster": "c", "user": "u"}}],
            "clusters": [{"name": "c", "cluster": cluster}], "users": [{"name": "u", "user": user}],
        });
        self.folder.write("kubeconfig", kubeconfig.to_string());
        // From another folder, so that relative paths must start at the kubeconfig's.
        let run = Run::of(self.folder.command("pull --out -").current_dir(std::env::temp_dir()), b"");
        assert!(!run.out.contains(TOKEN) && !run.errors.contains(TOKEN), "{}", run.errors);
        run
    }

    fn pull_as(&self, user: Value) -> Run {
        self.pull(json!({"certificate-authority": "ca.crt"}), user)
    }
}

fn answer(path: &str, head: &str) -> (u16, String) {
    let definition = || {
        let mut crd = kindex_yaml::read(kindex_yaml::Source::whole(&crd("integer"))).unwrap().root.to_json();
        crd["metadata"]["annotations"] = json!({"note": TOKEN});
        crd
    };
    let body = match path {
        "/version" => json!({"minor": "34", "gitVersion": "v1.34.0"}),
        "/openapi/v3" => json!({"paths": {"version": {}, "api/v1": {}, "apis/metrics.k8s.io/v1beta1": {}}}),
        "/openapi/v3/api/v1" => json!({"openapi": "3.0.0", "paths": {}}),
        "/api/v1" => json!({"kind": "APIResourceList", "groupVersion": "v1", "resources": []}),
        _ if path.contains("metrics") => return (503, String::new()),
        _ if head.contains("impersonate-user: viewer") => return (403, String::new()),
        _ if path.ends_with("continue=next") => json!({"items": [definition()]}),
        _ => json!({"items": [], "metadata": {"continue": "next"}}),
    };
    (200, body.to_string())
}

#[test]
fn the_file_is_a_spec_with_the_cluster_s_crds() {
    let cluster = Cluster::start("127.0.0.1", None);
    assert!(cluster.pull_as(json!({"token": TOKEN})).exits(0).errors.contains("metrics.k8s.io/v1beta1 is left out"));
    cluster.folder.run("pull --out staging.json.gz").exits(0);
    assert_eq!(cluster.folder.read("staging.json.gz")[..2], [0x1f, 0x8b]);
    cluster.folder.pipe("validate --spec staging.json.gz -", widget("a", "1")).exits(0);
    cluster.folder.pipe("validate --spec staging.json.gz -", widget("a", "big")).exits(1);
    assert!(cluster.pull_as(json!({"token": TOKEN, "as": "viewer"})).exits(0).errors.contains("from OpenAPI alone"));
}

#[test]
fn the_server_must_prove_its_name_unless_the_kubeconfig_waives_that() {
    let (cluster, user) = (Cluster::start("api.example", None), || json!({"token": TOKEN}));
    let data = BASE64_STANDARD.encode(cluster.folder.read("ca.crt"));
    cluster.pull(json!({}), user()).refuses("certificate");
    cluster.pull(json!({"certificate-authority-data": data}), user()).refuses("certificate");
    cluster.pull(json!({"certificate-authority-data": data, "tls-server-name": "api.example"}), user()).exits(0);
    cluster.pull(json!({"insecure-skip-tls-verify": true}), user()).exits(0);
}

#[test]
fn a_token_may_be_in_a_file_and_is_never_shown() {
    let cluster = Cluster::start("127.0.0.1", None);
    cluster.folder.write("token", format!("{TOKEN}\n"));
    cluster.pull_as(json!({"tokenFile": "token"})).exits(0);
    cluster.pull_as(json!({"tokenFile": TOKEN})).refuses("cannot read its `tokenFile`");
    cluster.pull_as(json!({"token": format!("{TOKEN}-old")})).refuses("401");
    cluster.pull_as(json!({"token": format!("{TOKEN}\nx")})).refuses("Authorization header");
    cluster.folder.write("kubeconfig", format!("users:\n- user: {{token: \"{TOKEN}\n"));
    assert!(!cluster.folder.run("pull").refuses("kubeconfig:2").errors.contains(TOKEN));
}

#[test]
fn a_client_certificate_may_be_a_file_or_data() {
    let client = generate_simple_self_signed(["me".into()]).unwrap();
    let cluster = Cluster::start("127.0.0.1", Some(&client));
    cluster.folder.write("me.crt", client.cert.pem());
    let with_key = |pem: &str| json!({"client-certificate": "me.crt", "client-key-data": BASE64_STANDARD.encode(pem)});
    cluster.pull_as(with_key(&client.signing_key.serialize_pem())).exits(0);
    cluster.pull_as(with_key(&KeyPair::generate().unwrap().serialize_pem())).refuses("cannot get");
    cluster.pull_as(with_key(TOKEN)).refuses("its client key is not");
    cluster.pull_as(json!({"client-certificate": "me.crt"})).refuses("no key");
}

#[cfg(unix)]
#[test]
fn a_credential_plugin_gets_its_arguments_and_environment() {
    let cluster = Cluster::start("127.0.0.1", None);
    std::fs::create_dir(cluster.folder.path("bin")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", cluster.folder.path("bin/sh")).unwrap();
    let plugin = |script: &str| {
        let environment = [json!({"name": "SECRET", "value": TOKEN})];
        json!({"exec": {"command": "bin/sh", "args": ["-c", script], "env": environment, "provideClusterInfo": true}})
    };
    let login = r#"case $KUBERNETES_EXEC_INFO in *ExecCredential*127.0.0.1*) echo "{\"status\": {\"token\": \"$SECRET\"}}"; esac"#;
    cluster.pull_as(plugin(login)).exits(0);
    cluster.pull_as(plugin("echo $SECRET")).refuses("printed no ExecCredential");
    cluster.pull_as(plugin("echo $SECRET; exit 3")).refuses("failed");
    cluster.pull_as(json!({"exec": {"command": "bin/gone", "installHint": "Ask Ops."}})).refuses("Ask Ops.");
}

#[test]
fn listed_kubeconfigs_are_merged_and_the_first_wins() {
    let Cluster { folder, server } = Cluster::start("127.0.0.1", None);
    let first = format!(
        "contexts:\n- {{name: good, context: {{cluster: c, user: u}}}}\n- {{name: bad, context: {{cluster: c}}}}\n\
         users: [{{name: u, user: {{token: {TOKEN}}}}}]\n"
    );
    let second = format!(
        "current-context: bad\nusers: [{{name: u, user: {{token: old}}}}]\n\
         clusters: [{{name: c, cluster: {{server: '{server}/', certificate-authority: ../ca.crt}}}}]\n"
    );
    folder.run("pull").refuses("there is no kubeconfig");
    folder.write("first", first);
    folder.write("other/second", utf16(&second, u16::to_le_bytes));
    let list = std::env::join_paths(["gone", "first", "other/second"]).unwrap();
    let pull = |arguments| Run::of(folder.command(arguments).env("KUBECONFIG", &list), b"");
    pull("pull").refuses("401");
    assert!(!folder.path("cluster.json").exists());
    pull("pull --context good").exits(0);
    pull("pull --context other").refuses("no context `other`, only good, bad");
    pull("pull --kubeconfig first --context good").refuses("no cluster `c`");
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
