//! Enough of regular expressions to write a string that matches one.
//! It is apart from the validator's engine, which cannot write one and would double the page's size.

use std::iter::Peekable;
use std::str::Chars;

const MAX_NESTING: usize = 32;
const MAX_SAMPLE: usize = 1000;
/// What a class offers first, if it may.
const PREFERRED: &str = "a1A-._/ ";

#[derive(Debug)]
pub(super) enum Pattern {
    /// Inclusive ranges, and whether they are what may not occur.
    Class(Vec<(char, char)>, bool),
    Start,
    End,
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>, usize, usize),
}

struct Parser<'p> {
    rest: Peekable<Chars<'p>>,
    ignores_case: bool,
}

impl Pattern {
    /// `None` for what this does not cover, such as lookahead.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser { rest: text.chars().peekable(), ignores_case: false };
        parser.choice(0).filter(|_| parser.rest.next().is_none())
    }

    /// Whether it matches anywhere in the text.
    pub fn matches(&self, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        self.advance(&text, &vec![true; text.len() + 1], &mut 200_000).contains(&true)
    }

    /// A string that probably matches. Each repetition is taken `repeats` times where it may be; `.*` becomes `filler`.
    pub fn sample(&self, filler: &str, repeats: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, filler, repeats);
        text
    }

    /// Every position at which a match can end, given those at which it can start.
    fn advance(&self, text: &[char], from: &[bool], fuel: &mut usize) -> Vec<bool> {
        let mut ends = vec![false; from.len()];
        *fuel = fuel.saturating_sub(from.len());
        if *fuel == 0 {
            return ends;
        }
        let add = |ends: &mut [bool], more: &[bool]| ends.iter_mut().zip(more).for_each(|(end, more)| *end |= more);
        match self {
            Self::Class(..) => (0..text.len()).for_each(|at| ends[at + 1] = from[at] && self.admits(text[at])),
            Self::Start => ends[0] = from[0],
            Self::End => ends[text.len()] = from[text.len()],
            Self::Sequence(parts) => ends = parts.iter().fold(from.to_vec(), |at, part| part.advance(text, &at, fuel)),
            Self::Choice(choices) => choices.iter().for_each(|one| add(&mut ends, &one.advance(text, from, fuel))),
            Self::Repeat(inner, least, most) => {
                let mut at = from.to_vec();
                for count in 0..=*most {
                    if count >= *least {
                        at.iter_mut().zip(&ends).for_each(|(at, known)| *at &= !known);
                        add(&mut ends, &at);
                    }
                    if !at.contains(&true) {
                        break;
                    }
                    at = inner.advance(text, &at, fuel);
                }
            }
        }
        ends
    }

    fn admits(&self, c: char) -> bool {
        matches!(self, Self::Class(ranges, negated) if ranges.iter().any(|&(low, high)| low <= c && c <= high) != *negated)
    }

    fn write(&self, text: &mut String, filler: &str, repeats: usize) {
        match self {
            Self::Class(ranges, _) => {
                let mut offers = PREFERRED.chars().chain(ranges.iter().map(|range| range.0)).chain('!'..='~');
                text.extend(offers.find(|&c| self.admits(c)));
            }
            Self::Start | Self::End => {}
            Self::Sequence(parts) => parts.iter().for_each(|part| part.write(text, filler, repeats)),
            Self::Choice(choices) => {
                let before = text.len();
                // An alternative that is empty, such as `^$`, shows nothing.
                for choice in choices {
                    if text.len() == before {
                        choice.write(text, filler, repeats);
                    }
                }
            }
            Self::Repeat(inner, _, usize::MAX) if !filler.is_empty() && filler.chars().all(|c| inner.admits(c)) => {
                text.push_str(filler);
            }
            Self::Repeat(inner, least, most) => {
                let wanted = if matches!(**inner, Self::Class(..)) { repeats } else { repeats.min(1) };
                for _ in 0..wanted.max(*least).min(*most) {
                    let before = text.len();
                    inner.write(text, filler, repeats);
                    if text.len() == before || text.len() > MAX_SAMPLE {
                        break;
                    }
                }
            }
        }
    }
}

