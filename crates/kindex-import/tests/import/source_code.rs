use kindex_graph::{Extra, Graph, ListType, Shape};

use crate::*;

#[test]
fn typescript_source_gives_kinds_formats_and_values() {
    let graph = import(LIGHTHOUSES);
    let spec = |name: &str| field(&graph, &format!("com.example.coast.v1.LighthouseSpec/{name}"));
    assert_eq!((graph[spec("height").ty].shape, spec("height").required), (Shape::Integer, true));
    assert_eq!(graph.doc(spec("height").doc), "The height of the light above the sea, in metres.");
    assert_eq!((graph[spec("colour").ty].values.len(), spec("colour").default.as_ref().unwrap().bare()), (3, "White"));
    let with =
        |spec| format!("apiVersion: coast.example.com/v1\nkind: Lighthouse\nmetadata: {{name: a}}\nspec: {spec}");
    assert!(accepts(&graph, None, &with("{height: 30, rhythm: [0.5, 2]}")));
    assert!(!accepts(&graph, None, &with("{height: 30, color: Red}")));
}

#[test]
fn a_documentation_page_lists_one_type_a_line() {
    let graph = import(
        "Skip to content\ninterface definitions\nimport { type definitions } from \"a.ts\";\n\nProperties\n\n\
         io.k8s.api.rbac.v1.Role: { apiVersion?: string; kind?: string; metadata?: { [key: string]: unknown; }; x-y?: definitions[\"Day\"][]; }\n\
         Day: string\n\nFormat: date\n\nPort: string | number\n\nFormat: int-or-string\nTerms: of use",
    );
    assert!(graph.kind("rbac.authorization.k8s.io/v1", "Role").is_some());
    assert_eq!(
        (type_at(&graph, "Day").format.as_deref(), type_at(&graph, "Port").shape),
        (Some("date"), Shape::IntOrString)
    );
    assert_eq!(type_at(&graph, "io.k8s.api.rbac.v1.Role/x-y").items, graph.type_named("Day"));
}

#[test]
fn newer_typescript_is_read_and_what_is_not_is_placed() {
    let graph = try_import(
        "export interface components {\n  schemas: {\n    A: {\n      readonly id: number | null\n      \
         b?: (components[\"schemas\"][\"B\"] | string)[];\n      c?: Record<string, boolean>;\n      \
         d?: () => { x: 1 };\n      e: 'on' | 'off';\n    };\n    B: components[\"schemas\"][\"A\"] & { more: true };\n  };\n}",
    )
    .unwrap();
    assert_eq!(problems(&graph), ["spec.txt:7:12: This TypeScript is not understood, so the value may be anything."]);
    assert!(field(&graph, "A/id").read_only && type_at(&graph, "A/id").nullable);
    assert!(matches!(type_at(&graph, "A/c").extra, Extra::Typed(_)));
    assert!(accepts(&graph, Some("A"), "{id: null, e: 'on', b: [a, {id: 1, e: 'off', more: true}]}"));
    assert!(!accepts(&graph, Some("A"), "{id: 1, e: 'on', b: [1]}"));
}

#[test]
fn swagger_doc_alone_gives_fields_of_unknown_type() {
    let kubernetes_style = "package v1\nvar map_Hive = map[string]string{\n\t\"size\": \"In \\\"frames\\\" \\u00e9\",\n}\n\
                            func (Hive) SwaggerDoc() map[string]string {\n\treturn map_Hive\n}";
    let graph = import(kubernetes_style);
    assert_eq!(graph.doc(field(&graph, "v1.Hive/size").doc), "In \"frames\" é");

    let graph = import(BEEKEEPING);
    let forage = type_at(&graph, "v1.BeehiveSpec/forage");
    assert_eq!((forage.shape, &forage.list_type), (Shape::Unknown, &Some(ListType::Set)));
    assert_eq!(graph.doc(type_at(&graph, "v1.BeehiveSpec").doc), "How a hive is built and kept.");
}

#[test]
fn swagger_doc_fills_in_descriptions_however_it_is_given() {
    let (spec, docs) = (import(BEEHIVES), import(BEEKEEPING));
    let together = import_all(&[("docs.go", BEEKEEPING), ("spec.yaml", BEEHIVES)]);
    for graph in [together, Graph::layered([&spec, &docs]), Graph::layered([&docs, &spec])] {
        let frames = field(&graph, "v1.BeehiveSpec/frames");
        assert_eq!(
            (graph.doc(frames.doc), graph[frames.ty].shape),
            ("How many frames the brood box holds.", Shape::Integer)
        );
        assert_eq!(graph.definitions().count(), spec.definitions().count());
    }
}

#[test]
fn swagger_doc_reaches_a_crds_unnamed_status_and_overwrites_nothing() {
    let docs = import(&BEEKEEPING.replace("BeehiveSpec", "GreenhouseStatus").replace("\"frames\"", "\"phase\""));
    let graph = Graph::layered([&import(GREENHOUSE), &docs]);
    let doc = |path: &str| graph.doc(field(&graph, &format!("com.example.farm.v1.Greenhouse/{path}")).doc);
    assert_eq!(
        (doc("status"), doc("status.phase")),
        ("What the controller last saw.", "How many frames the brood box holds.")
    );
}

#[test]
fn a_description_that_looks_like_typescript_is_not() {
    let graph =
        import("description: |\n  The network\n  interface definitions\n  interface definitions to use\ntype: object");
    assert_eq!(graph.specs[0].format, "JSON Schema");
}
