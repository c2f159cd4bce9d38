//! What a file's name says.

/// A spec's name: its file name without extensions, in lower case, and fit for a route.
///
/// ```
/// assert_eq!(kindex_import::spec_name("specs/Kubernetes-1.36.swagger.json.gz"), "kubernetes-1.36");
/// ```
pub fn spec_name(path: &str) -> String {
    let fit = |c: char| c.is_alphanumeric() || "._".contains(c);
    let words: Vec<_> = stem(path).split("%20").flat_map(|part| part.split(|c| !fit(c))).collect();
    let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    if name.trim_matches('.').is_empty() { "spec".into() } else { name }
}

/// A URL without its query and fragment. A path is left as it is.
pub fn without_query(path: &str) -> &str {
    if path.contains("://") { path.split(['?', '#']).next().unwrap_or(path) } else { path }
}

pub fn file_name(path: &str) -> &str {
    without_query(path).rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()
}

/// The file name without extensions. The `36` of `1.36` is not one.
pub fn stem(path: &str) -> &str {
    let is_extension =
        |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic()) && part.chars().all(char::is_alphanumeric);
    let mut name = file_name(path);
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(rest, last)| !rest.is_empty() && is_extension(last)) {
        name = rest;
    }
    name
}

/// The 34 of `v1.34.3`, `kubernetes-1.34` or `v1_34`.
pub fn kubernetes_minor(text: &str) -> Option<u32> {
    text.match_indices('1').find_map(|(at, _)| {
        let starts_number = !text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.');
        let rest = text[at + 1..].strip_prefix(['.', '_']).filter(|_| starts_number)?;
        rest.split(|c: char| !c.is_ascii_digit()).next().filter(|minor| minor.len() <= 2)?.parse().ok()
    })
}

/// `CertManagerIo` for `cert-manager.io`.
pub fn pascal_case(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::chars);
    words.flat_map(|mut letters| letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_drop_extensions_but_not_versions() {
        for (path, name) in [
            ("openshift-installer.fabric8.txt", "openshift-installer"),
            ("C:\\charts\\values.schema.json", "values"),
            ("https://example.com/a/My%20API.yaml?ref=a/b.c", "my-api"),
            ("cert-manager.io_issuers.yaml", "cert-manager.io_issuers"),
            ("crds (1)+.yml", "crds-1"),
            ("charts/crds/", "crds"),
            ("..", "spec"),
        ] {
            assert_eq!(spec_name(path), name);
        }
    }

    #[test]
    fn finds_the_minor_version() {
        assert_eq!(["v1.34.3", "k8s-1.9", "v1_32"].map(kubernetes_minor), [Some(34), Some(9), Some(32)]);
        assert_eq!(["kubernetes-2017", "v0.1.0", "21.4", "1.2017"].map(kubernetes_minor), [None; 4]);
    }
}
