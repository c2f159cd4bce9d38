//! Operations as people use them: in groups, and as commands to copy.

mod kubectl;
mod rbac;
mod request;
mod shell;

use kindex_graph::{Graph, Operation, OperationId, sorted};

use crate::example::{Judge, to_yaml};
use request::Request;

/// The verbs of each group, in the order shown. An operation without a Kubernetes verb goes by its method.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Read", &["get", "list", "watch", "GET", "HEAD"]),
    ("Create", &["create", "POST"]),
    ("Update", &["update", "patch", "PUT", "PATCH"]),
    ("Delete", &["delete", "deletecollection", "DELETE"]),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OperationGroup {
    /// `Read`, or `Subresource scale`.
    pub title: String,
    pub operations: Vec<OperationId>,
}

/// Each is ready to paste, and whatever came from the spec is quoted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snippets {
    pub kubectl: Option<String>,
    /// For a Kubernetes API it calls `kubectl proxy`.
    pub curl: String,
    /// The entries of a Role's `rules` that allow both commands, as YAML.
    pub rbac: Option<String>,
    /// As YAML for a Kubernetes API, otherwise as JSON.
    pub body: Option<String>,
}

/// Groups operations by what they do, with each subresource apart.
pub fn operation_groups(graph: &Graph, operations: &[OperationId]) -> Vec<OperationGroup> {
    let rank = |operation: &Operation| {
        let verb = operation.verb.as_ref().unwrap_or(&operation.method);
        let mut ranks = GROUPS.iter().enumerate();
        let found = ranks.find_map(|(group, (_, verbs))| Some((group, verbs.iter().position(|v| v == verb)?)));
        found.unwrap_or((GROUPS.len(), 0))
    };
    let key = |&id: &OperationId| (&graph[id].subresource, rank(&graph[id]), graph[id].deprecated);
    let mut groups: Vec<OperationGroup> = Vec::new();
    for id in sorted(operations.to_vec(), &|one, other| key(one).cmp(&key(other))) {
        let title = match &graph[id].subresource {
            Some(subresource) => format!("Subresource {subresource}"),
            None => GROUPS.get(rank(&graph[id]).0).map_or("Other", |group| group.0).into(),
        };
        match groups.last_mut() {
            Some(last) if last.title == title => last.operations.push(id),
            _ => groups.push(OperationGroup { title, operations: vec![id] }),
        }
    }
    groups
}

pub fn snippets(graph: &Graph, operation: OperationId, judge: Judge) -> Snippets {
    let request = Request::new(graph, &graph[operation], judge);
    let body = request.body.as_ref();
    let command = kubectl::command(&request);
    Snippets {
        rbac: rbac::rules(&request, command.as_ref()),
        kubectl: command.map(|command| command.line),
        curl: request.curl(),
        body: body.map(|body| if request.is_kubernetes { to_yaml(body) } else { format!("{body:#}\n") }),
    }
}
