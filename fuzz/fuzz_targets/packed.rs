//! The packed form. The input is laid over a real pack, because random bytes seldom get past its first field.

#![no_main]

use std::sync::LazyLock;

use kindex_graph::{Graph, Packed};

const SPEC: &[u8] = include_bytes!("../../specs/examples/greenhouse.crd.yaml");
static PACKED: LazyLock<Packed> = LazyLock::new(|| kindex_fuzz::import("", SPEC).unwrap().pack());

/// Each three bytes of `edits` are a place and its new value.
fn damaged(original: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for edit in edits.chunks_exact(3) {
        bytes[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % original.len()] = edit[2];
    }
    bytes
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    for structure in [damaged(&PACKED.structure, edits), [b"kindex\0", edits].concat()] {
        if let Ok(graph) = Graph::unpack(&structure) {
            _ = graph.attach_docs(&damaged(&PACKED.docs, edits));
            kindex_fuzz::use_graph(graph);
        }
    }
});
