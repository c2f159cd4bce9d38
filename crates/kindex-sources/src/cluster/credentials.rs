//! Turns a kubeconfig's cluster and user into a connection. No credential reaches a message.

use std::io::IsTerminal;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::*;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderValue, Uri};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{ConnectProxyConnector, Connector, SocksConnector, TcpConnector};

use super::Cluster;
use super::kubeconfig::{Chosen, Section, items};
use super::tls::{TlsConnector, client_identity};
use crate::{http, proxy};

pub(super) fn connect(Chosen { name, cluster, user }: Chosen) -> Result<Cluster> {
    let server = cluster.text("server").context("its cluster has no `server`")?.trim_end_matches('/');
    let server = if http::is_url(server) { server.into() } else { format!("https://{server}") };
    let uri: Uri = server.parse().map_err(|_| anyhow!("its `server` is not a URL"))?;

    let (mut headers, mut identity) = (Vec::new(), None);
    // Like kubectl, send no credential in the clear.
    if server.starts_with("https://") {
        let credentials = Credentials::of(&user, &cluster)?;
        if let Some(chain) = &credentials.certificate {
            let key = credentials.key.as_ref().context("its user has a client certificate but no key")?;
            identity = Some(client_identity(chain, key)?);
        }
        headers.extend(credentials.authorization.map(|value| ("Authorization", value)));
        headers.extend(impersonation(&user));
    }
    if let Some((name, _)) = headers.iter().find(|(_, value)| HeaderValue::from_str(value).is_err()) {
        bail!("its user has a character that cannot go in the {name} header");
    }
    let config = http::config().max_redirects(0).proxy(proxy::for_cluster(cluster.text("proxy-url"), &uri)?).build();
    let plain =
        ().chain(SocksConnector::default()).chain(ConnectProxyConnector::default()).chain(TcpConnector::default());
    let agent =
        Agent::with_parts(config, plain.chain(TlsConnector::new(&cluster, identity)?), DefaultResolver::default());
    Ok(Cluster { context: name, server, agent, headers })
}

struct Credentials {
    authorization: Option<String>,
    certificate: Option<Vec<u8>>,
    key: Option<Vec<u8>>,
}

impl Credentials {
    fn of(user: &Section, cluster: &Section) -> Result<Self> {
        let token = user.file("tokenFile").map(|file| file.map(|bytes| kindex_yaml::decode(&bytes).trim().to_owned()));
        let written = user.text("token").or(user.values["auth-provider"]["config"]["id-token"].as_str());
        let token = match written {
            Some(written) => token.ok().flatten().or(Some(written.into())),
            None => token?,
        };
        let basic = user.text("username").map(|name| {
            format!("Basic {}", BASE64_STANDARD.encode(format!("{name}:{}", user.text("password").unwrap_or_default())))
        });
        let written = Self {
            authorization: token.as_deref().map(bearer).or(basic),
            certificate: user.data_or_file("client-certificate")?,
            key: user.data_or_file("client-key")?,
        };
        if written.authorization.is_some() || written.certificate.is_some() || user.values["exec"].is_null() {
            return Ok(written);
        }
        Self::from_plugin(&Section { values: user.values["exec"].clone(), folder: user.folder.clone() }, cluster)
    }

    /// Runs a credential plugin, such as `aws eks get-token`. It may talk to the user on standard error.
    fn from_plugin(plugin: &Section, cluster: &Section) -> Result<Self> {
        let program = plugin.text("command").context("its credential plugin has no `command`")?;
        let is_path = program.contains(std::path::is_separator);
        let mut command = Command::new(if is_path { plugin.folder.join(program) } else { program.into() });
        command.args(items(&plugin.values["args"]).iter().filter_map(Value::as_str));
        command
            .envs(items(&plugin.values["env"]).iter().filter_map(|it| it["name"].as_str().zip(it["value"].as_str())));

        let interactive = plugin.text("interactiveMode") != Some("Never") && std::io::stdin().is_terminal();
        let satisfied = interactive || plugin.text("interactiveMode") != Some("Always");
        ensure!(satisfied, "its credential plugin `{program}` needs a terminal");
        let mut request = json!({
            "apiVersion": plugin.values["apiVersion"], "kind": "ExecCredential", "spec": {"interactive": interactive},
        });
        if plugin.values["provideClusterInfo"] == true {
            request["spec"]["cluster"] = cluster_for_plugin(cluster)?;
        }
        command.env("KUBERNETES_EXEC_INFO", request.to_string());
        command.stdin(if interactive { Stdio::inherit() } else { Stdio::null() }).stderr(Stdio::inherit());

        let output = command.output().with_context(|| {
            let hint = plugin.text("installHint").map(|hint| format!(" ({})", hint.replace('\n', " ").trim()));
            format!("cannot run its credential plugin `{program}`{}", hint.unwrap_or_default())
        })?;
        ensure!(output.status.success(), "its credential plugin `{program}` failed ({})", output.status);
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let text = |key: &str| answer["status"][key].as_str().filter(|text| !text.is_empty());
        let given = Self {
            authorization: text("token").map(bearer),
            certificate: text("clientCertificateData").map(Vec::from),
            key: text("clientKeyData").map(Vec::from),
        };
        let usable = given.authorization.is_some() || given.certificate.is_some();
        ensure!(usable, "its credential plugin `{program}` printed no ExecCredential with a token or a certificate");
        Ok(given)
    }
}

fn bearer(token: &str) -> String {
    format!("Bearer {token}")
}

fn impersonation(user: &Section) -> impl Iterator<Item = (&'static str, String)> {
    let groups = items(&user.values["as-groups"]).iter().map(|group| ("Impersonate-Group", group.as_str()));
    let headers = [("Impersonate-User", user.text("as")), ("Impersonate-Uid", user.text("as-uid"))];
    headers.into_iter().chain(groups).filter_map(|(name, value)| Some((name, value?.to_owned())))
}

fn cluster_for_plugin(cluster: &Section) -> Result<Value> {
    let mut shown = json!({});
    for key in ["server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url"] {
        shown[key] = cluster.values[key].clone();
    }
    let authority = cluster.data_or_file("certificate-authority")?;
    shown["certificate-authority-data"] = authority.map(|pem| BASE64_STANDARD.encode(pem)).into();
    let mut extensions = items(&cluster.values["extensions"]).iter();
    let extension = extensions.find(|extension| extension["name"] == "client.authentication.k8s.io/exec");
    shown["config"] = extension.map(|extension| extension["extension"].clone()).into();
    Ok(shown)
}
