//! `int(x)`, `string(x)` and their like.

use super::operators::fit;
use super::{Library, Row, read, takes, time};
use crate::meter::{Fault, Outcome};
use crate::value::Value::{self, *};

pub(super) const CONVERSIONS: Library = Library {
    gate: None,
    rows: &[
        Row("dyn", "(A)dyn", takes!([value] => value.clone())),
        Row("type", "(A)type", takes!([value] => Type(value.type_name()))),
        Row(
            "int",
            "(int)int (uint)int (double)int (string)int (duration)int (timestamp)int",
            takes!(
                [Int(number) | Duration(number)] => Int(*number),
                [Uint(number)] => Int(fit(i64::try_from(*number).ok())?),
                [Double(number)] => Int(fit((number.abs() < i64::MAX as f64).then_some(*number as i64))?),
                [String(text)] => Int(read(text.parse().ok(), text, "a whole number")?),
                [Timestamp(time)] => Int(time.timestamp()),
            ),
        ),
        Row(
            "uint",
            "(int)uint (uint)uint (double)uint (string)uint",
            takes!(
                [Uint(number)] => Uint(*number),
                [Int(number)] => Uint(fit(u64::try_from(*number).ok())?),
                [Double(number)] => Uint(fit((0.0..u64::MAX as f64).contains(number).then_some(*number as u64))?),
                [String(text)] => {
                    Uint(read(text.parse().ok().filter(|_| !text.starts_with('+')), text, "an unsigned number")?)
                },
            ),
        ),
        Row(
            "double",
            "(int)double (uint)double (double)double (string)double",
            takes!(
                [Double(number)] => Double(*number),
                [Int(number)] => Double(*number as f64),
                [Uint(number)] => Double(*number as f64),
                [String(text)] => {
                    let in_range = |number: &f64| !number.is_infinite() || text.contains(['i', 'I']);
                    Double(read(text.parse().ok().filter(in_range), text, "a number")?)
                },
            ),
        ),
        Row(
            "bool",
            "(bool)bool (string)bool",
            takes!(
                [Bool(value)] => Bool(*value),
                [String(text)] => Bool(match &**text {
                    "1" | "t" | "T" | "true" | "TRUE" | "True" => true,
                    "0" | "f" | "F" | "false" | "FALSE" | "False" => false,
                    _ => read(None, text, "`true` or `false`")?,
                }),
            ),
        ),
        Row(
            "bytes",
            "(bytes)bytes (string)bytes",
            takes!([Bytes(bytes)] => Bytes(bytes.clone()), [String(text)] => Bytes(text.as_bytes().into())),
        ),
        Row("string", "($)string (IP)string (CIDR)string", takes!([value] => Value::text(to_text(value)?))),
    ],
};

pub(super) fn to_text(value: &Value) -> Outcome<'static, std::string::String> {
    Ok(match value {
        String(text) => text.to_string(),
        Bool(value) => value.to_string(),
        Int(number) => number.to_string(),
        Uint(number) => number.to_string(),
        Double(number) => shortest(*number),
        Bytes(bytes) => str::from_utf8(bytes).map_err(|_| Fault::Error("some bytes are not UTF-8".into()))?.into(),
        Duration(nanoseconds) => format!("{}s", *nanoseconds as f64 / 1e9),
        Timestamp(moment) => time::to_text(moment),
        Ip(address) => address.to_string(),
        Cidr(address, bits) => format!("{address}/{bits}"),
        _ => return Err(Fault::Mismatch),
    })
}

/// With an exponent below 0.0001 and from a million up.
fn shortest(number: f64) -> std::string::String {
    match number {
        _ if number.is_infinite() => if number > 0.0 { "+Inf" } else { "-Inf" }.into(),
        _ if number.is_nan() || number == 0.0 || (1e-4..1e6).contains(&number.abs()) => number.to_string(),
        _ => with_signed_exponent(&format!("{number:e}")),
    }
}

/// `1e3` becomes `1e+03`.
pub(super) fn with_signed_exponent(scientific: &str) -> std::string::String {
    let parts = scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    parts.map_or(scientific.into(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
}
