//! Which types are kinds. Markers say so where there are any; otherwise paths do, and failing those, the types.

mod default_server;
mod discovery;
mod inference;

use kindex_graph::{Content, CustomResource, GroupVersionKind, Kind, KindId, Operation, Role, TypeId};
use kindex_yaml::Node;
use rustc_hash::FxHashMap;

use crate::endpoint::{Endpoint, Resource};
use crate::importer::{Importer, Kinds};
use crate::nodes::markers;
use crate::origin::Origin;
pub use default_server::{assume_default_server, stand_in_for_discovery};

impl<'a> Kinds<'a> {
    pub fn add_endpoint(&mut self, index: usize, endpoint: Endpoint<'a>, operation: &'a Node<'a>) {
        self.endpoints.push((index, endpoint, markers(operation).next()));
    }
}

impl<'a> Importer<'a> {
    /// The kind with this name, which is added if it is new.
    pub fn kind(&mut self, gvk: GroupVersionKind, ty: TypeId, role: Role) -> KindId {
        let graph = &mut self.builder.graph;
        *self.kinds.by_gvk.entry(gvk).or_insert_with_key(|gvk| {
            let deprecation = graph[ty].deprecated.then(String::new);
            graph.kinds.push(Kind { gvk: gvk.clone(), ty, role, served: true, deprecation, ..Kind::default() });
            KindId(graph.kinds.len() as u32 - 1)
        })
    }

    pub fn find_kinds(&mut self) {
        let from_crds = self.builder.graph.kinds.len();
        let has_paths = !self.kinds.endpoints.is_empty();
        for (ty, origin, schema) in std::mem::take(&mut self.kinds.candidates) {
            let mut gvks: Vec<_> = markers(schema).collect();
            // Options and events of the API machinery are registered in every group. Once is enough.
            if gvks.len() > 1 && inference::is_machinery(&self.builder.graph[ty]) {
                gvks.truncate(1);
            }
            let paths_tell = has_paths && origin != Origin::Plain && origin != Origin::Fabric8;
            if gvks.is_empty() && !paths_tell {
                gvks.extend(inference::kind_of(&self.builder.graph, ty, origin));
            }
            for gvk in gvks {
                let is_resource = !paths_tell && inference::is_resource(&self.builder.graph[ty], &gvk);
                let id = self.kind(gvk, ty, if is_resource { Role::Resource } else { Role::Auxiliary });
                if origin == Origin::Structural {
                    self.builder.graph[id].custom.get_or_insert_with(CustomResource::default);
                }
            }
        }
        let resources = self.kinds_from_paths();
        self.attach_operations(&resources);
        self.apply_discovery(from_crds);
        self.find_lists(from_crds);
    }

    fn kinds_from_paths(&mut self) -> FxHashMap<Resource<'a>, KindId> {
        let mut resources = FxHashMap::default();
        let mut lists = Vec::new();
        for (index, endpoint, marker) in self.kinds.endpoints.clone() {
            let operation = &self.builder.graph.operations[index];
            if endpoint.subresource.is_some() || endpoint.watch {
                continue;
            }
            let Resource { group, version, plural } = endpoint.resource;
            let inferred =
                carried_type(operation).filter(|&ty| self.builder.graph[ty].field("kind").is_some()).and_then(|ty| {
                    let kind = self.builder.graph[ty].short_name()?.into();
                    Some((GroupVersionKind { group: group.into(), version: version.into(), kind }, ty))
                });
            let id = match (marker.and_then(|marker| self.kinds.by_gvk.get(&marker).copied()), inferred) {
                (Some(id), _) => id,
                (None, Some(list)) if operation.method == "GET" && !endpoint.named => {
                    lists.push(list);
                    continue;
                }
                (None, Some((gvk, ty))) if !inference::is_machinery(&self.builder.graph[ty]) => {
                    self.kind(gvk, ty, Role::Resource)
                }
                _ => continue,
            };
            let kind = &mut self.builder.graph[id];
            kind.role = Role::Resource;
            kind.plural.get_or_insert_with(|| plural.into());
            kind.namespaced = Some(endpoint.namespaced || kind.namespaced == Some(true));
            resources.entry(endpoint.resource).or_insert(id);
        }
        for (gvk, ty) in lists.into_iter().filter(|(gvk, _)| gvk.kind.ends_with("List")) {
            self.kind(gvk, ty, Role::Auxiliary);
        }
        resources
    }

    fn attach_operations(&mut self, resources: &FxHashMap<Resource<'a>, KindId>) {
        let mut any_version = FxHashMap::default();
        for (resource, &id) in resources {
            let first = any_version.entry((resource.group, resource.plural)).or_insert(id);
            *first = id.min(*first);
        }
        for (index, endpoint, _) in &self.kinds.endpoints {
            // KubeVirt serves the actions on a kind from a group of their own.
            let group = endpoint.resource.group.trim_start_matches("subresources.");
            let kind =
                resources.get(&endpoint.resource).or_else(|| resources.get(&Resource { group, ..endpoint.resource }));
            let kind = kind.or_else(|| any_version.get(&(group, endpoint.resource.plural))).copied();
            let graph = &mut self.builder.graph;
            let operation = &mut graph.operations[*index];
            operation.kind = kind;
            operation.verb = kind.and(endpoint.verb(&operation.method)).map(String::from);
            operation.subresource = kind.and(endpoint.subresource).map(String::from);
            if let Some(custom) = kind.and_then(|id| graph[id].custom.as_mut()) {
                custom.status_subresource |= endpoint.subresource == Some("status");
            }
        }
    }

    /// A list is served where its items are.
    fn find_lists(&mut self, first: usize) {
        let graph = &mut self.builder.graph;
        for id in graph.kind_ids().skip(first) {
            let Some(item) = graph[id].gvk.kind.strip_suffix("List") else { continue };
            let item = self.kinds.by_gvk.get(&GroupVersionKind { kind: item.into(), ..graph[id].gvk.clone() });
            if let Some(&item) = item.filter(|_| graph[graph[id].ty].field("items").is_some()) {
                let (served, custom) =
                    (graph[item].served, graph[item].custom.as_ref().map(|_| CustomResource::default()));
                graph[id] = Kind { role: Role::List, served, custom, ..graph[id].clone() };
            }
        }
    }
}

/// The type that an operation reads or writes whole.
fn carried_type(operation: &Operation) -> Option<TypeId> {
    let content: &[Content] = match operation.method.as_str() {
        "GET" => &operation.responses.iter().find(|response| response.status == "200")?.content,
        "POST" | "PUT" => &operation.body.as_ref()?.content,
        _ => return None,
    };
    content.first()?.ty
}
