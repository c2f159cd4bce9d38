use kindex_graph::{Dialect, Extra, Graph, Role, Shape};
use serde_json::{Value, json};

use crate::*;

/// As an API server writes a group and version.
fn served_document(prefix: &str, group: &str, version: &str, kind: &str, name: &str) -> Value {
    let gvk = json!({"group": group, "version": version, "kind": kind});
    let to = |name: &str| json!({"$ref": format!("#/components/schemas/{name}")});
    let quantity = "io.k8s.apimachinery.pkg.api.resource.Quantity";
    let raw = "io.k8s.apimachinery.pkg.runtime.RawExtension";
    let path = format!("{prefix}/namespaces/{{namespace}}/{}s/{{name}}", kind.to_lowercase());
    json!({"openapi": "3.0.0", "info": {"title": "Kubernetes", "version": "unversioned"},
        "paths": {path: {"get": {"operationId": "read", "x-kubernetes-group-version-kind": gvk}}},
        "components": {"schemas": {
            name: {"type": "object", "x-kubernetes-group-version-kind": [gvk], "properties": {
                "size": {"allOf": [to(quantity)], "default": {}, "description": "Deprecated: it is not read."},
                "count": {"type": "integer", "default": 0}, "protocol": {"type": "string", "default": "TCP"},
                "data": to(raw), "empty": {"type": "object"}}},
            quantity: {"oneOf": [{"type": "string"}, {"type": "number"}]},
            raw: {"type": "object"}}}})
}

fn pulled(more: &[Value]) -> Graph {
    let documents = [
        served_document("/api/v1", "", "v1", "Pod", "io.k8s.api.core.v1.Pod"),
        served_document("/apis/apps/v1beta1", "apps", "v1beta1", "Old", "io.k8s.api.apps.v1beta1.Old"),
        served_document("/apis/a.io/v1", "a.io", "v1", "W", "io.a.v1.W"),
    ];
    import(&Value::from([&documents, more].concat()).to_string())
}

#[test]
fn built_in_types_are_read_as_the_server_decodes_them() {
    let graph = pulled(&[]);
    let pod = |name: &str| field(&graph, &format!("io.k8s.api.core.v1.Pod/{name}"));
    assert_eq!(graph.definitions().count(), 5);
    assert_eq!(type_at(&graph, "io.k8s.api.core.v1.Pod").extra, Extra::Closed);
    assert_eq!((graph[pod("size").ty].shape, pod("size").deprecated), (Shape::Quantity, true));
    assert_eq!(graph[pod("data").ty].shape, Shape::Any);
    assert_eq!(["size", "count", "protocol"].map(|name| pod(name).default.is_some()), [false, false, true]);
    assert_eq!(
        graph.operations.iter().map(|operation| &operation.id).collect::<Vec<_>>(),
        ["read", "read-2", "read-3"]
    );
}

#[test]
fn a_type_has_the_dialect_of_its_server() {
    let dialect = |graph: &Graph, name| type_at(graph, name).dialect;
    assert_eq!(dialect(&pulled(&[]), "io.k8s.api.apps.v1beta1.Old"), Dialect::BuiltIn);
    assert_eq!(dialect(&pulled(&[]), "io.a.v1.W"), Dialect::Custom);
    let other = served_document("/apis/a.io/v1", "a.io", "v1", "W", "v1.W");
    assert_eq!(dialect(&import(&other.to_string()), "v1.W"), Dialect::Extension);
    let plain = json!({"openapi": "3.1.0", "components": {"schemas": {"Seed": {"type": "object"}}}});
    assert_eq!(dialect(&import(&plain.to_string()), "Seed"), Dialect::Schema);
}

#[test]
fn a_clusters_custom_resources_are_read_as_crds() {
    let graph = pulled(&[]);
    assert!(graph[graph.kind("a.io/v1", "W").unwrap()].custom.is_some());
    assert!(field(&graph, "io.a.v1.W/count").default.is_some());
    assert_eq!(type_at(&graph, "io.a.v1.W/empty").extra, Extra::Closed);

    let crd = json!({"spec": {"group": "a.io", "names": {"kind": "W", "plural": "ws", "shortNames": ["w"]},
        "versions": [{"name": "v1", "served": true}]}});
    let graph = pulled(&[json!({"kind": "CustomResourceDefinitionList", "items": [crd]})]);
    assert_eq!(graph[graph.kind("a.io/v1", "W").unwrap()].short_names, ["w"]);
    assert_eq!((graph.operations.len(), type_at(&graph, "io.a.v1.W").extra), (3, Extra::Preserved));
}

