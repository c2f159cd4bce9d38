use std::sync::LazyLock;

use kindex_graph::Graph;
use kindex_reference::{Hit, Marked, SearchIndex, Section};
use proptest::prelude::*;
use serde_json::json;

use crate::{KUBERNETES, shed, tangle};

static INDEX: LazyLock<SearchIndex> = LazyLock::new(|| SearchIndex::new(&KUBERNETES));

fn search(query: &str, limit: usize) -> Vec<Hit> {
    INDEX.search(&KUBERNETES, query, limit)
}

fn routes(hits: &[Hit]) -> Vec<String> {
    hits.iter().map(|hit| hit.place.to_string()).collect()
}

fn bracketed(marked: &Marked) -> String {
    marked.runs().map(|(text, is_marked)| if is_marked { format!("«{text}»") } else { text.into() }).collect()
}

#[test]
fn the_wanted_result_is_among_the_first_three() {
    let cases: Vec<_> = include_str!("relevance.txt").lines().filter_map(|line| line.split_once(" => ")).collect();
    let miss = |(query, wanted): &(&str, &str)| {
        let found = routes(&search(query, 3));
        (!found.iter().any(|route| route.ends_with(wanted))).then(|| format!("{query}: {found:?}"))
    };
    let misses: Vec<String> = cases.iter().filter_map(miss).collect();
    assert!(cases.len() >= 60 && misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_field_is_answered_under_each_kind_that_reaches_it() {
    let titles: Vec<String> = search("podAffinity", 10).into_iter().map(|hit| hit.title.text).collect();
    for kind in ["Pod", "Deployment", "CronJob"] {
        assert!(titles.iter().any(|title| title == kind), "{titles:?}");
    }
}

#[test]
fn what_people_write_comes_first() {
    for (query, first, later) in [
        ("deploy replicas", "Deployment/spec.replicas", "Deployment/status.replicas"),
        ("configmap", "/ConfigMap", "/ConfigMapList"),
        ("hpa", "v2/HorizontalPodAutoscaler", "v1/HorizontalPodAutoscaler"),
        ("resources limits", "Pod/spec.containers.resources.limits", "Pod/spec.resources.limits"),
        ("resources", "Pod/spec.containers.resources", "Pod/spec.resources"),
        ("pod port", "Pod/spec.containers.ports", "Pod/spec.initContainers.ports"),
    ] {
        let found = routes(&search(query, 50));
        let position = |end| found.iter().position(|route| route.ends_with(end)).unwrap_or_else(|| panic!("no {end}"));
        assert!(position(first) < position(later), "{query}");
    }
}

#[test]
fn matches_are_marked() {
    let hit = &search("deploy liveness", 1)[0];
    assert_eq!(bracketed(&hit.title), "«Deploy»ment");
    assert_eq!(bracketed(&hit.path), "spec.template.spec.containers[].«liveness»Probe");
    assert_eq!((hit.section, hit.note.text.as_str()), (Section::Fields, "Probe"));
    let hit = &search("IfNotPres", 1)[0];
    assert_eq!((hit.section, bracketed(&hit.note).as_str()), (Section::Values, "«IfNotPres»ent"));
}

#[test]
fn a_trailing_dot_lists_what_comes_next() {
    let found = routes(&search("deploy.spec.strategy.", 2));
    assert!(found[0].ends_with("strategy.rollingUpdate") && found[1].ends_with("strategy.type"), "{found:?}");
}

#[test]
fn descriptions_are_found_once_they_arrive() {
    let door = json!({"type": "string", "description": "Keeps the hedgehogs out."});
    let packed = shed(&[json!({"type": "object", "properties": {"door": door}})]).pack();
    let graph = Graph::unpack(&packed.structure).unwrap();
    let mut index = SearchIndex::new(&graph);
    assert!(index.search(&graph, "hedgehog", 5).is_empty());
    graph.attach_docs(&packed.docs).unwrap();
    while index.advance(&graph) {}
    assert_eq!(bracketed(&index.search(&graph, "hedgehog", 5)[0].note), "Keeps the «hedgehogs» out");
}

#[test]
fn types_that_all_refer_to_each_other_are_searched() {
    let graph = tangle();
    let found = routes(&SearchIndex::new(&graph).search(&graph, "Knot29.knot3", 1));
    assert_eq!(found, ["type/Knot29/knot3"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_query_gives_whole_marks_and_no_repeat(query in r"(pod|Spec|api|v1|[./ \[\]{}é字A-z]|x{130}){0,7}") {
        let hits = search(&query, 10);
        for (at, hit) in hits.iter().enumerate() {
            prop_assert!(hits[..at].iter().all(|earlier| earlier.place != hit.place));
            for marked in [&hit.title, &hit.path, &hit.note] {
                prop_assert_eq!(&marked.runs().map(|run| run.0).collect::<String>(), &marked.text);
            }
        }
    }
}
