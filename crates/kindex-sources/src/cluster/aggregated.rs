//! Aggregated APIs, which the API server only forwards to. One is often down in a cluster that otherwise works.

use serde_json::Value;

use super::Cluster;
use super::kubeconfig::items;
use super::request::JSON;

const DISCOVERY: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

/// Kubernetes defines these groups, and always leaves it to another server to serve them.
const METRICS_GROUPS: [&str; 3] = ["metrics.k8s.io", "custom.metrics.k8s.io", "external.metrics.k8s.io"];

impl Cluster {
    /// `apis/GROUP/VERSION` of each aggregated API that the server knows to be down. Any user may ask for this.
    pub(super) fn stale_apis(&self) -> Vec<String> {
        let (discovery, mut paths) = (self.json_or_null("/apis", DISCOVERY), Vec::new());
        for group in items(&discovery["items"]) {
            let stale = items(&group["versions"]).iter().filter(|version| version["freshness"] == "Stale");
            let names = stale.filter_map(|version| group["metadata"]["name"].as_str().zip(version["version"].as_str()));
            paths.extend(names.map(|(group, version)| format!("apis/{group}/{version}")));
        }
        paths
    }

    /// Whether `apis/GROUP/VERSION` is known to be aggregated. Not every user may read its APIService.
    pub(super) fn is_aggregated(&self, path: &str) -> bool {
        let ["apis", group, version] = path.split('/').collect::<Vec<_>>()[..] else { return false };
        let registration = format!("/apis/apiregistration.k8s.io/v1/apiservices/{version}.{group}");
        METRICS_GROUPS.contains(&group) || self.json_or_null(&registration, JSON)["spec"]["service"].is_object()
    }

    fn json_or_null(&self, path: &str, accept: &str) -> Value {
        self.get(path, accept).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}
