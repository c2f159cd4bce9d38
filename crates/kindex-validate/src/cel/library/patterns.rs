//! Regular expressions.

use std::borrow::Cow;

use regex::Regex;

use super::strings::at_most;
use super::{Context, Library, Row, read, takes};
use crate::cel::meter::{Fault, Outcome};
use crate::cel::value::Value::{self, Bool, String as Text};
use crate::syntax;

pub(super) const PATTERNS: Library = Library {
    since: 0,
    rows: &[
        Row(
            "matches",
            "string.(string)bool (string,string)bool",
            takes!(context; [Text(text), Text(pattern)] => Bool(compiled(context, pattern, text)?.is_match(text))),
        ),
        Row(
            "find",
            "string.(string)string",
            takes!(context; [Text(text), Text(pattern)] => {
                Value::text(compiled(context, pattern, text)?.find(text).map_or("", |found| found.as_str()).to_owned())
            }),
        ),
        Row(
            "findAll",
            "string.(string)list<string> string.(string,int)list<string>",
            takes!(context; [Text(text), Text(pattern), limit @ ..] => {
                let regex = compiled(context, pattern, text)?;
                let found = regex.find_iter(text).take(at_most(limit)?);
                Value::list(found.map(|found| Value::text(found.as_str().to_owned())))
            }),
        ),
    ],
};

/// What compiling a pattern costs, when the rule works it out as it runs.
const COMPILING_COST: usize = 1000;

/// A literal pattern is compiled once, when it is first needed.
fn compiled<'c>(context: &Context<'c>, pattern: &str, text: &str) -> Outcome<'static, Cow<'c, Regex>> {
    context.meter.charge((text.len() / 10).saturating_mul(pattern.len() / 4))?;
    let regex = if context.call.arguments[1].text().is_some() {
        context.call.pattern.get_or_init(|| syntax::regex(pattern)).as_ref().map(Cow::Borrowed)
    } else {
        context.meter.charge(COMPILING_COST)?;
        syntax::regex(pattern).map(Cow::Owned)
    };
    if regex.is_none() && syntax::is_regex(pattern) {
        return Err(Fault::Unsupported("a regular expression in it is too large"));
    }
    read(regex, pattern, "a regular expression")
}
