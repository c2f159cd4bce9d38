//! Reverse references: what uses a type.

mod copies;

use kindex_graph::{Content, FieldRef, Graph, OperationId, Role, Root, Trail, TypeId};

use copies::Copies;

/// No list of paths grows past this. Types that all refer to each other have more paths than anyone could read.
pub const MAX_PATHS: usize = 2000;
/// How many fields the search for paths may try.
const MAX_STEPS: usize = 200_000;
const MAX_PATH_LENGTH: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Use {
    /// It ends at the field that holds the type. It has no fields when the root is made of the type, by `allOf` say.
    pub trail: Trail,
    /// The field holds an inline copy of the type, as CRDs do, and not a reference to it.
    pub copy: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Uses {
    pub uses: Vec<Use>,
    /// There are more, past [`MAX_PATHS`].
    pub truncated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OperationUse {
    pub operation: OperationId,
    pub takes: bool,
    pub returns: bool,
}

/// The named types and kinds that hold this type, or a copy of it, with no other named type in between.
pub fn direct_users(graph: &Graph, ty: TypeId) -> Uses {
    let mut finder = PathFinder::new(graph, ty, false);
    let kinds = graph.by_preference(graph.kind_ids().filter(|&kind| finder.leads[graph[kind].ty.index()]).collect());
    let others = graph.definitions().filter(|&id| finder.leads[id.index()]);
    let others = others.filter(|&id| !kinds.iter().any(|&kind| graph[kind].ty == id));
    let roots: Vec<Root> = kinds.iter().copied().map(Root::Kind).chain(others.map(Root::Type)).collect();
    roots.into_iter().for_each(|root| finder.start(root));
    finder.found
}

/// Every path from a kind to this type or a copy of it, the commonest kinds first. No path goes round a cycle.
pub fn paths_from_kinds(graph: &Graph, ty: TypeId) -> Uses {
    let mut finder = PathFinder::new(graph, ty, true);
    let kinds = graph.kind_ids().filter(|&id| graph[id].role != Role::List && finder.leads[graph[id].ty.index()]);
    for kind in graph.by_preference(kinds.collect()) {
        finder.start(Root::Kind(kind));
    }
    finder.found
}

/// The operations whose body, parameters or responses are of this type, or lists of it.
pub fn operations_using(graph: &Graph, ty: TypeId) -> Vec<OperationUse> {
    let is = |other: TypeId| other == ty || graph.parts(graph.element(other)).contains(&ty);
    let carries = |content: &[Content]| content.iter().filter_map(|content| content.ty).any(is);
    let uses = graph.operation_ids().map(|id| {
        let operation = &graph[id];
        let in_parameter = operation.parameters.iter().any(|&parameter| graph.element(graph[parameter].ty) == ty);
        OperationUse {
            operation: id,
            takes: in_parameter || operation.body.as_ref().is_some_and(|body| carries(&body.content)),
            returns: operation.responses.iter().any(|response| carries(&response.content)),
        }
    });
    uses.filter(|found| found.takes || found.returns).collect()
}

/// Walks down from roots, entering only types that are known to lead to the target.
struct PathFinder<'g> {
    graph: &'g Graph,
    target: TypeId,
    copies: Copies<'g>,
    through_named: bool,
    leads: Vec<bool>,
    entered: Vec<TypeId>,
    fields: Vec<FieldRef>,
    steps: usize,
    found: Uses,
}

impl<'g> PathFinder<'g> {
    fn new(graph: &'g Graph, target: TypeId, through_named: bool) -> Self {
        let copies = Copies::of(graph, target);
        let mut leads = vec![false; graph.types.len()];
        let mut pending: Vec<TypeId> = copies.types().chain([target]).collect();
        while let Some(ty) = pending.pop() {
            for &referrer in graph.referrers(ty) {
                let is_new = !std::mem::replace(&mut leads[referrer.index()], true);
                if is_new && (through_named || graph[referrer].name.is_none()) {
                    pending.push(referrer);
                }
            }
        }
        let (entered, fields, found) = Default::default();
        Self { graph, target, copies, through_named, leads, entered, fields, steps: 0, found }
    }

    fn start(&mut self, root: Root) {
        let ty = root.ty(self.graph);
        if ty != self.target && self.holds_target(ty) {
            self.record(root, false);
        } else {
            self.descend(root, ty);
        }
    }

    fn holds_target(&self, ty: TypeId) -> bool {
        ty == self.target || self.graph.parts(self.graph.element(ty)).contains(&self.target)
    }

    fn descend(&mut self, root: Root, ty: TypeId) {
        let graph = self.graph;
        self.entered.push(graph.element(ty));
        for field in graph.children(ty) {
            self.steps += 1;
            if self.steps > MAX_STEPS || self.found.truncated {
                self.found.truncated = true;
                break;
            }
            let (held, element) = (graph[field].ty, graph.element(graph[field].ty));
            let is_copy = self.copies.is_held(&graph[field].name, element);
            if !(self.leads[held.index()] || held == self.target || is_copy) {
                continue;
            }
            let may_enter = self.through_named || graph[element].name.is_none();
            self.fields.push(field);
            if is_copy || [held, element].contains(&self.target) || may_enter && self.holds_target(held) {
                self.record(root, is_copy);
            } else if may_enter && !self.entered.contains(&element) && self.fields.len() < MAX_PATH_LENGTH {
                self.descend(root, held);
            }
            self.fields.pop();
        }
        self.entered.pop();
    }

    fn record(&mut self, root: Root, copy: bool) {
        if self.found.uses.len() < MAX_PATHS {
            self.found.uses.push(Use { trail: Trail { root, fields: self.fields.clone() }, copy });
        } else {
            self.found.truncated = true;
        }
    }
}
