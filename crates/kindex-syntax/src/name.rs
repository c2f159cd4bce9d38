//! The forms that Kubernetes gives to names.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    /// `web-1`
    DnsLabel,
    /// A DNS label that starts with a letter.
    LetterDnsLabel,
    /// `web.example.com`
    DnsSubdomain,
    /// `app.kubernetes.io/name`, as label keys are.
    Qualified,
    LabelValue,
    /// Anything that can be one segment of a URL path.
    PathSegment,
    /// `http-metrics`, as a container's port is named.
    Port,
    /// A key of a ConfigMap or a Secret.
    DataKey,
}

impl Name {
    pub fn accepts(self, text: &str) -> bool {
        self.problem(text).is_none()
    }

    /// What is wrong, as a clause that follows the name: "must be at most 63 characters, not 70".
    pub fn problem(self, text: &str) -> Option<String> {
        if self == Self::Qualified
            && let Some((prefix, name)) = text.split_once('/')
        {
            let prefix = Self::DnsSubdomain.problem(prefix).map(|problem| format!("has a prefix that {problem}"));
            return prefix.or_else(|| Self::Qualified.unprefixed_problem(name));
        }
        self.unprefixed_problem(text)
    }

    /// As `problem`, for the start of a name. The server puts one letter in place of a final dash and of the
    /// character before it.
    pub fn prefix_problem(self, text: &str) -> Option<String> {
        match text.strip_suffix('-').filter(|stem| !stem.is_empty()) {
            Some(stem) => self.problem(&[&stem[..stem.floor_char_boundary(stem.len() - 1)], "a"].concat()),
            None => self.problem(text),
        }
    }

    fn unprefixed_problem(self, text: &str) -> Option<String> {
        let lower = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let label = |part: &str| bounded(part, lower, b"-");
        let word = || bounded(text, |byte| byte.is_ascii_alphanumeric(), b"-_.");
        const WORD: &str =
            "may hold only letters, digits, `-`, `_` and `.`, and must start and end with a letter or digit";
        let (limit, fits, form) = match self {
            Self::DnsLabel => (
                63,
                label(text),
                "may hold only lower-case letters, digits and `-`, and must start and end with a letter or digit",
            ),
            Self::LetterDnsLabel => (
                63,
                label(text) && !text.starts_with(|c: char| c.is_ascii_digit()),
                "may hold only lower-case letters, digits and `-`, must start with a letter and must not end with `-`",
            ),
            Self::DnsSubdomain => (
                253,
                text.split('.').all(label),
                "may hold only lower-case letters, digits, `-` and `.`, with a letter or digit at each end and beside each dot",
            ),
            Self::Qualified => (63, word(), WORD),
            Self::LabelValue => (63, text.is_empty() || word(), WORD),
            Self::PathSegment => (
                usize::MAX,
                !matches!(text, "." | "..") && !text.contains(['/', '%']),
                "must not hold `/` or `%`, nor be `.` or `..`",
            ),
            Self::Port => (
                15,
                label(text) && !text.contains("--") && text.contains(|c: char| c.is_ascii_lowercase()),
                "may hold only lower-case letters, digits and single inner `-`, and needs at least one letter",
            ),
            Self::DataKey => (
                253,
                !matches!(text, "" | ".")
                    && !text.starts_with("..")
                    && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)),
                "may hold only letters, digits, `-`, `_` and `.`, and must not be `.` or start with `..`",
            ),
        };
        if !fits {
            return Some(if text.is_empty() { "must not be empty" } else { form }.into());
        }
        (text.len() > limit).then(|| format!("must be at most {limit} characters, not {}", text.len()))
    }
}

fn bounded(text: &str, end: impl Fn(u8) -> bool, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(|&byte| end(byte))
        && bytes.last().is_some_and(|&byte| end(byte))
        && bytes.iter().all(|&byte| end(byte) || inner.contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn each_form_has_its_own_edges() {
        for (form, good, bad) in [
            (Name::DnsLabel, "1-web", "web.1"),
            (Name::LetterDnsLabel, "web-1", "1-web"),
            (Name::DnsSubdomain, "a.b-c", "a.-b"),
            (Name::Qualified, "example.com/A_b", "Example.com/a"),
            (Name::Qualified, "a/b", "a/b/c"),
            (Name::LabelValue, "", "-a"),
            (Name::PathSegment, "system:A b", "a/b"),
            (Name::Port, "h2", "8080"),
            (Name::DataKey, ".env", "..data"),
        ] {
            assert!(form.accepts(good), "{good}");
            assert!(!form.accepts(bad), "{bad}");
        }
        assert_eq!(
            ["web-", "web_-", "-", "Web-"].map(|text| Name::DnsLabel.prefix_problem(text).is_none()),
            [true, true, false, false]
        );
    }
}
