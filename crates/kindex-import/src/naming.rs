//! Reading and making names.

use kindex_graph::GroupVersionKind;

/// The name that an API server gives a custom resource's schema: `com.example.v1.Widget`.
pub fn custom_type_name(gvk: &GroupVersionKind) -> String {
    gvk.group.rsplit('.').chain([gvk.version.as_str(), &gvk.kind]).collect::<Vec<_>>().join(".")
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
    fn finds_the_minor_version() {
        assert_eq!(["v1.34.3", "k8s-1.9", "v1_32"].map(kubernetes_minor), [Some(34), Some(9), Some(32)]);
        assert_eq!(["kubernetes-2017", "v0.1.0", "21.4", "1.2017"].map(kubernetes_minor), [None; 4]);
    }
}
