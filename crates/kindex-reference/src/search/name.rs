//! How well one word of a query matches one name.

/// Only so many bytes of a name are searched, so that a set of them is one integer.
const MAX_BYTES: usize = 128;
const MAX_TYPO_WORD: usize = 40;

/// Bytes of a name, one bit each.
pub(super) type Bytes = u128;

/// A name, ready for matching.
#[derive(Debug, Clone, Default)]
pub(super) struct Name {
    lower: Box<[u8]>,
    /// The bytes that begin a word.
    starts: Bytes,
    /// Every letter and digit.
    letters: Bytes,
    alphabet: u32,
}

/// A word of the query, in lower case.
#[derive(Debug, Clone, Default)]
pub(super) struct Term {
    pub text: String,
    /// The other number: `policy` for `policies`, and the reverse.
    pub variant: String,
    /// How many slips are forgiven.
    pub typos: usize,
    alphabet: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Match {
    /// 100 for whole words; 0 for no match.
    pub quality: u32,
    pub bytes: Bytes,
}

impl Term {
    pub fn new(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let plural_of = |ending, singular| Some(format!("{}{singular}", text.strip_suffix(ending)?));
        let variant = plural_of("ies", "y")
            .or_else(|| plural_of("sses", "ss"))
            .or_else(|| plural_of("ss", "sses"))
            .or_else(|| plural_of("s", "").filter(|stem| stem.len() > 2))
            .or_else(|| plural_of("y", "ies").filter(|plural| !plural.ends_with("eies")))
            .unwrap_or_else(|| format!("{text}s"));
        Self { alphabet: alphabet(text.as_bytes()), text, variant, typos: 0 }
    }

    pub fn forgive_typos(&mut self) {
        self.typos = match self.text.len() {
            3..=6 => 1,
            7..=MAX_TYPO_WORD => 2,
            _ => 0,
        };
    }
}

impl Name {
    pub fn new(text: &str) -> Self {
        let bytes = &text.as_bytes()[..text.floor_char_boundary(MAX_BYTES)];
        let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let (mut starts, mut letters) = (0, 0);
        for (at, &byte) in bytes.iter().enumerate().filter(|&(_, &byte)| is_letter(byte)) {
            let before = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
            // `podIPs` has two words, and `HTTPGet` has two.
            let after = &bytes[at + 1..];
            let is_plural = after.first() == Some(&b's') && !after.get(1).is_some_and(u8::is_ascii_lowercase);
            let ends_acronym = after.first().is_some_and(u8::is_ascii_lowercase) && !is_plural;
            let is_hump = byte.is_ascii_uppercase() && (!before.is_ascii_uppercase() || ends_acronym);
            starts |= Bytes::from(!is_letter(before) || is_hump) << at;
            letters |= 1 << at;
        }
        Self { lower: bytes.to_ascii_lowercase().into(), starts, letters, alphabet: alphabet(bytes) }
    }

    /// Where each word begins.
    pub fn word_starts(&self) -> impl Iterator<Item = usize> {
        let mut left = self.starts;
        std::iter::from_fn(move || {
            let at = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(at)
        })
    }

    /// The share of the name's letters that are among `bytes`, in percent.
    pub fn coverage(&self, bytes: Bytes) -> u32 {
        100 * (bytes & self.letters).count_ones() / self.letters.count_ones().max(1)
    }

    /// Whether the term is the first letters of the name's words: `hpa`.
    pub fn has_initials(&self, term: &Term) -> bool {
        term.text.len() > 1 && self.word_starts().map(|at| self.lower[at]).eq(term.text.bytes())
    }

    #[inline]
    pub fn find(&self, term: &Term) -> Match {
        // The variant may lack "ies"; any more letters missing, and nothing can match.
        const ENDINGS: u32 = alphabet(b"iesy");
        let missing = term.alphabet & !self.alphabet & !ENDINGS;
        if missing.count_ones() as usize > term.typos { Match::default() } else { self.find_closely(term) }
    }

