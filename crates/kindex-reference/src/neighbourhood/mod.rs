//! A type with what uses it on the left and what it uses on the right, laid out as two trees so that no edges cross.

mod layout;
mod svg;

pub use layout::{Neighbourhood, PlacedBox};

use kindex_graph::{FieldRef, Graph, Role, Root, Trail, TypeId};

use crate::direct_users;

/// How many neighbours a type shows before "more": the centre, and any other.
const FAN: [usize; 2] = [20, 6];
/// Past this many boxes no more types are opened.
const MAX_NODES: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Users,
    Used,
}

/// A type whose neighbours on one side are all shown.
pub type Opened = (Side, TypeId);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Neighbour {
    /// A named type, or an inline one by the way to it.
    Type(Trail),
    /// It stands for the neighbours that are not shown.
    More(Opened),
}

/// A box, before it has a place.
struct Branch {
    content: Neighbour,
    title: String,
    /// The fields on the edge to it.
    fields: Vec<String>,
    is_repeat: bool,
    /// Indices of other branches.
    children: Vec<usize>,
}

/// `depth` is the number of steps in each direction.
pub fn neighbourhood(graph: &Graph, centre: &Trail, depth: usize, opened: &[Opened]) -> Neighbourhood {
    let [users, used] = [Side::Users, Side::Used].map(|side| grow(graph, centre, side, depth, opened));
    Neighbourhood::new(&users, &used)
}

/// One side's tree, nearest first.
fn grow(graph: &Graph, centre: &Trail, side: Side, depth: usize, opened: &[Opened]) -> Vec<Branch> {
    let mut branches = vec![branch(graph, centre.clone())];
    let mut seen = vec![graph.element(centre.ty(graph))];
    let mut level = 0..1;
    for distance in 0..depth {
        for parent in level.clone() {
            let Neighbour::Type(trail) = &branches[parent].content else { continue };
            let ty = graph.element(trail.ty(graph));
            if branches[parent].is_repeat || branches.len() > MAX_NODES {
                continue;
            }
            let mut found = if side == Side::Users { users(graph, trail) } else { used(graph, trail) };
            let fan = if opened.contains(&(side, ty)) { MAX_NODES } else { FAN[distance.min(1)] };
            if found.len() > fan + 1 {
                let title = format!("{} more", found.drain(fan..).count());
                found.push(Branch { content: Neighbour::More((side, ty)), title, ..branch(graph, centre.clone()) });
            }
            for mut branch in found {
                if let Neighbour::Type(trail) = &branch.content {
                    let ty = graph.element(trail.ty(graph));
                    branch.is_repeat = seen.contains(&ty);
                    seen.push(ty);
                }
                let index = branches.len();
                branches[parent].children.push(index);
                branches.push(branch);
            }
        }
        level = level.end..branches.len();
    }
    branches
}

fn branch(graph: &Graph, trail: Trail) -> Branch {
    let title = trail.fields.last().map_or(trail.root.name(graph), |&field| &graph[field].name).into();
    Branch { content: Neighbour::Type(trail), title, fields: Vec::new(), is_repeat: false, children: Vec::new() }
}

fn users(graph: &Graph, trail: &Trail) -> Vec<Branch> {
    let mut branches = Vec::new();
    if let Some((&last, above)) = trail.fields.split_last() {
        join(graph, &mut branches, Trail { root: trail.root, fields: above.to_vec() }, &[last]);
        return branches;
    }
    let uses = direct_users(graph, trail.root.ty(graph)).uses;
    // A list of a kind says nothing that the kind does not.
    let is_list = |root| matches!(root, Root::Kind(kind) if graph[kind].role == Role::List);
    for found in uses.iter().filter(|found| !is_list(found.trail.root)) {
        join(graph, &mut branches, Trail::at(found.trail.root), &found.trail.fields);
    }
    // Versions of a kind, and types of one name, are told apart by their version.
    let titles: Vec<String> = branches.iter().map(|branch| branch.title.clone()).collect();
    for branch in &mut branches {
        if let Neighbour::Type(trail) = &branch.content
            && titles.iter().filter(|title| **title == branch.title).count() > 1
            && let Some(version) = graph[trail.ty(graph)].name.as_deref().and_then(|name| name.rsplit('.').nth(1))
        {
            branch.title = format!("{} {version}", branch.title);
        }
    }
    branches
}

fn used(graph: &Graph, trail: &Trail) -> Vec<Branch> {
    let mut branches = Vec::new();
    let ty = graph.element(trail.ty(graph));
    for part in graph.parts(ty).into_iter().skip(1).filter(|&part| graph[part].name.is_some()) {
        join(graph, &mut branches, Trail::at(graph.root_of(part)), &[]);
    }
    for field in graph.fields_of(ty) {
        let element = graph.element(graph[field].ty);
        let parts = graph.parts(element);
        let named = [graph[field].ty].into_iter().chain(parts).find(|&part| graph[part].name.is_some());
        if let Some(named) = named {
            join(graph, &mut branches, Trail::at(graph.root_of(named)), &[field]);
        } else if !graph.fields_of(element).is_empty() {
            let fields = trail.fields.iter().copied().chain([field]).collect();
            join(graph, &mut branches, Trail { root: trail.root, fields }, &[field]);
        }
    }
    branches
}

/// Adds an edge. Several fields of one type share theirs.
fn join(graph: &Graph, branches: &mut Vec<Branch>, trail: Trail, fields: &[FieldRef]) {
    let new = branch(graph, trail);
    let at = branches.iter().position(|known| known.content == new.content).unwrap_or(branches.len());
    if at == branches.len() {
        branches.push(new);
    }
    branches[at].fields.extend((!fields.is_empty()).then(|| graph.element_path_text(fields)));
}
