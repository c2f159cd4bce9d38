//! How `pull` gets from a kubeconfig to a server: certificates, tokens and plugins.

use base64::prelude::*;
use rcgen::{BasicConstraints, CertificateParams, DnType, IsCa, Issuer, KeyPair, generate_simple_self_signed};
use serde_json::json;

use crate::mock_cluster::{Cluster, Identity, TOKEN};
use crate::support::*;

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

#[test]
fn a_listed_certificate_needs_no_issuer_but_must_be_in_date_and_name_the_server() {
    let mut authority = CertificateParams::default();
    authority.distinguished_name.push(DnType::CommonName, "unlisted authority");
    let issuer = Issuer::new(authority, KeyPair::generate().unwrap());
    for is_self_signed in [true, false] {
        let start = |host: &str, last_year| {
            let (mut params, signing_key) =
                (CertificateParams::new([host.into()]).unwrap(), KeyPair::generate().unwrap());
            params.not_after = rcgen::date_time_ymd(last_year, 1, 1);
            let cert = if is_self_signed {
                params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
                params.self_signed(&signing_key)
            } else {
                params.signed_by(&signing_key, &issuer)
            };
            Cluster::new(Identity { cert: cert.unwrap(), signing_key }, None, |_| None)
        };
        let (cluster, other) = (start("127.0.0.1", 4000), start("127.0.0.1", 4000));
        cluster.pull_with_token().exits(0);
        cluster.folder.write("ca.crt", other.folder.read("ca.crt"));
        cluster.pull_with_token().refuses("certificate");
        start("api.example", 4000).pull_with_token().refuses("not valid for name");
        start("127.0.0.1", 2000).pull_with_token().refuses("expired");
    }
}
