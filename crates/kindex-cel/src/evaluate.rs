//! Runs an expression that has passed the checker.

use cel::common::ast::LiteralValue;
use kindex_syntax::phrase::code;

use crate::expression::{Access, Call, Element, Expression, Field, Loop, LoopKind};
use crate::library;
use crate::meter::{Fault, Meter, Outcome, error};
use crate::value::{Map, Value};

pub struct Evaluator<'a> {
    pub meter: Meter,
    /// The innermost comes last.
    pub variables: Vec<(&'a str, Value<'a>)>,
}

/// `&&`, `||`, `all` and `exists`: one decisive answer outweighs any error, on either side of it.
struct Vote {
    decisive: bool,
    fault: Option<Fault>,
}

impl Vote {
    fn is_decided_by(&mut self, answer: Outcome<bool>) -> bool {
        match answer {
            Ok(answer) => return answer == self.decisive,
            // What is not known might have been decisive.
            Err(fault @ Fault::Unsupported(_)) => self.fault = Some(fault),
            Err(fault) => _ = self.fault.get_or_insert(fault),
        }
        false
    }

    fn undecided(self) -> Outcome<'static> {
        self.fault.map_or(Ok(Value::Bool(!self.decisive)), Err)
    }
}

impl<'a> Evaluator<'a> {
    pub fn run(&mut self, expression: &'a Expression) -> Outcome<'a> {
        let outcome = self.evaluate(expression);
        self.meter.charge(0).and(outcome)
    }

    fn evaluate(&mut self, expression: &'a Expression) -> Outcome<'a> {
        self.meter.charge(1)?;
        match expression {
            Expression::Literal(literal) => Ok(literal_value(literal)),
            Expression::Name(name) => self.name(name),
            Expression::Select { operand, field, access } => self.select(operand, field, *access),
            Expression::Index { operand, index, access } => self.index(operand, index, *access),
            Expression::Logic { decisive, terms } => {
                let mut vote = Vote { decisive: *decisive, fault: None };
                let decided = terms.iter().any(|term| vote.is_decided_by(self.condition(term)));
                if decided { Ok(Value::Bool(*decisive)) } else { vote.undecided() }
            }
            Expression::Conditional(parts) => {
                let branch = if self.condition(&parts[0])? { 1 } else { 2 };
                self.evaluate(&parts[branch])
            }
            Expression::Call(call) => self.call(call),
            Expression::List(items) => self.list(items),
            Expression::Map(entries) => self.map(entries),
            Expression::Loop(repeated) => {
                let outside = self.variables.len();
                let outcome = self.repeat(repeated);
                self.variables.truncate(outside);
                outcome
            }
        }
    }

    fn condition(&mut self, expression: &'a Expression) -> Outcome<'a, bool> {
        if let Value::Bool(answer) = self.evaluate(expression)? { Ok(answer) } else { Err(Fault::Mismatch) }
    }

    fn name(&self, name: &str) -> Outcome<'a> {
        match self.variables.iter().rev().find(|(variable, _)| *variable == name) {
            Some((_, Value::String(std::borrow::Cow::Owned(text)))) => {
                self.meter.charge(text.len() / 100).map(|()| Value::text(text.clone()))
            }
            Some((_, value)) => Ok(value.clone()),
            None => library::type_named(name).map(Value::Type).ok_or(Fault::Mismatch),
        }
    }

    fn select(&mut self, operand: &'a Expression, field: &'a Field, access: Access) -> Outcome<'a> {
        let owner = self.evaluate(operand)?;
        step(owner, access, |owner| {
            let found = match owner {
                &Value::Map(Map::Object(node, schema)) => Value::field(node, schema, &field.property),
                Value::Map(map) => self.meter.look_up(map, &Value::text(&field.written)),
                _ => None,
            };
            Ok(found.ok_or(Missing::Key(Value::text(&field.written))))
        })
    }

    fn index(&mut self, operand: &'a Expression, index: &'a Expression, access: Access) -> Outcome<'a> {
        let owner = self.evaluate(operand)?;
        let key = if let Value::Optional(None) = owner { Value::Null } else { self.evaluate(index)? };
        step(owner, access, |owner| match (owner, key) {
            (Value::Map(map), key) => Ok(self.meter.look_up(map, &key).ok_or(Missing::Key(key))),
            (Value::List(list), key) => {
                let position = match key {
                    Value::Int(position) => position,
                    Value::Uint(position) => position as i64,
                    _ => return Err(Fault::Mismatch),
                };
                Ok(usize::try_from(position).ok().and_then(|index| list.get(index)).ok_or(Missing::Item(position)))
            }
            (_, key) => Ok(Err(Missing::Key(key))),
        })
    }

