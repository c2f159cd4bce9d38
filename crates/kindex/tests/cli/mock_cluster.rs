//! A stand-in for an API server, with one custom kind.

use std::sync::Arc;

use rcgen::{CertifiedKey, KeyPair, generate_simple_self_signed};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use serde_json::{Value, json};

use crate::server::serve;
use crate::support::*;

pub const TOKEN: &str = "hunter2";

pub type Identity = CertifiedKey<KeyPair>;

pub struct Cluster {
    /// It holds the server's certificate as `ca.crt`.
    pub folder: Folder,
    pub server: String,
}

impl Cluster {
    /// It wants the client's certificate if there is one, and else the token.
    pub fn start(host: &str, client: Option<&Identity>) -> Self {
        Self::new(generate_simple_self_signed([host.into()]).unwrap(), client, |_| None)
    }

    /// Where `special` has an answer for a path, that one is given.
    pub fn answering(special: impl Fn(&str) -> Option<(u16, String)> + Send + 'static) -> Self {
        Self::new(generate_simple_self_signed(["127.0.0.1".into()]).unwrap(), None, special)
    }

    #[allow(deprecated, reason = "these builders take the one provider that is compiled in")]
    pub fn new(
        identity: Identity,
        client: Option<&Identity>,
        special: impl Fn(&str) -> Option<(u16, String)> + Send + 'static,
    ) -> Self {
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
            let refusal = || (401, json!({"kind": "Status", "message": head}).to_string());
            if allowed { special(path).unwrap_or_else(|| answer(path, head)) } else { refusal() }
        });
        Self { folder: Folder::with(&[("ca.crt", &identity.cert.pem())]), server: format!("https://127.0.0.1:{port}") }
    }

    pub fn write_kubeconfig(&self, mut cluster: Value, user: Value) {
        cluster["server"] = self.server.as_str().into();
        let kubeconfig = json!({
            "current-context": "test", "contexts": [{"name": "test", "context": {"cluster": "c", "user": "u"}}],
            "clusters": [{"name": "c", "cluster": cluster}], "users": [{"name": "u", "user": user}],
        });
        self.folder.write("kubeconfig", kubeconfig.to_string());
    }

    pub fn pull(&self, cluster: Value, user: Value) -> Run {
        self.write_kubeconfig(cluster, user);
        // From another folder, so that relative paths must start at the kubeconfig's.
        let run = Run::of(self.folder.command("pull --out -").current_dir(std::env::temp_dir()), b"");
        assert!(!run.out.contains(TOKEN) && !run.errors.contains(TOKEN), "{}", run.errors);
        run
    }

    pub fn pull_as(&self, user: Value) -> Run {
        self.pull(json!({"certificate-authority": "ca.crt"}), user)
    }

    pub fn pull_with_token(&self) -> Run {
        self.pull_as(json!({"token": TOKEN}))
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
        "/openapi/v3" => json!({"paths": {"version": {}, "api/v1": {}, "apis/apps/v1": {}}}),
        "/openapi/v3/api/v1" | "/openapi/v3/apis/apps/v1" => json!({"openapi": "3.0.0", "paths": {}}),
        "/api/v1" => json!({"kind": "APIResourceList", "groupVersion": "v1", "resources": []}),
        "/apis/apps/v1" => json!({"kind": "APIResourceList", "groupVersion": "apps/v1", "resources": []}),
        _ if !path.contains("customresourcedefinitions") => return (404, String::new()),
        _ if head.contains("impersonate-user: viewer") => return (403, String::new()),
        _ if path.ends_with("continue=next") => json!({"items": [definition()]}),
        _ => json!({"items": [], "metadata": {"continue": "next"}}),
    };
    (200, body.to_string())
}
