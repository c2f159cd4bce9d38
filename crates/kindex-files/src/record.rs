//! The record that a build leaves in its folder, which tells its files from everybody else's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::write_atomically;

/// Lists what the last build wrote.
pub const RECORD: &str = ".kindex-files.json";

/// Each file's hash. While a build is under way a file has two, the old and the new, parted by a space.
pub type Record = BTreeMap<String, String>;

/// What an earlier build wrote into this folder.
pub fn built_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    read_record(folder).into_keys().map(|path| folder.join(path))
}

pub fn read_record(folder: &Path) -> Record {
    let text = fs::read(folder.join(RECORD)).unwrap_or_default();
    let mut record: Record = serde_json::from_slice(&text).unwrap_or_default();
    record.retain(|path, _| Path::new(path).components().all(|part| matches!(part, Component::Normal(_))));
    record
}

pub fn write_record(folder: &Path, record: &Record) -> Result<()> {
    write_atomically(&folder.join(RECORD), &serde_json::to_vec_pretty(record)?)
}
