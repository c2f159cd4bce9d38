//! What is kept of an object for comparing it with others. It is mostly hashes, so that a long stream stays small.

use crate::Location;

#[derive(Debug, Clone)]
pub struct Summary {
    /// The hash of the group, kind, namespace and name, and where the name is written.
    pub(crate) identity: Option<(u64, Location)>,
    pub(crate) routing: Option<Box<Routing>>,
}

/// An object's part in getting a Service's traffic to pods. A label is hashed with its object's namespace.
#[derive(Debug, Clone)]
pub(crate) enum Routing {
    /// Its pods' labels and port names, sorted.
    Workload(Box<[u64]>),
    Service {
        selector: Box<[u64]>,
        targets: Box<[TargetPort]>,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct TargetPort {
    pub index: usize,
    pub name: Box<str>,
    pub location: Location,
}

impl Summary {
    pub(crate) fn locations(&mut self) -> impl Iterator<Item = &mut Location> {
        let targets = match self.routing.as_deref_mut() {
            Some(Routing::Service { targets, .. }) => &mut targets[..],
            _ => &mut [],
        };
        let name = self.identity.iter_mut().map(|(_, location)| location);
        name.chain(targets.iter_mut().map(|target| &mut target.location))
    }
}
