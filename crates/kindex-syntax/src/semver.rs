//! Semantic versions.

/// The fields are in order of precedence. Build data does not count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub numbers: [u64; 3],
    is_release: bool,
    prerelease: Vec<Identifier>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

pub fn is_semantic_version(text: &str) -> bool {
    Version::parse(text).is_some()
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let number = |part: &str| part.parse::<u64>().ok().filter(|number| number.to_string() == part);
        let identifier = |part: &str| match part.bytes().all(|byte| byte.is_ascii_digit()) {
            true => number(part).map(Identifier::Number),
            false => word(part).then(|| Identifier::Word(part.into())),
        };
        let (text, build) = text.split_once('+').unwrap_or((text, "0"));
        let (core, prerelease) = text.split_once('-').map_or((text, None), |(core, rest)| (core, Some(rest)));
        let numbers = core.split('.').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let prerelease: Vec<_> =
            prerelease.iter().flat_map(|text| text.split('.')).map(identifier).collect::<Option<_>>()?;
        build.split('.').all(word).then_some(Self { numbers, is_release: prerelease.is_empty(), prerelease })
    }

    /// Also takes `v1.2` and `01.02.03`.
    pub fn normalized(text: &str) -> Option<Self> {
        let trimmed = |part: &str| match part.trim_start_matches('0') {
            _ if part.len() < 2 => part.to_owned(),
            rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_owned(),
            rest => format!("0{rest}"),
        };
        let mut parts: Vec<_> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(trimmed).collect();
        if parts.len() < 3 && text.contains(['+', '-']) {
            return None;
        }
        parts.resize(3, "0".into());
        Self::parse(&parts.join("."))
    }
}
