//! Semantic versions.

use std::rc::Rc;

use kindex_releases::Gate;
use kindex_syntax::{Version, is_semantic_version};

use super::{Library, Row, compared, read, takes};
use crate::value::Value::{Bool, Int, Semver, String as Text};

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
