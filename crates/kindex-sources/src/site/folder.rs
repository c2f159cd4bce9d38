//! Writes a site into a folder that may hold other things.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use super::{Files, short_hash};

/// Lists what the last build wrote, with each file's hash.
const RECORD: &str = ".kindex-files.json";

type Record = BTreeMap<String, String>;

/// Writes the files and removes those of an earlier build. Nothing else in the folder is changed.
pub fn write_folder(files: &Files, folder: &Path) -> Result<()> {
    ensure!(!folder.is_file(), "{} is a file, and a site needs a folder; see --single-file", folder.display());
    let earlier = read_record(folder);
    for (path, bytes) in files.iter().filter(|(path, _)| !earlier.contains_key(*path)) {
        let file = folder.join(path);
        ensure!(
            file.symlink_metadata().is_err() || fs::read(&file).is_ok_and(|there| there == **bytes),
            "{} is in the way, and Kindex did not write it; move it, or choose another folder",
            file.display()
        );
    }

    let written: Record = files.iter().map(|(path, bytes)| (path.clone(), short_hash(bytes))).collect();
    // Should this build be cut short, the next one still knows every file that is ours.
    write_record(folder, &earlier.clone().into_iter().chain(written.clone()).collect())?;
    // In this order the hashed files come before the page, so a server can go on serving the folder.
    files.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))?;
    for (path, hash) in earlier.iter().filter(|(path, _)| !files.contains_key(*path)) {
        remove_if_unchanged(folder, Path::new(path), hash)?;
    }
    write_record(folder, &written)
}

fn read_record(folder: &Path) -> Record {
    let text = fs::read(folder.join(RECORD)).unwrap_or_default();
    let mut record: Record = serde_json::from_slice(&text).unwrap_or_default();
    record.retain(|path, _| Path::new(path).components().all(|part| matches!(part, Component::Normal(_))));
    record
}

fn write_record(folder: &Path, record: &Record) -> Result<()> {
    write(&folder.join(RECORD), &serde_json::to_vec_pretty(record)?)
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    let parent = file.parent().map_or(Ok(()), fs::create_dir_all);
    parent.and_then(|()| fs::write(file, bytes)).with_context(|| format!("cannot write {}", file.display()))
}

fn remove_if_unchanged(folder: &Path, path: &Path, hash: &str) -> Result<()> {
    let file = folder.join(path);
    if fs::read(&file).is_ok_and(|bytes| short_hash(&bytes) == hash) {
        fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        for parent in path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
            // This succeeds only where the file was the last in its folder.
            let _ = fs::remove_dir(folder.join(parent));
        }
    }
    Ok(())
}
