//! TypeScript's type expressions, as far as generators use them. Each becomes a JSON Schema object.

use serde_json::{Map, Value, json};

use super::comment;
use crate::input::Fault;

/// Types may nest this deep. Each level is up to four in the JSON.
const MAX_DEPTH: usize = 48;

pub struct Parser<'t, 'f> {
    text: &'t str,
    at: usize,
    depth: usize,
    /// The latest `/** … */`, until a member takes it.
    comment: &'t str,
    faults: &'f mut Vec<Fault>,
}

type Parsed = Result<Value, &'static str>;

const UNSUPPORTED: &str = "This TypeScript is not understood, so the value may be anything.";

impl<'t, 'f> Parser<'t, 'f> {
    pub fn new(text: &'t str, at: usize, faults: &'f mut Vec<Fault>) -> Self {
        Self { text, at, depth: 0, comment: "", faults }
    }

    /// From an interface's opening brace.
    pub fn interface(mut self) -> Value {
        self.take("{");
        self.members()
    }

    /// A type that ends where a member does. One that cannot be read is reported, and admits anything.
    pub fn whole_type(&mut self) -> Value {
        let (start, depth) = (self.at, self.depth);
        let parsed = self.union().and_then(|schema| if self.at_member_end() { Ok(schema) } else { Err(UNSUPPORTED) });
        parsed.unwrap_or_else(|message| {
            self.faults.push(Fault { offset: self.at, message });
            (self.at, self.depth) = (start, depth);
            self.skip_member();
            json!({})
        })
    }

    fn at_member_end(&mut self) -> bool {
        let rest = self.rest();
        let before = &self.text[..self.at];
        rest.is_empty() || rest.starts_with([';', ',', '}']) || before[before.trim_end().len()..].contains('\n')
    }

    fn skip_member(&mut self) {
        let mut open = 0;
        while let Some(next) = self.rest().chars().next() {
            match next {
                ';' | '}' if open == 0 => return,
                '"' | '\'' if self.string().is_some() => continue,
                '{' => open += 1,
                '}' => open -= 1,
                _ => {}
            }
            self.at += next.len_utf8();
        }
    }

    fn union(&mut self) -> Parsed {
        self.descend()?;
        let mut branches = self.separated("|", |parser| {
            let mut parts = parser.separated("&", Self::array)?;
            Ok(if parts.len() == 1 { parts.remove(0) } else { json!({ "allOf": parts }) })
        })?;
        self.depth -= 1;
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        let nullable = branches.iter().any(|branch| branch["type"] == "null");
        branches.retain(|branch| branch["type"] != "null");
        let all = |key| branches.iter().map(|branch| branch.get(key).cloned()).collect::<Option<Vec<_>>>();
        let only_types = branches.iter().all(|branch| branch.as_object().is_some_and(|keywords| keywords.len() == 1));
        let mut schema = match (all("const"), all("type"), &branches[..]) {
            (_, _, []) => json!({ "type": "null" }),
            (Some(mut values), Some(mut types), _) => {
                values.extend(nullable.then_some(Value::Null));
                types.dedup();
                json!({ "type": types, "enum": values })
            }
            (_, _, [only]) => only.clone(),
            (_, Some(types), _) if only_types => json!({ "type": types }),
            _ => json!({ "anyOf": branches }),
        };
        if nullable {
            schema["nullable"] = true.into();
        }
        Ok(schema)
    }

