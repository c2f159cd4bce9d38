//! Static types, and when one fits another.

use std::fmt;

use kindex_graph::TypeId;

use crate::schema::{Form, Role, Schema};

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    /// Known only when the rule runs.
    Dyn,
    /// The item of an empty list, which fits anything.
    Open,
    /// `A` or `B` in a function's signature.
    Parameter(usize),
    /// `int`, `list<int>`, `URL`.
    Named(&'static str, Vec<Type>),
    Object(Object),
}

/// An object of a schema. As in the server, two places have different types even when their schemas are equal.
#[derive(Debug, Clone, PartialEq)]
pub struct Object {
    pub(crate) id: TypeId,
    pub(crate) role: Role,
    pub(crate) path: String,
}

/// What `A` and `B` stand for in one call.
pub(crate) type Bindings = [Type; 2];
pub(crate) const UNBOUND: Bindings = [Type::Open, Type::Open];

/// No real type is larger. It stops types that double at each step, and lists of themselves.
const MAX_SIZE: usize = 64;

impl Type {
    pub const BOOL: Self = Self::named("bool");
    pub const INT: Self = Self::named("int");
    pub const STRING: Self = Self::named("string");
    pub const NULL: Self = Self::named("null");

    pub const fn named(name: &'static str) -> Self {
        Self::Named(name, Vec::new())
    }

    pub(crate) fn list(item: Self) -> Self {
        Self::Named("list", vec![item])
    }

    pub(crate) fn map(key: Self, value: Self) -> Self {
        Self::Named("map", vec![key, value])
    }

    pub(crate) fn optional(value: Self) -> Self {
        Self::Named("optional", vec![value])
    }

    /// Reads `map<string,list<A>>`.
    pub fn parse(text: &'static str) -> Self {
        match text.split_once('<') {
            Some((name, parameters)) => Self::Named(name, Self::parse_all(&parameters[..parameters.len() - 1])),
            None => match text {
                "dyn" => Self::Dyn,
                "_" => Self::Open,
                "A" => Self::Parameter(0),
                "B" => Self::Parameter(1),
                _ => Self::named(text),
            },
        }
    }

    /// Reads types with commas between them.
    pub(crate) fn parse_all(text: &'static str) -> Vec<Self> {
        let mut depth = 0;
        let parts = text.split(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            c == ',' && depth == 0
        });
        parts.filter(|part| !part.is_empty()).map(Self::parse).collect()
    }

    /// `None` for a value that rules cannot see.
    pub(crate) fn of(schema: Schema, path: String) -> Option<Self> {
        Some(match schema.form() {
            _ if path.matches("[]").count() > MAX_SIZE => return None,
            Form::Hidden => return None,
            Form::IntOrString => Self::Dyn,
            Form::Bool => Self::BOOL,
            Form::Int => Self::INT,
            Form::Double => Self::named("double"),
            Form::String => Self::STRING,
            Form::Bytes => Self::named("bytes"),
            Form::Duration => Self::named("duration"),
            Form::Date | Form::Timestamp => Self::named("timestamp"),
            Form::List(items) => Self::list(Self::of(items, path + "[]")?),
            Form::Map(values) => Self::map(Self::STRING, Self::of(values, path + "[]")?),
            Form::Object => Self::Object(Object { id: schema.id, role: schema.role, path }),
        })
    }

    /// The name and parameters; an empty name for any other type.
    pub(crate) fn parts(&self) -> (&'static str, &[Self]) {
        if let Self::Named(name, parameters) = self { (name, parameters) } else { ("", &[]) }
    }

    pub(crate) fn is_loose(&self) -> bool {
        matches!(self, Self::Dyn | Self::Open)
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.size() > MAX_SIZE
    }

    fn size(&self) -> usize {
        1 + self.parts().1.iter().map(Self::size).sum::<usize>()
    }

    /// Whether a value of this type may stand where `wanted` is declared.
    pub(crate) fn fits(&self, wanted: &Self, bindings: &mut Bindings) -> bool {
        match (self, wanted) {
            (_, &Self::Parameter(index)) => {
                let fits = self.fits(&bindings[index], &mut UNBOUND.clone());
                bindings[index] = self.widest(&bindings[index]);
                fits
            }
            (Self::Dyn | Self::Open, _) | (_, Self::Dyn | Self::Open) => true,
            (Self::Named("null", _), other) | (other, Self::Named("null", _)) => !matches!(
                other.parts().0,
                "bool" | "int" | "uint" | "double" | "string" | "bytes" | "list" | "map" | "type"
            ),
            (Self::Named(name, own), Self::Named(other, theirs)) => {
                name == other && own.iter().zip(theirs).all(|(own, theirs)| own.fits(theirs, bindings))
            }
            _ => self == wanted,
        }
    }

    /// Of two types that fit, the one that says less.
    pub(crate) fn widest(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Open, known) | (known, Self::Open) => known.clone(),
            (Self::Dyn, _) | (_, Self::Dyn) => Self::Dyn,
            (Self::Named(name, own), Self::Named(other, theirs)) if name == other => {
                Self::Named(name, own.iter().zip(theirs).map(|(own, theirs)| own.widest(theirs)).collect())
            }
            _ => other.clone(),
        }
    }

    pub(crate) fn bound(&self, bindings: &Bindings) -> Self {
        match self {
            &Self::Parameter(index) if bindings[index] == Self::Open => Self::Dyn,
            &Self::Parameter(index) => bindings[index].clone(),
            Self::Named(name, parts) => Self::Named(name, parts.iter().map(|part| part.bound(bindings)).collect()),
            _ => self.clone(),
        }
    }

    /// Equal, where an empty list's item equals anything.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Open, _) | (_, Self::Open) => true,
            (Self::Named(name, own), Self::Named(other, theirs)) => {
                name == other && own.iter().zip(theirs).all(|(own, theirs)| own.is_same(theirs))
            }
            _ => self == other,
        }
    }

    /// The type that a policy's variable has for the expressions that use it.
    pub(crate) fn as_variable(&self) -> Self {
        match self.parts() {
            (name @ ("list" | "map"), parts) => Self::Named(name, parts.iter().map(Self::as_variable).collect()),
            ("bool" | "int" | "uint" | "double" | "string" | "bytes" | "duration" | "timestamp" | "null", _) => {
                self.clone()
            }
            _ => Self::Dyn,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dyn | Self::Open | Self::Parameter(_) => f.write_str("dyn"),
            Self::Object(object) => write!(f, "object {}", object.path),
            Self::Named(name, parts) if parts.is_empty() => f.write_str(name),
            Self::Named(name, parts) => {
                write!(f, "{name}({})", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
