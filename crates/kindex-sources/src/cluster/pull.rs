//! Captures what a server says of its API, as one JSON array of its answers.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Cluster;
use super::kubeconfig::items;
use crate::http::Refusal;
use crate::terminal::say;

const CONNECTIONS: usize = 6;
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

impl Cluster {
    /// The version, each group version's OpenAPI 3 and discovery documents, and the CustomResourceDefinitions.
    pub fn pull(&self) -> Result<Vec<u8>> {
        let index = self.json("/openapi/v3")?;
        let paths = index["paths"].as_object().context("the server does not list OpenAPI 3 documents")?;
        let mut group_versions: Vec<_> = paths.keys().filter(|path| is_group_version(path)).collect();
        group_versions.sort();
        ensure!(!group_versions.is_empty(), "the server lists no API");

        let both = |path: &&String| Ok([self.get(&format!("/openapi/v3/{path}"))?, self.get(&format!("/{path}"))?]);
        // Threads of its own: one from a pool could take up other work while the cache is locked, and deadlock.
        let pairs: Vec<Result<_>> = std::thread::scope(|scope| {
            let shares = group_versions.chunks(group_versions.len().div_ceil(CONNECTIONS));
            let threads: Vec<_> = shares.map(|share| scope.spawn(|| Vec::from_iter(share.iter().map(both)))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("a request does not panic")).collect()
        });
        let mut answers = vec![self.get("/version")?];
        for (path, pair) in group_versions.iter().zip(pairs) {
            match pair {
                Ok(pair) => answers.extend(pair),
                // An aggregated API, such as metrics.k8s.io, is often down in a cluster that otherwise works.
                Err(error) if path.starts_with("apis/") && is_unavailable(&error) => {
                    say(format_args!("warning: {path} is left out: {error:#}"))
                }
                Err(error) => return Err(error),
            }
        }
        match self.definitions() {
            Ok(definitions) => answers.push(definitions.to_string().into_bytes()),
            Err(error) => {
                say(format_args!("warning: custom kinds come from OpenAPI alone, which says less: {error:#}"))
            }
        }
        Ok([b"[\n", answers.join(b",\n".as_slice()).as_slice(), b"\n]\n"].concat())
    }

    /// Only their names and specs are kept: annotations may hold anything.
    fn definitions(&self) -> Result<Value> {
        let (mut definitions, mut token) = (Vec::new(), String::new());
        loop {
            let page = self.json(&format!("{DEFINITIONS}?limit=100&continue={token}"))?;
            definitions.extend(items(&page["items"]).iter().map(|item| {
                json!({
                    "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
                    "metadata": {"name": item["metadata"]["name"]}, "spec": without_conversion(&item["spec"]),
                })
            }));
            token = page["metadata"]["continue"].as_str().unwrap_or_default().into();
            if token.is_empty() {
                let kind = "CustomResourceDefinitionList";
                return Ok(json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": kind, "items": definitions}));
            }
        }
    }

    fn json(&self, path: &str) -> Result<Value> {
        serde_json::from_slice(&self.get(path)?).with_context(|| format!("the answer to {path} is not JSON"))
    }
}

/// A conversion webhook's address is the cluster's own business.
fn without_conversion(spec: &Value) -> Value {
    spec.as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "conversion")
        .map(|(k, v)| (k, v.clone()))
        .collect()
}

fn is_group_version(path: &str) -> bool {
    matches!(path.split('/').collect::<Vec<_>>()[..], ["api", _] | ["apis", _, _])
}

fn is_unavailable(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Refusal>().is_some_and(|refusal| matches!(refusal.0.as_u16(), 404 | 500..))
}
