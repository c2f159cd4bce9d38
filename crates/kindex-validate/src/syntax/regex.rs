//! Patterns as the API server reads them: RE2, where `\d`, `\s`, `\w` and `\b` know only ASCII.

use regex::Regex;
use regex_syntax::ast::{self, Ast, Flag};
use regex_syntax::hir::translate::Translator;

/// `None` when RE2 would not take the pattern.
pub(crate) fn regex(pattern: &str) -> Option<Regex> {
    Regex::new(&translate(pattern)?).ok()
}

/// Whether RE2 would take the pattern. It is much quicker than compiling, and has no limit on size.
pub(crate) fn is_regex(pattern: &str) -> bool {
    let Some(pattern) = translate(pattern) else { return false };
    let Ok(tree) = ast::parse::Parser::new().parse(&pattern) else { return false };
    ast::visit(&tree, OnlyRe2).is_ok() && Translator::new().translate(&pattern, &tree).is_ok()
}

/// Refuses what only the `regex` crate takes: a repeated repetition such as `a++`, and some flags.
struct OnlyRe2;

impl ast::Visitor for OnlyRe2 {
    type Output = ();
    type Err = ();

    fn finish(self) -> Result<(), ()> {
        Ok(())
    }

    fn visit_pre(&mut self, tree: &Ast) -> Result<(), ()> {
        let foreign = |flags: &ast::Flags| {
            [Flag::IgnoreWhitespace, Flag::CRLF].into_iter().any(|flag| flags.flag_state(flag).is_some())
        };
        let refused = match tree {
            Ast::Repetition(repetition) => matches!(*repetition.ast, Ast::Repetition(_)),
            Ast::Flags(set) => foreign(&set.flags),
            Ast::Group(group) => group.flags().is_some_and(foreign),
            _ => false,
        };
        if refused { Err(()) } else { Ok(()) }
    }
}

fn translate(pattern: &str) -> Option<String> {
    let mut out = String::with_capacity(pattern.len());
    let mut rest = pattern;
    // Where the open character class's members start in `out`.
    let mut class: Option<usize> = None;
    while let Some(c) = take_char(&mut rest) {
        match (c, class) {
            ('\\', _) => escape(&mut rest, class.is_some(), &mut out)?,
            ('[', None) => {
                out.push('[');
                if let Some(after) = rest.strip_prefix('^') {
                    out.push('^');
                    rest = after;
                }
                class = Some(out.len());
            }
            ('[', Some(_)) if rest.starts_with(':') && rest.contains(":]") => {
                let (name, after) = rest.split_once(":]")?;
                out.extend(["[", name, ":]"]);
                rest = after;
            }
            (']', Some(start)) if out.len() > start => {
                out.push(']');
                class = None;
            }
            (_, Some(_)) => {
                literal(c, &mut out);
                range(&mut rest, &mut out)?;
            }
            ('{', None) => match repetition(rest) {
                Some((most, length)) if most <= 1000 => {
                    out.extend(["{", &rest[..length]]);
                    rest = &rest[length..];
                }
                Some(_) => return None,
                None => literal(c, &mut out),
            },
            _ => out.push(c),
        }
    }
    Some(out)
}

fn take_char(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}

fn literal(c: char, out: &mut String) {
    out.push_str(&::regex::escape(c.encode_utf8(&mut [0; 4])));
}

/// After a single member of a class, a dash makes a range unless it is last. Any other dash is itself.
fn range(rest: &mut &str, out: &mut String) -> Option<()> {
    if let Some(after) = rest.strip_prefix('-').filter(|after| !after.starts_with(']')) {
        *rest = after;
        out.push('-');
        match take_char(rest)? {
            '\\' => escape(rest, false, out)?,
            end => literal(end, out),
        }
    }
    Some(())
}

fn escape(rest: &mut &str, in_class: bool, out: &mut String) -> Option<()> {
    let c = take_char(rest)?;
    match c {
        'd' | 'D' | 'w' | 'W' | 's' | 'S' => {
            let members = match c.to_ascii_lowercase() {
                'd' => "0-9",
                'w' => "0-9A-Za-z_",
                _ => r"\t\n\f\r ",
            };
            out.extend(["[", if c.is_ascii_uppercase() { "^" } else { "" }, members, "]"]);
            return Some(());
        }
        'b' => out.push_str(r"(?-u:\b)"),
        'B' => out.push_str(r"(?-u:\B)"),
        'Q' => {
            let (text, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
            out.push_str(&::regex::escape(text));
            *rest = after;
        }
        'p' | 'P' | 'x' => {
            let length = if rest.starts_with('{') { rest.find('}')? + 1 } else { 1 + usize::from(c == 'x') };
            let (name, after) = rest.split_at_checked(length)?;
            let negated = name.strip_prefix("{^");
            let letter = if negated.is_some() { if c == 'p' { 'P' } else { 'p' } } else { c };
            out.push_str(&format!("\\{letter}{}", negated.map_or(name.into(), |name| format!("{{{name}"))));
            *rest = after;
            if c != 'x' {
                return Some(());
            }
        }
        '0'..='7' => {
            let more = rest.bytes().take(2).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
            // A single digit would be a back-reference.
            let code =
                u32::from_str_radix(&format!("{c}{}", &rest[..more]), 8).ok().filter(|_| more > 0 || c == '0')?;
            out.push_str(&format!("\\x{{{code:x}}}"));
            *rest = &rest[more..];
        }
        'a' | 'f' | 'n' | 'r' | 't' | 'v' | 'A' | 'z' => out.extend(['\\', c]),
        _ if c.is_ascii() && !c.is_ascii_alphanumeric() => literal(c, out),
        _ => return None,
    }
    if in_class { range(rest, out) } else { Some(()) }
}

/// The largest count in `3}`, `3,}` or `3,5}`, and the length of that text.
fn repetition(rest: &str) -> Option<(u32, usize)> {
    let (counts, _) = rest.split_once('}')?;
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
    Some((number(least)?.max(if most.is_empty() { 0 } else { number(most)? }), counts.len() + 1))
}

#[cfg(test)]
mod tests {
    use super::regex;

    #[test]
    fn reads_as_re2() {
        for (pattern, matching, other) in [
            (r"^\d+$", "12", "١٢"),
            (r"^a$", "a", "a\n"),
            (r"^[\w-.]+$", "a-.", "é"),
            (r"^[a-z-_[&&~~]+$", "a-_[&~", "A"),
            (r"^[+--]$", ",", "."),
            (r"^[]a]$", "]", "b"),
            (r"^{{.*}}$", "{{x}}", "x"),
            (r"^\<\Qa.b\E\>{2}$", "<a.b>>", "<axb>>"),
            (r"^[[:alpha:]\x41-\x43]\p{^L}\101$", "a1A", "aaA"),
        ] {
            let regex = regex(pattern).expect(pattern);
            assert!(regex.is_match(matching) && !regex.is_match(other), "{pattern}");
        }
    }

    #[test]
    fn refuses_what_re2_lacks() {
        for pattern in ["(?=a)", r"(a)\1", r"\u0041", "a{1001}", "[a"] {
            assert!(regex(pattern).is_none(), "{pattern}");
        }
        for pattern in ["a++", "a{2}{3}", "(?x)a"] {
            assert!(!super::is_regex(pattern), "{pattern}");
        }
        assert!(super::is_regex(r"(?i)(a+)+?\b"));
    }
}
