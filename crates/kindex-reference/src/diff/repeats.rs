//! A kind may hold one type at several paths, as a Pod holds Container. The type is compared once, at the nearest,
//! and its changes are then copied to the others.

use std::collections::VecDeque;
use std::ops::Range;

use kindex_graph::{FieldPath, Place, TypeId};
use rustc_hash::FxHashMap;

use super::Change;

/// Types that hold each other have more paths than anyone could read.
const MAX_COPIES: usize = 5000;

/// A type on the old side, and the one in its place on the new.
pub(super) type Pair = (TypeId, TypeId);

#[derive(Default)]
pub(super) struct Repeats {
    /// Where each pair was compared, and which changes are to the type itself and not to its fields.
    compared: FxHashMap<Pair, (FieldPath, Range<usize>)>,
    skipped: Vec<(Pair, FieldPath)>,
}

/// A change, at a path that may have further copies.
struct Occurrence {
    change: usize,
    path: FieldPath,
    /// The pairs whose repeats have led here. The last one is held at the first `depth` names of the path.
    through: Vec<Pair>,
    depth: usize,
}

impl Repeats {
    pub fn compared(&mut self, pair: Pair, path: &FieldPath, own_changes: Range<usize>) {
        self.compared.entry(pair).or_insert_with(|| (path.clone(), own_changes));
    }

    pub fn skipped(&mut self, pair: Pair, path: &FieldPath) {
        self.skipped.push((pair, path.clone()));
    }

    /// Adds the copies, and gives a note of any that are left out.
    pub fn copy(&self, changes: &mut Vec<Change>) -> Option<String> {
        let mut by_first_path = FxHashMap::<&[String], Vec<_>>::default();
        for (pair, path) in &self.skipped {
            if let Some((first, own_changes)) = self.compared.get(pair) {
                by_first_path.entry(first).or_default().push((*pair, path, own_changes));
            }
        }
        let original = |(change, Change { path, .. }): (usize, &Change)| Occurrence {
            change,
            path: path.clone(),
            through: Vec::new(),
            depth: path.len(),
        };
        let mut waiting: VecDeque<_> = changes.iter().enumerate().map(original).collect();
        let (most, mut note) = (changes.len() + MAX_COPIES, None);
        while let Some(found) = waiting.pop_front() {
            for length in 0..=found.depth {
                let (first, rest) = found.path.split_at(length);
                for &(pair, other, own_changes) in by_first_path.get(first).into_iter().flatten() {
                    // Whether a field is required, say, is no fact of the type that it holds.
                    if rest.is_empty() && found.through.is_empty() && !own_changes.contains(&found.change) {
                        continue;
                    }
                    if other.starts_with(first) || found.through.contains(&pair) {
                        note = Some("A change to a type that holds itself is not listed again at each level.".into());
                    } else if changes.len() == most {
                        return Some(format!("Changes repeat at more paths than the {MAX_COPIES} that are listed."));
                    } else {
                        let (path, through) = ([other, rest].concat(), [&found.through[..], &[pair]].concat());
                        changes.push(moved(&changes[found.change], &path));
                        waiting.push_back(Occurrence { change: found.change, path, through, depth: other.len() });
                    }
                }
            }
        }
        note
    }
}

fn moved(change: &Change, path: &FieldPath) -> Change {
    let mut change = Change { path: path.clone(), ..change.clone() };
    if let Place::Kind(_, place) | Place::Type(_, place) = &mut change.place {
        place.clone_from(path);
    }
    change
}
