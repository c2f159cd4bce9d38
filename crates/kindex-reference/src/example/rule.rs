//! Evaluates the simple CEL that most rules are written in, so that an example can be made to pass them.
//! It is apart from the validator's CEL, which is too large for the page. Whatever it cannot decide is `None`.

use serde_json::{Value, json};

use super::pattern::Pattern;

const MAX_NESTING: usize = 48;
const MAX_STEPS: usize = 20_000;
/// Loosest first.
const OPERATORS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<=", ">=", "<", ">", "in "], &["+", "-"], &["*", "/", "%"]];

pub(super) fn holds(rule: &str, subject: &Value) -> Option<bool> {
    let mut reader =
        Reader { rest: rule, variables: vec![("self", Some(subject.clone()))], depth: 0, steps: 0, is_lost: false };
    let value = reader.expression();
    value?.as_bool().filter(|_| !reader.is_lost && reader.rest.trim().is_empty())
}

/// Parses and evaluates in one pass. An absent field is `Null`.
struct Reader<'r> {
    rest: &'r str,
    variables: Vec<(&'r str, Option<Value>)>,
    depth: usize,
    steps: usize,
    /// It met syntax that it does not know.
    is_lost: bool,
}

impl<'r> Reader<'r> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token).filter(|_| !self.is_lost);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) {
        self.is_lost |= !self.eat(token);
    }

    fn word(&mut self) -> &'r str {
        let rest = self.rest.trim_start();
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let end = rest.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.' && is_number));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.is_lost |= word.is_empty();
        word
    }

    fn expression(&mut self) -> Option<Value> {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        self.is_lost |= self.depth > MAX_NESTING || self.steps > MAX_STEPS;
        let mut value = if self.is_lost { None } else { self.binary(0) };
        if self.eat("?") {
            let then = self.expression();
            self.expect(":");
            let otherwise = self.expression();
            value = value.and_then(|condition| if condition.as_bool()? { then } else { otherwise });
        }
        self.depth -= 1;
        value
    }

    fn binary(&mut self, level: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1);
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            left = apply(operator, left, self.binary(level + 1));
        }
        left
    }

    fn unary(&mut self) -> Option<Value> {
        let mut nots = 0;
        while self.eat("!") {
            nots += 1;
        }
        let is_negative = self.eat("-");
        let mut value = self.primary();
        loop {
            if self.eat(".") {
                let name = self.word();
                value = if self.eat("(") {
                    self.method(value, name)
                } else {
                    member(value, &json!(name.trim_matches('_')))
                };
            } else if self.eat("[") {
                let key = self.expression();
                self.expect("]");
                value = key.and_then(|key| member(value, &key));
            } else if is_negative {
                return apply("-", Some(json!(0)), value);
            } else {
                return if nots % 2 == 1 { Some(json!(!value?.as_bool()?)) } else { value };
            }
        }
    }

    fn primary(&mut self) -> Option<Value> {
        if self.eat("(") {
            return self.arguments(")")?.pop();
        }
        if self.eat("[") {
            return self.arguments("]").map(Value::Array);
        }
        if let Some(opening) = ["r\"\"\"", "r'", "r\"", "'", "\""].iter().find(|opening| self.eat(opening)) {
            let text;
            (text, self.rest) = self.rest.split_once(opening.trim_start_matches('r')).unwrap_or(("", "unclosed"));
            return Some(if opening.starts_with('r') { json!(text) } else { json!(text.replace("\\\\", "\\")) });
        }
        let word = self.word();
        if self.eat("(") {
            let argument = self.arguments(")")?.pop()?;
            return if word == "has" { Some(json!(!argument.is_null())) } else { call(word, &argument, None) };
        }
        match self.variables.iter().rfind(|(name, _)| *name == word) {
            Some((_, value)) => value.clone(),
            None => serde_json::from_str(word).ok(),
        }
    }

    fn arguments(&mut self, end: &str) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        while !self.is_lost && !self.eat(end) {
            values.push(self.expression());
            self.eat(",");
        }
        values.into_iter().collect()
    }

    fn method(&mut self, subject: Option<Value>, name: &str) -> Option<Value> {
        if !matches!(name, "all" | "exists" | "exists_one" | "filter" | "map") {
            let arguments = self.arguments(")")?;
            return call(name, &subject?, arguments.first());
        }
        let variable = self.word();
        self.expect(",");
        let items = match subject {
            Some(Value::Array(items)) => Some(items),
            Some(Value::Object(map)) => Some(map.into_iter().map(|(key, _)| Value::String(key)).collect()),
            _ => None,
        };
        // The body is read once for each item, and once more with none, which gets past it when there are no items.
        let body = self.rest;
        let mut results = Vec::new();
        for item in items.iter().flatten().cloned().map(Some).chain([None]) {
            self.rest = body;
            self.variables.push((variable, item));
            results.push(self.expression());
            self.variables.pop();
        }
        results.pop();
        self.expect(")");
        let (items, results) = (items?, results.into_iter().collect::<Option<Vec<Value>>>()?);
        let kept: Vec<Value> =
            items.iter().zip(&results).filter(|pair| *pair.1 == true).map(|pair| pair.0.clone()).collect();
        Some(match name {
            "all" => json!(kept.len() == items.len()),
            "exists" => json!(!kept.is_empty()),
            "exists_one" => json!(kept.len() == 1),
            "filter" => Value::Array(kept),
            _ => Value::Array(results),
        })
    }
}

