//! Quantities.

use std::rc::Rc;

use kindex_syntax as syntax;

use super::{Library, Row, compared, read, takes};
use crate::meter::{Fault, Outcome, error};
use crate::value::Amount;
use crate::value::Value::{self, Bool, Double, Int, Quantity, String as Text};

pub(super) const QUANTITIES: Library = Library {
    gate: None,
    rows: &[
        Row("isQuantity", "(string)bool", takes!([Text(text)] => Bool(Amount::parse(text).is_some()))),
        Row(
            "quantity",
            "(string)Quantity",
            takes!([Text(text)] => Quantity(Rc::new(read(Amount::parse(text), text, "a quantity")?))),
        ),
        Row("sign", "(Quantity)int", takes!([Quantity(amount)] => Int(amount.value.0.signum() as i64))),
        Row("isInteger", "Quantity.()bool", takes!([Quantity(amount)] => Bool(amount.integer().is_some()))),
        Row(
            "asInteger",
            "Quantity.()int",
            takes!([Quantity(amount)] => amount.integer().map_or_else(|| error("a quantity is not an integer"), |n| Ok(Int(n)))?),
        ),
        Row(
            "asApproximateFloat",
            "Quantity.()double",
            takes!([Quantity(amount)] => Double(amount.value.0 as f64 / 1e9)),
        ),
        Row(
            "isGreaterThan isLessThan",
            "Quantity.(Quantity)bool",
            takes!(context; [Quantity(a), Quantity(b)] => compared(context, a.value.cmp(&b.value))),
        ),
        Row(
            "compareTo",
            "Quantity.(Quantity)int",
            takes!(context; [Quantity(a), Quantity(b)] => compared(context, a.value.cmp(&b.value))),
        ),
        Row(
            "add sub",
            "Quantity.(Quantity)Quantity Quantity.(int)Quantity",
            takes!(context; [Quantity(a), b] => a.plus(b, if context.name == "add" { 1 } else { -1 })?),
        ),
    ],
};

impl Amount {
    fn parse(text: &str) -> Option<Self> {
        let value = syntax::Quantity::parse(text)?;
        let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits = whole.trim_start_matches(['+', '-', '0']).len().max(1) + fraction.len();
        let unit = syntax::Quantity::parse(&format!("1{suffix}"))?.0;
        let is_integer = match suffix.ends_with('i') {
            true => fraction.is_empty() && digits + (unit / syntax::Quantity::ONE.0).ilog2() as usize * 3 / 10 < 15,
            false => digits <= 18 && unit.ilog10() as usize >= 9 + fraction.len(),
        };
        Some(Self { value, is_integer })
    }

    fn integer(&self) -> Option<i64> {
        i64::try_from(self.value.0 / syntax::Quantity::ONE.0).ok().filter(|_| self.is_integer)
    }

    fn plus(&self, other: &Value, sign: i128) -> Outcome<'static> {
        let other = match other {
            Quantity(other) => **other,
            &Int(count) => {
                Self { value: syntax::Quantity(i128::from(count) * syntax::Quantity::ONE.0), is_integer: true }
            }
            _ => return Err(Fault::Mismatch),
        };
        let value = syntax::Quantity(self.value.0.saturating_add(other.value.0.saturating_mul(sign)));
        let is_integer = [self, &other].iter().all(|part| part.is_integer || part.value == syntax::Quantity::ZERO);
        Ok(Quantity(Rc::new(Self { value, is_integer })))
    }
}
