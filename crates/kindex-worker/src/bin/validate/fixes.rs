//! The fixes that were last shown. Working them out reads a document again, which a keystroke elsewhere must not cost.

use kindex_assist::fix::{Fix, Fixer};
use kindex_validate::session::Block;
use rustc_hash::FxHashMap;

/// By a block's revision, for each diagnostic that has a remedy. Comparing objects adds none of those.
#[derive(Default)]
pub struct Fixes {
    earlier: FxHashMap<usize, Vec<Option<Fix>>>,
    shown: FxHashMap<usize, Vec<Option<Fix>>>,
}

impl Fixes {
    /// Forgets all that the last reply did not show.
    pub fn start_reply(&mut self) {
        self.earlier = std::mem::take(&mut self.shown);
    }

    /// The fix for the block's remedy of this index, counted from the start of the whole text.
    pub fn get(&mut self, block: &Block, index: usize) -> Option<Fix> {
        let source = block.source()?;
        let work_out = || {
            let (fixer, mut fixes) = (Fixer::new(source), Vec::new());
            for report in block.objects().iter().map(|object| &object.report) {
                let mendable = report.diagnostics.iter().filter(|found| found.remedy.is_some());
                fixes.extend(mendable.map(|found| fixer.as_ref()?.fix(report, found)));
            }
            fixes
        };
        let revision = block.revision();
        let fixes =
            self.shown.entry(revision).or_insert_with(|| self.earlier.remove(&revision).unwrap_or_else(work_out));
        let fix = fixes[index].clone()?;
        Some(Fix { edits: fix.edits.into_iter().map(|edit| edit.shifted(source.offset)).collect(), ..fix })
    }
}