fn member(subject: Option<Value>, key: &Value) -> Option<Value> {
    match (subject?, key) {
        (Value::Object(map), Value::String(key)) => Some(map.get(key).cloned().unwrap_or_default()),
        (Value::Array(items), key) => items.get(key.as_f64()? as usize).cloned(),
        _ => None,
    }
}

fn call(function: &str, subject: &Value, argument: Option<&Value>) -> Option<Value> {
    let texts = || subject.as_str().zip(argument?.as_str());
    Some(match (function, subject) {
        ("size", Value::String(text)) => json!(text.chars().count()),
        ("size", Value::Array(items)) => json!(items.len()),
        ("size", Value::Object(map)) => json!(map.len()),
        ("startsWith", _) => json!(texts().map(|(text, start)| text.starts_with(start))?),
        ("endsWith", _) => json!(texts().map(|(text, end)| text.ends_with(end))?),
        ("contains", _) => json!(texts().map(|(text, part)| text.contains(part))?),
        ("matches", _) => json!(texts().and_then(|(text, pattern)| Some(Pattern::parse(pattern)?.matches(text)))?),
        // Only the plain case: what has another character is no address.
        ("isIP", Value::String(text)) if text.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit()) => {
            json!(false)
        }
        _ => return None,
    })
}

fn apply(operator: &str, left: Option<Value>, right: Option<Value>) -> Option<Value> {
    if let "||" | "&&" = operator {
        // One side decides, even when the other is unknown.
        let decisive = Some(json!(operator == "||"));
        return if left == decisive || right == decisive { decisive } else { left?.as_bool().and(right) };
    }
    let (left, right) = (left.filter(|left| !left.is_null())?, right.filter(|right| !right.is_null())?);
    let numbers = left.as_f64().zip(right.as_f64());
    let is_equal = numbers.map_or(left == right, |(left, right)| left == right);
    Some(match (operator, numbers) {
        ("==", _) => json!(is_equal),
        ("!=", _) => json!(!is_equal),
        ("in ", _) => {
            json!(right.as_array().map_or_else(
                || left.as_str().is_some_and(|key| right.get(key).is_some()),
                |items| items.contains(&left)
            ))
        }
        ("+", None) => json!(format!("{}{}", left.as_str()?, right.as_str()?)),
        (_, None) => return None,
        ("<", Some((left, right))) => json!(left < right),
        ("<=", Some((left, right))) => json!(left <= right),
        (">", Some((left, right))) => json!(left > right),
        (">=", Some((left, right))) => json!(left >= right),
        ("+", Some((left, right))) => json!(left + right),
        ("-", Some((left, right))) => json!(left - right),
        ("*", Some((left, right))) => json!(left * right),
        ("%", Some((left, right))) => json!(left % right),
        // Whether a division rounds depends on types that JSON does not keep.
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::holds;

    #[test]
    fn decides_simple_rules_and_no_others() {
        let shed = json!({"kind": "wood", "doors": 2, "tools": [{"name": "saw"}, {"name": "axe"}]});
        let cases = [
            ("has(self.doors) != has(self.windows)", Some(true)),
            ("self.kind in ['iron', 'tin'] || self.doors * 2 > 4", Some(false)),
            ("self.kind == 'wood' ? size(self.tools) == 2 : false", Some(true)),
            ("self.tools.all(a, self.tools.exists_one(b, a.name == b.name))", Some(true)),
            ("[has(self.a), has(self.doors)].filter(x, x).size() == 1", Some(true)),
            ("!has(self.paint) || self.paint.colour.startsWith('r')", Some(true)),
            ("self.windows > 1", None),
            ("duration(self.kind) > duration('1s')", None),
            ("self.doors ==", None),
        ];
        for (rule, expected) in cases {
            assert_eq!(holds(rule, &shed), expected, "{rule}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_ends_without_a_panic(rule in r"(self|\.all\(x,|has\(|[().\[\]'!?:,é1 -]|&&|==){0,20}") {
            holds(&rule, &json!([[1], {"a": 2}]));
        }
    }
}
