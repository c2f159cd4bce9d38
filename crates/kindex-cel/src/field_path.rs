//! The paths that a CRD gives to fields: `.spec.labels['a.b/c']`.

/// The keys, or `None` when the text is no such path.
pub fn field_path(mut rest: &str) -> Option<Vec<String>> {
    let mut keys = Vec::new();
    while !rest.is_empty() {
        let key;
        (key, rest) = match rest.strip_prefix("['") {
            Some(quoted) => quoted_key(quoted)?,
            None => {
                let name = rest.strip_prefix('.').filter(|name| !name.is_empty())?;
                let (key, after) = name.split_at(name.find(['.', '[', ']']).unwrap_or(name.len()));
                (key.into(), after)
            }
        };
        keys.push(key);
    }
    Some(keys)
}

fn quoted_key(text: &str) -> Option<(String, &str)> {
    let (mut key, mut characters) = (String::new(), text.chars());
    loop {
        match characters.next()? {
            '\'' => return Some((key, characters.as_str().strip_prefix(']')?)),
            '\\' => key.push(char::from(b"\x07\x08\x0c\n\r\t\x0b'\\"["abfnrtv'\\".find(characters.next()?)?])),
            c => key.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::field_path;

    #[test]
    fn reads_dots_and_quoted_keys() {
        assert_eq!(field_path(r".a['b.\'c'].d").unwrap(), ["a", "b.'c", "d"]);
        for text in ["a", ".a[0]", ".a['b'", ".a."] {
            assert_eq!(field_path(text), None, "{text}");
        }
    }
}
