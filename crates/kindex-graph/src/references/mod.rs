//! Reverse references: what uses a type.

mod copies;

use crate::{Constraint, Content, FieldRef, Graph, OperationId, Role, Root, Trail, TypeId};
use copies::Copies;

/// No list of paths grows past this. Types that all refer to each other have more paths than anyone could read.
pub const MAX_PATHS: usize = 2000;
/// How many fields the search for paths may try.
const MAX_STEPS: usize = 200_000;
const MAX_PATH_LENGTH: usize = 32;

/// For each type, the types that refer to it in any way. Built once a graph.
#[derive(Debug, Clone)]
pub(crate) struct Referrers(Vec<Vec<TypeId>>);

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

impl Graph {
    /// The named types and kinds that hold this type, or a copy of it, with no other named type in between.
    pub fn direct_users(&self, ty: TypeId) -> Uses {
        let mut finder = PathFinder::new(self, ty, false);
        let kinds = self.by_preference(self.kind_ids().filter(|&kind| finder.leads[self[kind].ty.index()]).collect());
        let others = self.definitions().filter(|&id| finder.leads[id.index()]);
        let others = others.filter(|&id| !kinds.iter().any(|&kind| self[kind].ty == id));
        let roots: Vec<Root> = kinds.iter().copied().map(Root::Kind).chain(others.map(Root::Type)).collect();
        roots.into_iter().for_each(|root| finder.start(root));
        finder.found
    }

    /// Every path from a kind to this type or a copy of it, the commonest kinds first. No path goes round a cycle.
    pub fn paths_from_kinds(&self, ty: TypeId) -> Uses {
        let mut finder = PathFinder::new(self, ty, true);
        let kinds = self.kind_ids().filter(|&id| self[id].role != Role::List && finder.leads[self[id].ty.index()]);
        for kind in self.by_preference(kinds.collect()) {
            finder.start(Root::Kind(kind));
        }
        finder.found
    }

    /// The operations whose body, parameters or responses are of this type, or lists of it.
    pub fn operations_using(&self, ty: TypeId) -> Vec<OperationUse> {
        let is = |other: TypeId| other == ty || self.parts(self.element(other)).contains(&ty);
        let carries = |content: &[Content]| content.iter().filter_map(|content| content.ty).any(is);
        let uses = self.operation_ids().map(|id| {
            let operation = &self[id];
            let in_parameter = operation.parameters.iter().any(|&parameter| self.element(self[parameter].ty) == ty);
            OperationUse {
                operation: id,
                takes: in_parameter || operation.body.as_ref().is_some_and(|body| carries(&body.content)),
                returns: operation.responses.iter().any(|response| carries(&response.content)),
            }
        });
        uses.filter(|found| found.takes || found.returns).collect()
    }

    fn referrers(&self, ty: TypeId) -> &[TypeId] {
        let referrers = self.referrers.get_or_init(|| {
            let mut referrers = vec![Vec::new(); self.types.len()];
            for id in self.type_ids() {
                let ty = &self[id];
                let held = ty.fields.iter().map(|field| field.ty).chain([self.element(id)]);
                for target in held.chain(ty.constraints.iter().flat_map(Constraint::types)) {
                    let known: &mut Vec<TypeId> = &mut referrers[target.index()];
                    if known.last() != Some(&id) {
                        known.push(id);
                    }
                }
            }
            Referrers(referrers)
        });
        &referrers.0[ty.index()]
    }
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