impl Parser<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn until(&mut self, end: char) -> String {
        self.rest.by_ref().take_while(|&c| c != end).collect()
    }

    fn choice(&mut self, depth: usize) -> Option<Pattern> {
        let mut choices = Vec::new();
        loop {
            let mut parts = Vec::new();
            while let Some(first) = self.rest.next_if(|&c| c != '|' && c != ')') {
                let atom = self.atom(first, depth)?;
                parts.push(self.repeated(atom)?);
            }
            choices.push(Pattern::Sequence(parts));
            if !self.eat('|') {
                return Some(Pattern::Choice(choices));
            }
        }
    }

    fn atom(&mut self, first: char, depth: usize) -> Option<Pattern> {
        Some(match first {
            '^' => Pattern::Start,
            '$' => Pattern::End,
            '.' => Pattern::Class(vec![('\n', '\n')], true),
            '[' => self.class()?,
            '(' if depth < MAX_NESTING => self.group(depth)?,
            '(' => return None,
            '\\' => match self.rest.next()? {
                'A' => Pattern::Start,
                'z' => Pattern::End,
                letter => Pattern::Class(self.escape(letter)?, matches!(letter, 'D' | 'W' | 'S' | 'P')),
            },
            literal => self.finish_class(vec![(literal, literal)], false),
        })
    }

    fn group(&mut self, depth: usize) -> Option<Pattern> {
        if self.eat('?') {
            while let Some(flag) = self.rest.next_if(|flag| "imsUP".contains(*flag)) {
                self.ignores_case |= flag == 'i';
            }
            match self.rest.next()? {
                ')' => return Some(Pattern::Sequence(Vec::new())),
                ':' => {}
                '<' if self.rest.peek()?.is_alphabetic() => drop(self.until('>')),
                _ => return None,
            }
        }
        self.choice(depth + 1).filter(|_| self.eat(')'))
    }

    fn class(&mut self) -> Option<Pattern> {
        let negated = self.eat('^');
        let mut ranges: Vec<(char, char)> = Vec::new();
        while ranges.is_empty() || !self.eat(']') {
            let is_range = !ranges.is_empty() && self.eat('-');
            if is_range && self.rest.peek() == Some(&']') {
                ranges.push(('-', '-'));
                continue;
            }
            let next = match self.rest.next()? {
                '\\' => self.rest.next().filter(|c| !"DWSP".contains(*c)).and_then(|letter| self.escape(letter))?,
                '[' if self.eat(':') => named_class(self.until(']').trim_end_matches(':'))?,
                literal => vec![(literal, literal)],
            };
            match (is_range, ranges.last_mut(), next.as_slice()) {
                (true, Some(last), [(high, only)]) if last.0 == last.1 && high == only => last.1 = *high,
                _ => ranges.extend(next.into_iter().chain(is_range.then_some(('-', '-')))),
            }
        }
        Some(self.finish_class(ranges, negated))
    }

    fn finish_class(&self, mut ranges: Vec<(char, char)>, negated: bool) -> Pattern {
        let letters = ranges.iter().filter(|range| self.ignores_case && range.0.is_ascii_alphabetic());
        let flip = |c: char| if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        ranges.extend(letters.map(|&(low, high)| (flip(low), flip(high))).collect::<Vec<_>>());
        Pattern::Class(ranges, negated)
    }

    fn escape(&mut self, letter: char) -> Option<Vec<(char, char)>> {
        let only = |c| Some(vec![(c, c)]);
        match letter.to_ascii_lowercase() {
            'd' => named_class("digit"),
            'w' => named_class("word"),
            's' => named_class("space"),
            'p' if self.eat('{') => named_class(&self.until('}')),
            'n' => only('\n'),
            'r' => only('\r'),
            't' => only('\t'),
            'x' => only(u8::from_str_radix(&self.rest.by_ref().take(2).collect::<String>(), 16).ok()?.into()),
            _ if letter.is_ascii_alphanumeric() => None,
            _ => only(letter),
        }
    }

    fn repeated(&mut self, atom: Pattern) -> Option<Pattern> {
        let (least, most) = match self.rest.next_if(|c| "*+?{".contains(*c)) {
            None => return Some(atom),
            Some('*') => (0, usize::MAX),
            Some('+') => (1, usize::MAX),
            Some('?') => (0, 1),
            Some(_) => {
                let counts = self.until('}');
                let (least, most) = counts.split_once(',').unwrap_or((&counts, &counts));
                (least.parse().ok()?, if most.is_empty() { usize::MAX } else { most.parse().ok()? })
            }
        };
        self.eat('?');
        Some(Pattern::Repeat(Box::new(atom), least, most))
    }
}

/// The ASCII part of a POSIX or Unicode class.
fn named_class(name: &str) -> Option<Vec<(char, char)>> {
    let ends = match name {
        "digit" | "N" | "Nd" => "09",
        "lower" | "Ll" => "az",
        "upper" | "Lu" => "AZ",
        "alpha" | "L" => "azAZ",
        "alnum" => "azAZ09",
        "word" => "azAZ09__",
        "xdigit" => "afAF09",
        "space" | "Z" => "  \t\r",
        "ascii" | "print" => " ~",
        _ => return None,
    };
    Some(ends.as_bytes().chunks(2).map(|pair| (pair[0].into(), pair[1].into())).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Pattern;

    #[test]
    fn matches_as_a_regex_engine_does() {
        let cases = [
            (r"^[a-z]([-a-z0-9]*[a-z0-9])?$", "web-1", "web-"),
            (r"^(\d+(ms|s))+$", "1s20ms", "1h"),
            (r"(?i)^(on|off)$", "OFF", "o"),
            (r"^[^/\s]{2,3}$", "abc", "a c"),
            (r"b+", "abba", "aa"),
            (r"^[[:alpha:]_-]+\.$", "a-_.", "a1."),
        ];
        for (pattern, good, bad) in cases {
            let parsed = Pattern::parse(pattern).unwrap();
            assert!(parsed.matches(good) && !parsed.matches(bad), "{pattern}");
            assert!(parsed.matches(&parsed.sample("", 1)), "{pattern}");
        }
        assert!(Pattern::parse("^(?!x)").is_none());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_pattern_ends_without_a_panic(text in r"[ab()\[\]{}|*+?^$\\,9é-]{0,16}") {
            if let Some(pattern) = Pattern::parse(&text) {
                pattern.matches(&pattern.sample("", 2));
            }
        }
    }
}
