//! Repeated keys: the last one wins.

use rustc_hash::FxHashMap;

use crate::Entry;

/// Above this many keys, hashing beats comparing each with each.
const FEW: usize = 24;

/// Removes every entry whose key comes again, and tells `replaced` of it and of its successor.
pub(crate) fn keep_last<'s>(entries: &mut Vec<Entry<'s>>, mut replaced: impl FnMut(&Entry<'s>, &Entry<'s>)) {
    let repeats = |(index, entry): (usize, &Entry)| entries[..index].iter().any(|earlier| earlier.key == entry.key);
    if entries.len() <= FEW && !entries.iter().enumerate().any(repeats) {
        return;
    }
    let mut latest = FxHashMap::with_capacity_and_hasher(entries.len(), Default::default());
    let mut kept = vec![true; entries.len()];
    for (index, entry) in entries.iter().enumerate() {
        if let Some(earlier) = latest.insert(entry.key.as_ref(), index) {
            kept[earlier] = false;
            replaced(&entries[earlier], entry);
        }
    }
    let mut kept = kept.into_iter();
    entries.retain(|_| kept.next() == Some(true));
}
