//! A query as terms, and what each of them makes of every name.

use super::SearchIndex;
use super::name::{Bytes, Name, Term};

pub(super) const MAX_TERMS: usize = 8;
/// Words that people put in a question, which name nothing.
const FILLER: [&str; 18] = [
    "a", "an", "the", "of", "in", "on", "for", "to", "is", "are", "how", "what", "where", "do", "does", "i", "my",
    "and",
];
/// A term that is at least the start of some word is taken as meant, not as a typo.
const MEANT: u32 = 56;

/// One score, from 0 to 100, for each term.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Scores(pub [u8; MAX_TERMS]);

impl Scores {
    pub fn is_empty(self) -> bool {
        u64::from_ne_bytes(self.0) == 0
    }

    pub fn best(self, other: Self) -> Self {
        Self(std::array::from_fn(|term| self.0[term].max(other.0[term])))
    }

    pub fn scaled(self, percent: u32) -> Self {
        Self(self.0.map(|score| (u32::from(score) * percent / 100) as u8))
    }

    pub fn sum(self) -> u32 {
        self.0.iter().map(|&score| u32::from(score)).sum()
    }

    /// How many terms matched.
    pub fn count(self) -> usize {
        self.0.iter().filter(|&&score| score > 0).count()
    }
}

pub(super) struct Query {
    pub terms: Vec<Term>,
    /// It is written as types are: `Probe`, not `probe`.
    pub is_capitalised: bool,
}

impl Query {
    pub fn new(index: &SearchIndex, text: &str) -> Self {
        let mut words = words(text);
        let is_filler = |word: &&str| FILLER.iter().any(|filler| filler.eq_ignore_ascii_case(word));
        if !words.iter().all(is_filler) {
            // The last word may be the start of a longer one, and "on" is also half of `OnFailure`.
            let last = words.pop();
            words.retain(|word| !is_filler(word));
            words.extend(last);
        }
        let is_meant = |term: &Term| index.names.iter().any(|name| name.find(term).quality >= MEANT);
        let mut terms = Vec::new();
        for word in words.into_iter().take(MAX_TERMS) {
            let mut term = Term::new(word);
            if !is_meant(&term) {
                term.forgive_typos();
            }
            // `containerImage` is no name, nor near one, but its halves are.
            let starts: Vec<usize> = Name::new(word).word_starts().chain([word.len()]).collect();
            let is_word = index.descriptions.has_word(&term.text);
            if starts.len() > 2 && !is_word && !is_meant(&term) {
                terms.extend(starts.windows(2).map(|part| Term::new(&word[part[0]..part[1]])));
            } else {
                terms.push(term);
            }
        }
        terms.truncate(MAX_TERMS);
        Self { terms, is_capitalised: text.starts_with(|c: char| c.is_ascii_uppercase()) }
    }

    /// A name scores most when the terms together spell all of it.
    pub fn score(&self, name: &Name) -> Scores {
        let mut scores = Scores::default();
        let mut matched = 0;
        for (score, term) in scores.0.iter_mut().zip(&self.terms) {
            let found = name.find(term);
            *score = found.quality as u8;
            matched |= found.bytes;
        }
        if matched == 0 { scores } else { scores.scaled(62 + 38 * name.coverage(matched) / 100) }
    }

    /// 100 for each term that passes the test.
    pub fn score_where(&self, test: &dyn Fn(&Term) -> bool) -> Scores {
        Scores(std::array::from_fn(|at| if self.terms.get(at).is_some_and(test) { 100 } else { 0 }))
    }

    pub fn matched_bytes(&self, text: &str) -> Bytes {
        let name = Name::new(text);
        self.terms.iter().fold(0, |bytes, term| bytes | name.find(term).bytes)
    }
}

/// The runs of letters and digits. A list index, as in `containers[0]`, is not one of them.
fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != ']');
    words.filter(|word| !word.ends_with(']')).filter(|word| !word.is_empty()).collect()
}
