//! "Did you mean".

/// The candidate that `written` is most likely a slip for: a typo, wrong case, or another way to join words.
pub fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = fold(written);
    let allowed = match written.len() {
        0..=2 => 0,
        3..=5 => 1,
        6..=11 => 2,
        _ => 3,
    };
    let distances = candidates.into_iter().filter_map(|candidate| {
        // Most candidates are ruled out by their length, before anything is copied.
        let length = candidate.len() - candidate.bytes().filter(|&byte| is_separator(byte.into())).count();
        let folded = (length.abs_diff(written.len()) <= allowed).then(|| fold(candidate))?;
        let is_opposite = negates(&written, &folded) || negates(&folded, &written);
        (!is_opposite).then(|| (strsim::osa_distance(&written, &folded), candidate))
    });
    distances.filter(|&(distance, _)| distance <= allowed).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// Whether the two differ by at most one keystroke, besides case and separators. Two can turn `min` into `max`.
pub fn is_one_slip(written: &str, meant: &str) -> bool {
    strsim::osa_distance(&fold(written), &fold(meant)) <= 1
}

/// `unprivileged` is close to `privileged`, and means the opposite.
fn negates(name: &str, other: &str) -> bool {
    name.strip_suffix(other).is_some_and(|prefix| matches!(prefix, "un" | "in" | "no" | "non" | "not" | "dis"))
}

fn fold(name: &str) -> String {
    name.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase()).collect()
}

fn is_separator(c: char) -> bool {
    matches!(c, '-' | '_' | ' ')
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_slips_but_not_strangers() {
        let fields = ["image", "imagePullPolicy", "name", "ports"];
        assert_eq!(closest("imagePullPolcy", fields), Some("imagePullPolicy"));
        assert_eq!(closest("image_pull_policy", fields), Some("imagePullPolicy"));
        assert_eq!(closest("nmae", fields), Some("name"));
        assert_eq!(closest("replicas", fields), None);
        assert_eq!(closest("unprivileged", ["privileged"]), None);
    }
}
