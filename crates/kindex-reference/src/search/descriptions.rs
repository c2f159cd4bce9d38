//! Which descriptions have which words.

use kindex_graph::{DocId, Graph};
use rustc_hash::FxHashMap;

use super::query::{Query, Scores};

/// How many bytes of text one step reads.
const STEP: usize = 100_000;
/// A shorter term must be a whole word.
const MIN_PREFIX: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Descriptions {
    /// How many have been read.
    read: u32,
    /// For each word, the descriptions that have it, with the word's first position there.
    words: FxHashMap<String, Vec<(DocId, u8)>>,
}

impl Descriptions {
    pub fn advance(&mut self, graph: &Graph) -> bool {
        let mut bytes = 0;
        while graph.has_docs() && self.read < graph.doc_count() {
            if bytes > STEP {
                return true;
            }
            self.read += 1;
            let doc = DocId(self.read);
            let text = graph.doc(doc).to_ascii_lowercase();
            bytes += text.len() + 1;
            for (position, (_, word)) in words(&text).enumerate() {
                let mention = (doc, position.min(u8::MAX.into()) as u8);
                match self.words.get_mut(word) {
                    Some(known) if known.last().is_some_and(|last| last.0 == doc) => {}
                    Some(known) => known.push(mention),
                    None => drop(self.words.insert(word.into(), vec![mention])),
                }
            }
        }
        false
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// The scores of each description that has been read, by `DocId`. A word counts for more near the start.
    pub fn scores(&self, query: &Query) -> Vec<Scores> {
        let mut scores = vec![Scores::default(); self.read as usize + 1];
        for (at, term) in query.terms.iter().enumerate() {
            let mut credit = |mentions: &[(DocId, u8)], most: u8| {
                for &(doc, position) in mentions {
                    let score = &mut scores[doc.0 as usize].0[at];
                    *score = (*score).max(most - position.min(60) / 5);
                }
            };
            for (word, most) in [(&term.text, 48), (&term.variant, 46)] {
                credit(self.words.get(word).map_or(&[], Vec::as_slice), most);
            }
            if term.text.len() >= MIN_PREFIX {
                let longer = self.words.iter().filter(|(word, _)| word.starts_with(&term.text));
                longer.for_each(|(_, mentions)| credit(mentions, 42));
            }
        }
        scores
    }
}

/// The words of a text, with their offsets.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// For each word of a text, its span, and which term it is, if any.
pub(super) fn mentions(text: &str, query: &Query) -> Vec<(usize, usize, Option<usize>)> {
    let lower = text.to_ascii_lowercase();
    let term_of = |word: &str| {
        query.terms.iter().position(|term| {
            word == term.text || word == term.variant || term.text.len() >= MIN_PREFIX && word.starts_with(&term.text)
        })
    };
    words(&lower).map(|(at, word)| (at, at + word.len(), term_of(word))).collect()
}

/// The most distinct terms that stand within a few words of each other, and the word at which they begin.
pub(super) fn closest_run(mentions: &[(usize, usize, Option<usize>)], terms: usize) -> (u32, usize) {
    let mut best = (0, 0);
    for start in (0..mentions.len()).filter(|&start| mentions[start].2.is_some()) {
        let near = mentions[start..].iter().take(terms + 2).filter_map(|mention| mention.2);
        let count = near.fold(0u32, |seen, term| seen | 1 << term).count_ones();
        if count > best.0 {
            best = (count, start);
        }
    }
    best
}
