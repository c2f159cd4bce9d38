//! What Kubernetes' own types need beyond what their schemas say.
//!
//! `seeds.json` holds, by short type name, values to start from. A key that a version of the type lacks is ignored, so
//! one entry serves every version and release. A null writes nothing, and keeps a key's place in the order.

use std::sync::OnceLock;

use serde_json::Value;

use crate::{Graph, TypeId};

pub(super) fn seed(graph: &Graph, ty: TypeId) -> Option<&'static Value> {
    static SEEDS: OnceLock<Value> = OnceLock::new();
    let name = graph[ty].name.as_deref()?;
    // Old releases, and specs that embed Kubernetes' types, spell the package in other ways.
    let is_built_in = name.contains("k8s.") || name.starts_with('v') && graph[graph[ty].spec].release.is_some();
    let is_custom = || graph.kind_of(ty).is_some_and(|kind| graph[kind].custom.is_some());
    let seeds = SEEDS.get_or_init(|| serde_json::from_str(include_str!("seeds.json")).unwrap_or_default());
    seeds.get(graph[ty].short_name()?).filter(|_| is_built_in && !is_custom())
}
