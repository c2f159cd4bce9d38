//! Strings. Positions count characters.

use super::{Context, Library, Row, interpolation, takes};
use crate::meter::{Fault, Outcome, error};
use crate::value::List as Items;
use crate::value::Value::{self, Bool, Int, List, String as Text};

pub(super) const STRINGS: Library = Library {
    gate: None,
    rows: &[
        Row("contains", "string.(string)bool", takes!([Text(text), Text(part)] => Bool(text.contains(&**part)))),
        Row("startsWith", "string.(string)bool", takes!([Text(text), Text(part)] => Bool(text.starts_with(&**part)))),
        Row("endsWith", "string.(string)bool", takes!([Text(text), Text(part)] => Bool(text.ends_with(&**part)))),
        Row("lowerAscii", "string.()string", takes!([Text(text)] => Value::text(text.to_ascii_lowercase()))),
        Row("upperAscii", "string.()string", takes!([Text(text)] => Value::text(text.to_ascii_uppercase()))),
        Row("trim", "string.()string", takes!([Text(text)] => Value::text(text.trim().to_owned()))),
        Row("strings.quote", "(string)string", takes!([Text(text)] => Value::text(quoted(text)))),
        Row(
            "charAt",
            "string.(int)string",
            takes!([Text(text), Int(at)] => Value::text(text[offset(text, *at)?..].chars().take(1).collect::<String>())),
        ),
        Row(
            "substring",
            "string.(int)string string.(int,int)string",
            takes!(
                [Text(text), Int(start)] => Value::text(text[offset(text, *start)?..].to_owned()),
                [Text(_), Int(start), Int(end)] if start > end => error("a `substring` ends before it starts")?,
                [Text(text), Int(start), Int(end)] => {
                    Value::text(text[offset(text, *start)?..offset(text, *end)?].to_owned())
                },
            ),
        ),
        Row(
            "indexOf",
            "string.(string)int string.(string,int)int",
            takes!(
                [Text(text), Text(part)] => position(text, text.find(&**part)),
                [Text(text), Text(part), Int(from)] => search(text, part, *from, |start| {
                    text[start..].find(&**part).map(|found| start + found)
                })?,
            ),
        ),
        Row(
            "lastIndexOf",
            "string.(string)int string.(string,int)int",
            takes!(
                [Text(text), Text(part)] => position(text, text.rfind(&**part)),
                [Text(text), Text(part), Int(from)] => search(text, part, *from, |start| {
                    text[..text.floor_char_boundary(start + part.len())].rfind(&**part)
                })?,
            ),
        ),
        Row(
            "replace",
            "string.(string,string)string string.(string,string,int)string",
            takes!(context; [Text(text), Text(old), Text(new), limit @ ..] => {
                let count = text.matches(&**old).take(at_most(limit)?).count();
                context.meter.charge(count.saturating_mul(new.len()) / 10)?;
                Value::text(text.replacen(&**old, new, count))
            }),
        ),
        Row(
            "split",
            "string.(string)list<string> string.(string,int)list<string>",
            takes!(context; [Text(text), Text(separator), limit @ ..] => split(context, text, separator, at_most(limit)?)?),
        ),
        Row(
            "join",
            "list<string>.()string list<string>.(string)string",
            takes!(context;
                [List(list)] => join(context, list, "")?,
                [List(list), Text(separator)] => join(context, list, separator)?,
            ),
        ),
        Row(
            "format",
            "string.(list<dyn>)string",
            takes!(context; [Text(template), List(list)] => Value::text(interpolation::fill(context.meter, template, list)?)),
        ),
    ],
};

/// An optional last argument, which sets no limit when negative.
pub(super) fn at_most(limit: &[Value]) -> Outcome<'static, usize> {
    match limit {
        [] => Ok(usize::MAX),
        [Int(limit)] => Ok(usize::try_from(*limit).unwrap_or(usize::MAX)),
        _ => Err(Fault::Mismatch),
    }
}

/// The byte at which a character starts; the end counts too.
fn offset(text: &str, position: i64) -> Outcome<'static, usize> {
    let mut starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    let found = usize::try_from(position).ok().and_then(|position| starts.nth(position));
    found.map_or_else(|| error(format!("a string has no position {position}")), Ok)
}

fn position(text: &str, offset: Option<usize>) -> Value<'static> {
    Int(offset.map_or(-1, |offset| text[..offset].chars().count() as i64))
}

fn search(text: &str, part: &str, from: i64, find: impl Fn(usize) -> Option<usize>) -> Outcome<'static> {
    Ok(match offset(text, from) {
        _ if part.is_empty() => Int(from),
        Ok(start) if start < text.len() => position(text, find(start)),
        Err(fault) if from < 0 => return Err(fault),
        _ => Int(-1),
    })
}

fn split(context: &Context, text: &str, separator: &str, limit: usize) -> Outcome<'static> {
    let mut parts: Vec<&str> = text.splitn(limit, separator).collect();
    if separator.is_empty() {
        let characters = text.char_indices().take(limit).enumerate();
        let part = |(count, (start, c)): (usize, (usize, char))| {
            &text[start..if count + 1 == limit { text.len() } else { start + c.len_utf8() }]
        };
        parts = characters.map(part).collect();
    }
    context.meter.charge(parts.len() / 4)?;
    Ok(Value::list(parts.into_iter().map(|part| Value::text(part.to_owned()))))
}

fn join(context: &Context, list: &Items, separator: &str) -> Outcome<'static> {
    let mut joined = String::new();
    for (index, item) in list.iter().enumerate() {
        let Text(text) = item else { return Err(Fault::Mismatch) };
        context.meter.charge(1 + (text.len() + separator.len()) / 10)?;
        joined.extend([if index == 0 { "" } else { separator }, &text]);
    }
    Ok(Value::text(joined))
}

pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(c) {
            Some(index) => quoted.extend(['\\', char::from(b"abfnrtv\\\""[index])]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}
