//! Semantic versions.

use std::rc::Rc;

use kindex_releases::Gate;

use super::{Library, Row, compared, read, takes};
use crate::value::Value::{Bool, Int, Semver, String as Text};

/// The fields are in order of precedence. Build data does not count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u64; 3],
    is_release: bool,
    prerelease: Vec<Identifier>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

pub(super) const SEMVER: Library = Library {
    gate: Some(Gate::CelSemver),
    rows: &[
        Row(
            "isSemver",
            "(string)bool (string,bool)bool",
            takes!(
                [Text(text), Bool(true)] => Bool(Version::normalized(text).is_some()),
                [Text(text), ..] => Bool(is_semantic_version(text)),
            ),
        ),
        Row(
            "semver",
            "(string)Semver (string,bool)Semver",
            takes!(
                [Text(text), Bool(true)] => Semver(Rc::new(read(Version::normalized(text), text, "a version")?)),
                [Text(text), ..] => Semver(Rc::new(read(Version::parse(text), text, "a semantic version")?)),
            ),
        ),
        Row("major", "Semver.()int", takes!([Semver(version)] => Int(version.numbers[0] as i64))),
        Row("minor", "Semver.()int", takes!([Semver(version)] => Int(version.numbers[1] as i64))),
        Row("patch", "Semver.()int", takes!([Semver(version)] => Int(version.numbers[2] as i64))),
        Row(
            "isGreaterThan isLessThan",
            "Semver.(Semver)bool",
            takes!(context; [Semver(a), Semver(b)] => compared(context, a.cmp(b))),
        ),
        Row("compareTo", "Semver.(Semver)int", takes!(context; [Semver(a), Semver(b)] => compared(context, a.cmp(b)))),
    ],
};

pub fn is_semantic_version(text: &str) -> bool {
    Version::parse(text).is_some()
}

impl Version {
    fn parse(text: &str) -> Option<Self> {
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
    fn normalized(text: &str) -> Option<Self> {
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
