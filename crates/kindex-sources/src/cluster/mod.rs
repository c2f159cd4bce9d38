//! Talking to an API server: the user's, or one that we start.

mod api_server;
mod credentials;
mod kubeconfig;
mod pull;
mod tls;

use std::path::Path;

use anyhow::{Context, Result};
pub use api_server::ApiServer;
pub(crate) use api_server::install_server;
use ureq::Agent;

use crate::http;

/// A connection. It has no `Debug`, because it holds credentials.
pub struct Cluster {
    /// The kubeconfig's name for it.
    pub context: String,
    server: String,
    agent: Agent,
    headers: Vec<(&'static str, String)>,
}

impl Cluster {
    /// Reads this kubeconfig, or else the ones that kubectl would.
    pub fn connect(kubeconfig: Option<&Path>, context: Option<&str>) -> Result<Self> {
        let chosen = kubeconfig::choose(kubeconfig, context)?;
        let name = chosen.name.clone();
        credentials::connect(chosen).with_context(|| format!("cannot use the context `{name}`"))
    }

    /// Posts YAML, and gives the answer's status and text.
    pub fn post(&self, path: &str, yaml: &str) -> Result<(u16, String)> {
        let request = self.agent.post(format!("{}{path}", self.server)).content_type("application/yaml");
        let answer =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value)).send(yaml)?;
        let status = answer.status().as_u16();
        Ok((status, String::from_utf8(http::read_limited(answer.into_body().into_reader())?)?))
    }

    fn get(&self, path: &str) -> Result<Vec<u8>> {
        let mut request = self.agent.get(format!("{}{path}", self.server)).header("Accept", "application/json");
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let answer = request.call().map_err(anyhow::Error::from).and_then(http::body);
        answer.with_context(|| format!("cannot get {}", http::without_credentials(&format!("{}{path}", self.server))))
    }
}
