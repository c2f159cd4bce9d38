//! Skips a step whose inputs are as they were when it last succeeded.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use crate::files::files_under;

/// Runs `step` unless no file in or under `inputs` has changed since `stamp` was written.
pub fn when_changed(stamp: &Path, inputs: &[&Path], step: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        for file in files_under(input)? {
            (fs::read(&file)?, file).hash(&mut hasher);
        }
    }
    let fingerprint = hasher.finish().to_le_bytes();
    if fs::read(stamp).is_ok_and(|last| last == fingerprint) {
        return Ok(());
    }
    // A step that fails halfway must not pass for the one before it.
    fs::write(stamp, [])?;
    step()?;
    Ok(fs::write(stamp, fingerprint)?)
}