#[test]
fn discovery_of_either_form_says_what_is_served() {
    let plain = json!({"kind": "APIResourceList", "groupVersion": "v1",
        "resources": [{"name": "pods", "kind": "Pod", "namespaced": true, "shortNames": ["po"]}]});
    let aggregated = json!({"kind": "APIGroupDiscoveryList", "items": [{"metadata": {}, "versions": [{"version": "v1",
        "resources": [{"resource": "pods", "responseKind": {"kind": "Pod"}, "scope": "Namespaced", "shortNames": ["po"]}]}]}]});
    for graph in [pulled(&[plain]), pulled(&[aggregated])] {
        let pod = &graph[graph.kind("v1", "Pod").unwrap()];
        assert_eq!((pod.served, pod.namespaced, &pod.short_names[0][..]), (true, Some(true), "po"));
        assert!(!graph[graph.kind("apps/v1beta1", "Old").unwrap()].served);
    }
}

#[test]
fn without_discovery_a_release_serves_what_its_default_server_does() {
    let flow = |version: &str| {
        let group = "flowcontrol.apiserver.k8s.io";
        let name = format!("io.k8s.api.flowcontrol.{version}.FlowSchema");
        served_document(&format!("/apis/{group}/{version}"), group, version, "FlowSchema", &name)
    };
    let alpha = served_document("/apis/apps/v1alpha1", "apps", "v1alpha1", "New", "io.k8s.api.apps.v1alpha1.New");
    let unserved = |more: &[Value]| {
        let graph = pulled(more);
        assert_eq!(graph[graph.kind("v1", "Pod").unwrap()].short_names, ["po"]);
        Vec::from_iter(graph.kinds.iter().filter(|kind| !kind.served).map(|kind| kind.gvk.kind.clone()))
    };
    assert_eq!(unserved(&[alpha.clone(), flow("v1"), flow("v1beta3")]), ["Old", "New"]);
    assert_eq!(unserved(&[alpha.clone(), flow("v1beta3")]), ["New"], "an old release serves its betas");
    let version = json!({"gitVersion": "v1.34.3", "minor": "34"});
    assert_eq!(unserved(&[alpha, flow("v1"), version]), [""; 0], "a server lists only what it serves");
}

#[test]
fn a_release_takes_its_version_from_the_server_or_the_path() {
    let minor = |graph: Graph| graph.release().unwrap().minor;
    assert_eq!(minor(pulled(&[json!({"gitVersion": "v1.33.4-eks", "minor": "33+"})])), Some(33));
    let core = served_document("/api/v1", "", "v1", "Pod", "io.k8s.api.core.v1.Pod").to_string();
    assert_eq!(minor(import_all(&[("https://example.com/config/v1_35/swagger.json", &core)])), Some(35));
    assert_eq!(minor(import_all(&[("/home/project-1.2/swagger.json", &core)])), None);
}

#[test]
fn without_markers_kinds_come_from_the_paths() {
    let graph = import(BEEHIVES);
    let id = graph.kind("apiary.example.com/v1", "Beehive").unwrap();
    assert_eq!(
        (graph[id].role, graph[id].plural.as_deref(), graph[id].namespaced),
        (Role::Resource, Some("beehives"), Some(true))
    );
    assert_eq!(graph[graph.kind("apiary.example.com/v1", "BeehiveList").unwrap()].role, Role::List);
    let verbs =
        graph.operations.iter().filter(|operation| operation.kind == Some(id)).flat_map(|operation| &operation.verb);
    assert_eq!(verbs.collect::<Vec<_>>(), ["list", "create", "get"]);
    assert_eq!(graph.doc(type_at(&graph, "v1.Beehive").doc), "One colony and its boxes.");

    let hive = |spec| {
        format!(
            "apiVersion: apiary.example.com/v1\nkind: Beehive\nmetadata: {{name: a, labels: {{a: b}}}}\nspec: {spec}"
        )
    };
    assert!(accepts(&graph, None, &hive("{frames: 10}")) && !accepts(&graph, None, &hive("{frames: 10, frame: 1}")));
}