    fn find_closely(&self, term: &Term) -> Match {
        let (text, variant) = (term.text.as_bytes(), term.variant.as_bytes());
        let mut best = Match::default();
        let mut offer = |quality: u32, at: usize, length: usize| {
            if quality > best.quality {
                best = Match { quality, bytes: Bytes::MAX >> (MAX_BYTES - length) << at };
            }
        };
        let Some(&first) = text.first() else { return best };
        for at in self.word_starts() {
            let rest = &self.lower[at..];
            if rest[0] == first {
                if rest.starts_with(text) {
                    let left = self.rest_of_word(at + text.len());
                    let typed = (28 * text.len() / (text.len() + left)) as u32;
                    offer(if left == 0 { 100 } else { 56 + typed + 6 * u32::from(at == 0) }, at, text.len());
                }
                if rest.starts_with(variant) && self.rest_of_word(at + variant.len()) == 0 {
                    offer(92, at, variant.len());
                }
            }
            if term.typos > 0
                && (rest[0] == first || text.len() > 3 && rest.iter().take(2).any(|&byte| byte == text[1]))
                && let Some((quality, length)) = self.near(term, at)
            {
                offer(quality, at, length);
            }
        }
        if best.quality == 0
            && text.len() > 3
            && let Some(at) = self.lower.windows(text.len()).position(|part| part[0] == first && part == text)
        {
            return Match { quality: 45, bytes: Bytes::MAX >> (MAX_BYTES - text.len()) << at };
        }
        best
    }

    /// How many bytes from `at` belong to a word that began earlier.
    fn rest_of_word(&self, at: usize) -> usize {
        (self.letters & !self.starts).checked_shr(at as u32).unwrap_or(0).trailing_ones() as usize
    }

    /// The term as a misspelling of the text from `at`: its quality, and the length that it stands for.
    /// This is edit distance with swaps, to every prefix at once, which no library call gives.
    fn near(&self, term: &Term, at: usize) -> Option<(u32, usize)> {
        let text = term.text.as_bytes();
        let mut rows = [[0u8; MAX_TYPO_WORD + 1]; 3];
        rows[1].iter_mut().zip(0..).for_each(|(cell, distance)| *cell = distance);
        let mut best = None;
        let rest = &self.lower[at..];
        for (row, &byte) in rest.iter().enumerate().take(text.len() + term.typos) {
            let [older, last, next] = &mut rows;
            next[0] = row as u8 + 1;
            for (column, &typed) in text.iter().enumerate() {
                let swapped = row > 0 && column > 0 && typed == rest[row - 1] && text[column - 1] == byte;
                let replaced = if swapped { older[column - 1] + 1 } else { last[column] + u8::from(typed != byte) };
                next[column + 1] = replaced.min(last[column + 1] + 1).min(next[column] + 1);
            }
            if next[..=text.len()].iter().all(|&distance| usize::from(distance) > term.typos) {
                break;
            }
            let (slips, is_whole) = (u32::from(next[text.len()]), self.rest_of_word(at + row + 1) == 0);
            if slips as usize <= term.typos && (is_whole || text.len() > 4) {
                best = best.max(Some((if is_whole { 90 } else { 70 } - 14 * slips, row + 1)));
            }
            rows.rotate_left(1);
        }
        best
    }
}

/// The letters that occur, one bit each.
const fn alphabet(mut bytes: &[u8]) -> u32 {
    let mut set = 0;
    while let [byte, rest @ ..] = bytes {
        set |= 1 << if byte.is_ascii_alphabetic() { byte.to_ascii_lowercase() - b'a' } else { 26 + *byte % 6 };
        bytes = rest;
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quality(term: &str, name: &str) -> u32 {
        let mut term = Term::new(term);
        term.forgive_typos();
        Name::new(name).find(&term).quality
    }

    #[test]
    fn words_part_at_humps_and_punctuation() {
        let starts = |name| Name::new(name).word_starts().collect::<Vec<_>>();
        assert_eq!(starts("imagePullPolicy"), [0, 5, 9]);
        assert_eq!(starts("HTTPGetAction"), [0, 4, 7]);
        assert_eq!(starts("podIPs"), [0, 3]);
        assert_eq!(starts("x-list_type"), [0, 2, 7]);
    }

    #[test]
    fn closer_matches_score_higher() {
        let terms = ["policy", "policies", "polic", "polciy", "olicy", "replicas"];
        let qualities = terms.map(|term| quality(term, "imagePullPolicy"));
        assert!(qualities.is_sorted_by(|one, next| one >= next), "{qualities:?}");
        assert_eq!((qualities[0], qualities[5]), (100, 0));
        assert_eq!(quality("pullpolicy", "imagePullPolicy"), 100);
    }
}
