//! The kubectl command that makes a request.

use super::request::{Request, SELECTOR};
use super::shell::quote;

pub(super) fn command(request: &Request) -> Option<String> {
    let words = idiomatic(request).or_else(|| raw(request).filter(|_| request.is_kubernetes))?;
    Some(format!("kubectl {words}"))
}

fn idiomatic(request: &Request) -> Option<String> {
    let (graph, operation) = (request.graph, request.operation);
    let (kind, plural) = request.resource().filter(|(_, plural)| !plural.starts_with('-'))?;
    let is_preferred = operation.kind.is_some_and(|id| graph.preferred_version(id) == id);
    let resource = quote(&match (kind.gvk.group.as_str(), is_preferred) {
        ("", _) => plural.into(),
        (group, true) => format!("{plural}.{group}"),
        (group, false) => format!("{plural}.{}.{group}", kind.gvk.version),
    });
    let scope = match (operation.path.contains("{namespace"), kind.namespaced) {
        (true, _) => " -n default",
        (false, Some(true)) => " --all-namespaces",
        (false, _) => "",
    };
    let name = quote(request.name().trim_start_matches('-'));
    let file = quote(&format!("{}.yaml", kind.gvk.kind.to_ascii_lowercase()));
    let is_pod = kind.gvk.group.is_empty() && plural == "pods";
    let subresource = operation.subresource.as_deref();
    let part = match subresource {
        None => String::new(),
        Some(part @ ("status" | "scale" | "resize")) => format!(" --subresource={part}"),
        Some("log") if is_pod => return Some(format!("logs {name}{scope}")),
        Some("exec") if is_pod => return Some(format!("exec -it {name}{scope} -- sh")),
        Some("attach") if is_pod => return Some(format!("attach {name}{scope}")),
        Some("portforward") if is_pod => return Some(format!("port-forward {name} 8080:80{scope}")),
        Some("token") if plural == "serviceaccounts" => return Some(format!("create token {name}{scope}")),
        Some(_) => return None,
    };
    Some(match request.verb() {
        "get" => format!("get {resource} {name}{scope}{part} -o yaml"),
        "list" => format!("get {resource}{scope}"),
        "watch" if operation.path.contains("{name}") => format!("get {resource} {name}{scope} --watch"),
        "watch" => format!("get {resource}{scope} --watch"),
        "create" => format!("create -f {file}{scope}"),
        "update" if subresource == Some("scale") => format!("scale {resource} {name}{scope} --replicas=2"),
        "update" => format!("replace -f {file}{scope}{part}"),
        "patch" => {
            format!(
                "patch {resource} {name}{scope}{part} --type=merge -p {}",
                quote(&request.body.as_ref()?.to_string())
            )
        }
        "delete" => format!("delete {resource} {name}{scope}"),
        "deletecollection" => format!("delete {resource}{scope} -l {SELECTOR}"),
        _ => return None,
    })
}

fn raw(request: &Request) -> Option<String> {
    let (command, body) = match request.operation.method.as_str() {
        "GET" => ("get", ""),
        "POST" => ("create", " -f body.json"),
        "PUT" => ("replace", " -f body.json"),
        "DELETE" => ("delete", ""),
        _ => return None,
    };
    Some(format!("{command} --raw {}{body}", quote(&request.target())))
}
