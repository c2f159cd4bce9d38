//! Writes strings for a pattern. Anchors are passed over, so the caller checks whether they match.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::regex::translate;

const MAX_SAMPLE: usize = 1000;
/// What a class gives if it may. After these come the pattern's own characters, in the order written.
const PREFERRED: &str = "a1A-._/ ";
/// What `.*` and its like become in the first sample.
const FILLER: &str = "example.com";

/// The likeliest first, and then with more or fewer repetitions, to come near `min_length`.
pub fn regex_samples(pattern: &str, min_length: usize) -> Vec<String> {
    // A JSON Schema's pattern need not be RE2.
    let Ok(tree) = regex_syntax::parse(translate(pattern).as_deref().unwrap_or(pattern)) else { return Vec::new() };
    let mut offers = String::new();
    for c in PREFERRED.chars().chain(pattern.chars().filter(char::is_ascii_graphic)).chain('!'..='~') {
        offers.extend((!offers.contains(c)).then_some(c));
    }
    let counts = (min_length.max(1)..=min_length + 8).chain((0..min_length.min(64)).rev());
    let mut samples = vec![Sampler { offers: &offers, filler: Some(FILLER), repeats: 0 }.write(&tree)];
    samples.extend(counts.map(|repeats| Sampler { offers: &offers, filler: None, repeats }.write(&tree)));
    samples.dedup();
    samples
}

struct Sampler<'a> {
    offers: &'a str,
    filler: Option<&'a str>,
    /// How often a single character is repeated, where it may be. Anything longer is taken once.
    repeats: usize,
}

impl Sampler<'_> {
    fn write(&self, tree: &Hir) -> String {
        match tree.kind() {
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into(),
            HirKind::Class(Class::Unicode(class)) => {
                let offered = self.offers.chars().find(|&c| admits(tree, c));
                offered.or(class.ranges().first().map(|range| range.start())).map(String::from).unwrap_or_default()
            }
            HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
            HirKind::Capture(group) => self.write(&group.sub),
            HirKind::Concat(parts) => parts.iter().map(|part| self.write(part)).collect(),
            // An alternative that is empty, such as `^$`, shows nothing.
            HirKind::Alternation(choices) => {
                choices.iter().map(|choice| self.write(choice)).find(|text| !text.is_empty()).unwrap_or_default()
            }
            HirKind::Repetition(repetition) => {
                let fits =
                    |filler: &&str| repetition.max.is_none() && filler.chars().all(|c| admits(&repetition.sub, c));
                if let Some(filler) = self.filler.filter(fits) {
                    return filler.into();
                }
                let once = self.write(&repetition.sub);
                let is_character =
                    once.len() == 1 && matches!(repetition.sub.kind(), HirKind::Class(_) | HirKind::Literal(_));
                let wanted = if is_character { self.repeats } else { self.repeats.min(1) };
                let most = repetition.max.map_or(usize::MAX, |most| most as usize).min(MAX_SAMPLE / once.len().max(1));
                once.repeat(wanted.max(repetition.min as usize).min(most))
            }
        }
    }
}

fn admits(tree: &Hir, c: char) -> bool {
    let HirKind::Class(Class::Unicode(class)) = tree.kind() else { return false };
    class.ranges().iter().any(|range| (range.start()..=range.end()).contains(&c))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::regex_samples;

    #[test]
    fn the_first_sample_is_plain() {
        for (pattern, sample) in [
            (r"^(\d+(ms|s))+$", "1ms"),
            (r"(?i)^(warn|off)$", "warn"),
            (r"^$|^[^/\s]{2,3}[smh]$", "aas"),
            (r"^https://.+$", "https://example.com"),
            (r"^\p{Greek}x{2,2048}$", "Ͱxx"),
        ] {
            assert_eq!(regex_samples(pattern, 0)[0], sample);
        }
        assert_eq!(regex_samples("^(?!x)", 0), [""; 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_pattern_without_anchors_matches_its_samples(pattern in r"([ab.()|*+?é]|\[\^?a-c\]|\{2\}|\\[dW]){0,8}") {
            if let Some(regex) = crate::regex::regex(&pattern) {
                prop_assert!(regex_samples(&pattern, 2).iter().all(|sample| regex.is_match(sample)));
            }
        }
    }
}
