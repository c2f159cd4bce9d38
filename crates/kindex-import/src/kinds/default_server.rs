//! What discovery would have said of a Kubernetes release that comes as its published document.

use kindex_graph::Graph;

/// By plural, as a 1.34 server lists them.
const SHORT_NAMES: &[(&str, &[&str])] = &[
    ("certificatesigningrequests", &["csr"]),
    ("componentstatuses", &["cs"]),
    ("configmaps", &["cm"]),
    ("cronjobs", &["cj"]),
    ("customresourcedefinitions", &["crd", "crds"]),
    ("daemonsets", &["ds"]),
    ("deployments", &["deploy"]),
    ("endpoints", &["ep"]),
    ("events", &["ev"]),
    ("horizontalpodautoscalers", &["hpa"]),
    ("ingresses", &["ing"]),
    ("ipaddresses", &["ip"]),
    ("limitranges", &["limits"]),
    ("namespaces", &["ns"]),
    ("networkpolicies", &["netpol"]),
    ("nodes", &["no"]),
    ("persistentvolumeclaims", &["pvc"]),
    ("persistentvolumes", &["pv"]),
    ("poddisruptionbudgets", &["pdb"]),
    ("pods", &["po"]),
    ("priorityclasses", &["pc"]),
    ("replicasets", &["rs"]),
    ("replicationcontrollers", &["rc"]),
    ("resourcequotas", &["quota"]),
    ("serviceaccounts", &["sa"]),
    ("services", &["svc"]),
    ("statefulsets", &["sts"]),
    ("storageclasses", &["sc"]),
    ("volumeattributesclasses", &["vac"]),
];

/// Adds short names, and marks as unserved the alpha and beta versions, which a default server turns off.
///
/// A graph that is no Kubernetes release is left as it is.
pub fn assume_default_server(graph: &mut Graph) {
    if graph.release().is_none() {
        return;
    }
    for kind in graph.kinds.iter_mut().filter(|kind| kind.custom.is_none()) {
        kind.served &= !kind.gvk.version.contains("alpha") && !kind.gvk.version.contains("beta");
        if let Some((_, names)) = SHORT_NAMES.iter().find(|(plural, _)| kind.plural.as_deref() == Some(plural)) {
            kind.short_names = names.iter().map(|&name| name.into()).collect();
        }
    }
}
