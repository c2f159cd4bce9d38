//! What discovery would have said of a Kubernetes release that comes as its published document.

use kindex_graph::{Graph, Spec};

const FLOW_CONTROL: &str = "flowcontrol.apiserver.k8s.io";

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

/// Adds short names, and marks as unserved the alpha and beta versions that a default server turns off.
///
/// A graph that is no Kubernetes release is left as it is.
pub fn assume_default_server(graph: &mut Graph) {
    if graph.release().is_none() {
        return;
    }
    // Beta versions used to be on by default. When flow control became stable, in 1.29, its own were the last.
    let betas_are_off = graph.kinds.iter().any(|kind| kind.gvk.group == FLOW_CONTROL && kind.gvk.version == "v1");
    for kind in graph.kinds.iter_mut().filter(|kind| kind.custom.is_none()) {
        let is_off_as_beta = betas_are_off && kind.gvk.group != FLOW_CONTROL && kind.gvk.version.contains("beta");
        kind.served &= !is_off_as_beta && !kind.gvk.version.contains("alpha");
    }
    add_short_names(graph);
}

/// Supplies what a release without discovery documents lacks.
pub fn stand_in_for_discovery(graph: &mut Graph) {
    match graph.specs.first() {
        // A server states its version and lists only what it serves. The published files state none and list all.
        Some(Spec { release: Some(_), version: Some(_), .. }) => add_short_names(graph),
        _ => assume_default_server(graph),
    }
}

fn add_short_names(graph: &mut Graph) {
    for kind in graph.kinds.iter_mut().filter(|kind| kind.custom.is_none()) {
        if let Some((_, names)) = SHORT_NAMES.iter().find(|(plural, _)| kind.plural.as_deref() == Some(plural)) {
            kind.short_names = names.iter().map(|&name| name.into()).collect();
        }
    }
}