    fn call(&mut self, call: &'a Call) -> Outcome<'a> {
        match (call.name.as_str(), call.arguments.as_slice()) {
            (name @ ("or" | "orValue"), [first, second]) => match self.evaluate(first)? {
                Value::Optional(None) => self.evaluate(second),
                Value::Optional(Some(value)) if name == "orValue" => Ok(value.as_ref().clone()),
                present @ Value::Optional(_) => Ok(present),
                _ => Err(Fault::Mismatch),
            },
            (_, [only]) => self.evaluate(only).and_then(|only| self.apply(call, &[only])),
            (_, [first, second]) => {
                let arguments = [self.evaluate(first)?, self.evaluate(second)?];
                self.apply(call, &arguments)
            }
            (_, all) => {
                let arguments = all.iter().map(|argument| self.evaluate(argument)).collect::<Outcome<Vec<_>>>()?;
                self.apply(call, &arguments)
            }
        }
    }

    fn apply(&self, call: &Call, arguments: &[Value<'a>]) -> Outcome<'a> {
        self.meter.charge(arguments.iter().map(Value::weight).sum())?;
        let context = call.context(&self.meter);
        let mut outcomes = call.functions.iter().map(|function| (function.run)(&context, arguments));
        outcomes.find(|outcome| !matches!(outcome, Err(Fault::Mismatch))).unwrap_or(Err(Fault::Mismatch))
    }

    fn element(&mut self, element: &'a Element) -> Outcome<'a, Option<Value<'a>>> {
        match self.evaluate(&element.value)? {
            Value::Optional(value) if element.optional => Ok(value.as_deref().cloned()),
            _ if element.optional => Err(Fault::Mismatch),
            value => Ok(Some(value)),
        }
    }

    fn list(&mut self, items: &'a [Element]) -> Outcome<'a> {
        items.iter().filter_map(|item| self.element(item).transpose()).collect::<Outcome<Vec<_>>>().map(Value::list)
    }

    fn map(&mut self, written: &'a [(Expression, Element)]) -> Outcome<'a> {
        let mut entries = Vec::new();
        for (key, value) in written {
            let key = self.evaluate(key)?;
            entries.retain(|(earlier, _)| crate::compare::order(earlier, &key) != Ok(std::cmp::Ordering::Equal));
            self.meter.charge(entries.len() / 64)?;
            entries.extend(self.element(value)?.map(|value| (key, value)));
        }
        Ok(Value::Map(Map::Made(entries.into())))
    }

    fn repeat(&mut self, repeated: &'a Loop) -> Outcome<'a> {
        let Loop { kind, range, variables, filter, body } = repeated;
        let range = self.evaluate(range)?;
        let length = match (kind, &range) {
            (LoopKind::Bind | LoopKind::OptionalMap | LoopKind::OptionalFlatMap, _) => {
                return self.bind(repeated, range);
            }
            (_, Value::List(list)) => list.len(),
            (_, Value::Map(map)) => map.len(),
            _ => return Err(Fault::Mismatch),
        };
        let outside = self.variables.len();
        let mut vote = Vote { decisive: *kind == LoopKind::Exists, fault: None };
        let (mut matches, mut items, mut entries) = (0, Vec::new(), Vec::new());
        for index in 0..length {
            self.meter.charge(1)?;
            let (first, second) = match &range {
                Value::List(list) if variables.len() == 1 => list.get(index).zip(Some(Value::Null)),
                Value::List(list) => Some(Value::Int(index as i64)).zip(list.get(index)),
                Value::Map(map) => map.entry(index),
                _ => None,
            }
            .ok_or(Fault::Mismatch)?;
            self.variables.truncate(outside);
            self.variables.extend(variables.iter().map(String::as_str).zip([first, second]));
            if filter.as_ref().map_or(Ok(false), |filter| self.condition(filter).map(|kept| !kept))? {
                continue;
            }
            match kind {
                LoopKind::All | LoopKind::Exists => {
                    if vote.is_decided_by(self.condition(body)) {
                        return Ok(Value::Bool(vote.decisive));
                    }
                }
                LoopKind::ExistsOne => matches += usize::from(self.condition(body)?),
                LoopKind::Map => entries.push((self.variables[outside].1.clone(), self.evaluate(body)?)),
                LoopKind::MapEntries => self.add_entries(body, &mut entries)?,
                _ => items.push(self.evaluate(body)?),
            }
        }
        match kind {
            LoopKind::All | LoopKind::Exists => vote.undecided(),
            LoopKind::ExistsOne => Ok(Value::Bool(matches == 1)),
            LoopKind::Map | LoopKind::MapEntries => Ok(Value::Map(Map::Made(entries.into()))),
            _ => Ok(Value::list(items)),
        }
    }

    fn add_entries(&mut self, body: &'a Expression, entries: &mut Vec<(Value<'a>, Value<'a>)>) -> Outcome<'a, ()> {
        let Value::Map(map) = self.evaluate(body)? else { return Err(Fault::Mismatch) };
        for (key, value) in map.iter() {
            self.meter.charge(1)?;
            if entries.iter().any(|(earlier, _)| self.meter.equal(earlier, &key)) {
                return error("`transformMapEntry` gives one key twice");
            }
            entries.push((key, value));
        }
        Ok(())
    }

    /// The macros that name one value.
    fn bind(&mut self, repeated: &'a Loop, range: Value<'a>) -> Outcome<'a> {
        let value = match range {
            _ if repeated.kind == LoopKind::Bind => range,
            Value::Optional(Some(value)) => value.as_ref().clone(),
            Value::Optional(None) => return Ok(range),
            _ => return Err(Fault::Mismatch),
        };
        self.variables.push((&repeated.variables[0], value));
        let result = self.evaluate(&repeated.body)?;
        Ok(if repeated.kind == LoopKind::OptionalMap { Value::optional(Some(result)) } else { result })
    }
}

enum Missing<'a> {
    Key(Value<'a>),
    Item(i64),
}

/// One selection or index. After an optional one, those that follow are optional too.
fn step<'a>(
    owner: Value<'a>,
    access: Access,
    find: impl FnOnce(&Value<'a>) -> Outcome<'a, Result<Value<'a>, Missing<'a>>>,
) -> Outcome<'a> {
    let (found, chained) = match &owner {
        Value::Optional(None) => (Err(Missing::Item(0)), true),
        Value::Optional(Some(inner)) => (find(inner)?, true),
        _ => (find(&owner)?, false),
    };
    match (found, access) {
        (found, Access::Presence) => Ok(Value::Bool(found.is_ok())),
        (found, _) if chained || access == Access::Optional => Ok(Value::optional(found.ok())),
        (Ok(value), _) => Ok(value),
        (Err(Missing::Key(Value::String(key))), _) => error(format!("{} is not set", code(&key))),
        (Err(Missing::Key(_)), _) => error("a map lacks a key that it reads"),
        (Err(Missing::Item(position)), _) => error(format!("a list has no item {position}")),
    }
}

fn literal_value(literal: &LiteralValue) -> Value<'_> {
    match literal {
        LiteralValue::Boolean(value) => Value::Bool(*value.inner()),
        LiteralValue::Bytes(value) => Value::Bytes(value.inner().into()),
        LiteralValue::Double(value) => Value::Double(*value.inner()),
        LiteralValue::Int(value) => Value::Int(*value.inner()),
        LiteralValue::Null => Value::Null,
        LiteralValue::String(value) => Value::text(value.inner()),
        LiteralValue::UInt(value) => Value::Uint(*value.inner()),
    }
}
