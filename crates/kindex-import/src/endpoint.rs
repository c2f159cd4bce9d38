//! What a Kubernetes-style path says: `/apis/apps/v1/namespaces/{namespace}/deployments/{name}/scale`.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Resource<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub plural: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Endpoint<'a> {
    pub resource: Resource<'a>,
    pub namespaced: bool,
    /// It is about one object, not the collection.
    pub named: bool,
    pub subresource: Option<&'a str>,
    pub watch: bool,
}

impl<'a> Endpoint<'a> {
    pub fn of(path: &'a str) -> Option<Self> {
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let (group, version, rest) = match segments[..] {
            ["api", version, ref rest @ ..] => ("", version, rest),
            ["apis", group, version, ref rest @ ..] => (group, version, rest),
            _ => return None,
        };
        let (prefix, rest) = match rest {
            [prefix @ ("watch" | "proxy"), rest @ ..] => (*prefix, rest),
            _ => ("", rest),
        };
        let (namespaced, rest) = match rest {
            ["namespaces", name, rest @ ..] if name.starts_with("{namespace") && !rest.is_empty() => (true, rest),
            _ => (false, rest),
        };
        Some(Self {
            resource: Resource { group, version, plural: rest.first()? },
            namespaced,
            named: rest.len() > 1,
            subresource: if prefix == "proxy" { Some(prefix) } else { rest.get(2).copied() },
            watch: prefix == "watch",
        })
    }

    /// The verb that RBAC asks for.
    pub fn verb(&self, method: &str) -> Option<&'static str> {
        Some(match method {
            "GET" if self.watch => "watch",
            "GET" | "HEAD" if self.named => "get",
            "GET" | "HEAD" => "list",
            "POST" => "create",
            "PUT" => "update",
            "PATCH" => "patch",
            "DELETE" if self.named => "delete",
            "DELETE" => "deletecollection",
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_paths() {
        for (path, expected) in [
            ("/api/v1/namespaces/{name}/status", ("namespaces", false, Some("status"), "get")),
            ("/api/v1/namespaces/{namespace}/pods", ("pods", true, None, "list")),
            ("/apis/apps/v1/watch/namespaces/{namespace}/deployments/{name}", ("deployments", true, None, "watch")),
            ("/api/v1/proxy/nodes/{name}/{path}", ("nodes", false, Some("proxy"), "get")),
        ] {
            let found = Endpoint::of(path).unwrap();
            assert_eq!(
                (found.resource.plural, found.namespaced, found.subresource, found.verb("GET").unwrap()),
                expected
            );
        }
        assert_eq!(["/apis/apps/v1/", "/version"].map(Endpoint::of), [None; 2]);
    }
}