    fn descend(&mut self) -> Result<(), &'static str> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err("This type is nested more deeply than the limit allows.") } else { Ok(()) }
    }

    fn separated(&mut self, separator: &str, item: fn(&mut Self) -> Parsed) -> Result<Vec<Value>, &'static str> {
        self.take(separator);
        let mut items = vec![item(self)?];
        while self.take(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn array(&mut self) -> Parsed {
        let mut schema = self.primary()?;
        if !self.rest().starts_with("[]") {
            return Ok(schema);
        }
        // Brackets wrap what has been read already, so its depth counts again.
        let depth = self.depth;
        self.depth += nesting(&schema);
        while self.take("[]") {
            self.descend()?;
            schema = list_of(schema);
        }
        self.depth = depth;
        Ok(schema)
    }

    fn primary(&mut self) -> Parsed {
        if self.take("{") {
            return Ok(self.members());
        }
        if self.take("(") {
            return self.union().and_then(|schema| self.expect(")").map(|()| schema));
        }
        if self.take("[") {
            let items = self.separated(",", Self::union)?;
            self.expect("]")?;
            return Ok(
                json!({ "type": "array", "minItems": items.len(), "maxItems": items.len(), "prefixItems": items }),
            );
        }
        if let Some(text) = self.string() {
            return Ok(json!({ "type": "string", "const": text }));
        }
        Ok(match self.word() {
            name @ ("string" | "number" | "boolean" | "null" | "object") => json!({ "type": name }),
            "unknown" | "any" | "never" | "undefined" => json!({}),
            value @ ("true" | "false") => json!({ "type": "boolean", "const": value == "true" }),
            "readonly" => return self.descend().and_then(|()| self.array()).inspect(|_| self.depth -= 1),
            "definitions" | "components" => {
                let mut name = None;
                while !self.rest().starts_with("[]") && self.take("[") {
                    name = self.string();
                    self.expect("]")?;
                }
                let token = name.ok_or(UNSUPPORTED)?.replace('~', "~0").replace('/', "~1").replace('%', "%25");
                json!({ "$ref": format!("#/definitions/{token}") })
            }
            generic if self.take("<") => {
                let mut arguments = self.separated(",", Self::union)?;
                self.expect(">")?;
                match (generic, arguments.len()) {
                    ("Array" | "ReadonlyArray", 1) => list_of(arguments.remove(0)),
                    ("Record", 2) => map_of(json!({ "type": "object" }), arguments.remove(1)),
                    // Generators wrap the branches of `anyOf` in `Partial`, and those of a discriminator in `Omit`.
                    ("Partial" | "Readonly" | "Omit" | "WithRequired", _) => arguments.remove(0),
                    _ => return Err(UNSUPPORTED),
                }
            }
            number => {
                json!({ "type": "number", "const": number.parse::<serde_json::Number>().map_err(|_| UNSUPPORTED)? })
            }
        })
    }

    /// An object type, after its opening brace.
    fn members(&mut self) -> Value {
        let mut schema = json!({ "type": "object" });
        let (mut properties, mut required) = (Map::new(), Vec::new());
        self.comment = "";
        while !self.take("}") {
            if self.rest().is_empty() {
                self.faults.push(Fault { offset: self.at, message: "The text ends before this type does." });
                break;
            }
            let comment = std::mem::take(&mut self.comment);
            let read_only = self.take("readonly ");
            let is_index = self.take("[")
                && !self.word().is_empty()
                && self.take(":")
                && !self.word().is_empty()
                && self.take("]");
            let name = if is_index { String::new() } else { self.string().unwrap_or_else(|| self.word().into()) };
            let optional = self.take("?");
            if !self.take(":") {
                self.faults.push(Fault { offset: self.at, message: "This member is not understood, and is left out." });
                self.skip_member();
            } else if is_index {
                schema = map_of(schema, self.whole_type());
            } else {
                let mut member = self.whole_type();
                comment::apply(comment, &mut member);
                if read_only {
                    member["readOnly"] = true.into();
                }
                required.extend((!optional).then(|| name.clone()));
                properties.insert(name, member);
            }
            _ = self.take(";") || self.take(",");
        }
        if !properties.is_empty() {
            (schema["properties"], schema["required"]) = (properties.into(), required.into());
        }
        schema
    }

    /// The text from the next token on.
    fn rest(&mut self) -> &'t str {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            let end = match rest.get(..2) {
                Some("/*") => "*/",
                Some("//") => "\n",
                _ => return rest,
            };
            let (comment, after) = rest[2..].split_once(end).unwrap_or((&rest[2..], ""));
            self.comment = comment.strip_prefix('*').unwrap_or(self.comment);
            self.at = self.text.len() - after.len();
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn expect(&mut self, token: &str) -> Result<(), &'static str> {
        if self.take(token) { Ok(()) } else { Err(UNSUPPORTED) }
    }

    /// A documentation page writes names such as `x-kubernetes-list-type` without their quotes.
    fn word(&mut self) -> &'t str {
        let rest = self.rest();
        let word = rest.split(|c: char| !c.is_alphanumeric() && !"_$-.".contains(c)).next().unwrap_or_default();
        self.at += word.len();
        word
    }

    fn string(&mut self) -> Option<String> {
        let rest = self.rest();
        let (text, length) = if let Some(single) = rest.strip_prefix('\'') {
            let end = single.find('\'')?;
            (single[..end].into(), end + 2)
        } else {
            let mut strings = serde_json::Deserializer::from_str(rest.starts_with('"').then_some(rest)?).into_iter();
            (strings.next()?.ok()?, strings.byte_offset())
        };
        self.at += length;
        Some(text)
    }
}

fn list_of(items: Value) -> Value {
    let mut list = json!({ "type": "array" });
    list["items"] = items;
    list
}

fn map_of(mut schema: Value, values: Value) -> Value {
    schema["additionalProperties"] = if values == json!({}) { true.into() } else { values };
    schema
}

/// How many levels of schemas a schema has, roughly.
fn nesting(schema: &Value) -> usize {
    match schema {
        Value::Array(items) => items.iter().map(nesting).max().unwrap_or(0),
        Value::Object(entries) => {
            entries.values().map(nesting).max().unwrap_or(0) + usize::from(entries.contains_key("type"))
        }
        _ => 0,
    }
}
