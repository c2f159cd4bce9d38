use kindex_graph::{Graph, Trail};
use kindex_reference::neighbourhood::{Neighbour, Neighbourhood, neighbourhood};
use serde_json::json;

use crate::{KUBERNETES, root, shed, tangle};

fn around(graph: &Graph, name: &str, depth: usize) -> Neighbourhood {
    neighbourhood(graph, &Trail::at(root(graph, name)), depth, &[])
}

#[test]
fn no_two_boxes_overlap() {
    let tangle = tangle();
    for (graph, name) in [(&*KUBERNETES, "PodSpec"), (&*KUBERNETES, "ObjectMeta"), (&tangle, "Knot0")] {
        for depth in 1..=3 {
            let Neighbourhood { nodes, width, height } = around(graph, name, depth);
            for (at, node) in nodes.iter().enumerate() {
                assert!(node.x > 0 && node.x + node.width < width && node.y > 0 && node.y < height);
                for other in &nodes[..at] {
                    let apart = node.x > other.x + other.width || other.x > node.x + node.width;
                    assert!(apart || (node.y - other.y).abs() > 24, "{} and {}", node.title, other.title);
                }
            }
        }
    }
}

#[test]
fn both_directions_are_drawn_with_their_fields() {
    let drawn = around(&KUBERNETES, "PodSpec", 1);
    let edge = |title| drawn.nodes.iter().find(|node| node.title == title).map(|node| (node.column, &*node.fields));
    assert_eq!(edge("Pod"), Some((-1, "spec")));
    assert_eq!(edge("Container"), Some((1, "containers[], initContainers[]")));
    let right = drawn.step(0, 1, 0).unwrap();
    assert_eq!((drawn.step(right, -1, 0), drawn.step(right, 0, 1)), (Some(0), Some(right + 1)));
}

#[test]
fn a_crowd_is_folded_until_it_is_asked_for() {
    let folded = around(&KUBERNETES, "ObjectMeta", 1);
    let more =
        folded.nodes.iter().find_map(|node| if let Neighbour::More(it) = node.content { Some(it) } else { None });
    let opened = neighbourhood(&KUBERNETES, &Trail::at(root(&KUBERNETES, "ObjectMeta")), 1, &[more.unwrap()]);
    assert!(folded.nodes.len() < 30 && opened.nodes.len() > 60);
}

#[test]
fn inline_types_are_drawn_and_names_stay_text() {
    let door = json!({"type": "object", "properties": {"knob": {"type": "string"}}});
    let graph = shed(&[json!({"type": "object", "properties": {"<a x=\"&\">": door}})]);
    let svg = around(&graph, "Shed", 2).svg();
    assert!(svg.contains(">&lt;a x=&quot;&amp;&quot;&gt;</text>") && !svg.contains("<a "));
}
