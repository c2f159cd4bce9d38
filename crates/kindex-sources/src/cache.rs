//! The cache that all checkouts and processes of a user share.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kindex_files::write_atomically;
use kindex_graph::Graph;
use sha2::{Digest, Sha256};

/// `$XDG_CACHE_HOME/kindex/NAME`, or `~/.cache/kindex/NAME`.
pub(crate) fn folder(name: &str) -> Result<PathBuf> {
    let root = std::env::var_os("XDG_CACHE_HOME").filter(|root| !root.is_empty()).map(PathBuf::from);
    let root = root.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let folder =
        root.context("there is no home folder to keep specs in; set XDG_CACHE_HOME")?.join("kindex").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create the cache {}", folder.display()))?;
    Ok(folder)
}

/// The file's content. One process makes it while the others wait, and none sees it half written.
pub(crate) fn read_or_make(path: &Path, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    fs::read(path).or_else(|_| {
        let _lock = lock(path)?;
        fs::read(path).or_else(|_| {
            let bytes = make()?;
            write_atomically(path, &bytes)?;
            Ok(bytes)
        })
    })
}

/// A catalog entry's graph, imported once by each build of a program, since only that build can read its packed form.
pub(crate) fn graph(name: &str, import: impl FnOnce() -> Result<Graph>) -> Result<Graph> {
    let program = std::env::current_exe()?;
    let build = sha256(format!("{:?}", program.metadata().and_then(|file| Ok((file.len(), file.modified()?)))?));
    // A new build takes the place of the last one at the same path.
    let path = folder("packed")?.join(format!("{name}-{}", &sha256(program.as_os_str().as_encoded_bytes())[..16]));
    if let Some(graph) = fs::read(&path).ok().and_then(|bytes| unpack(bytes.strip_prefix(build.as_bytes())?)) {
        return Ok(graph);
    }
    let graph = import()?;
    let packed = graph.pack();
    let length = (packed.structure.len() as u64).to_le_bytes();
    write_atomically(&path, &[build.as_bytes(), &length, &packed.structure, &packed.docs].concat())?;
    Ok(graph)
}

pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Waits for other processes that are making `path`. The lock ends with the file, or with the process.
fn lock(path: &Path) -> Result<File> {
    let path = path.with_added_extension("lock");
    let file = File::create(&path).and_then(|file| file.lock().map(|()| file));
    file.with_context(|| format!("cannot lock {}", path.display()))
}

fn unpack(bytes: &[u8]) -> Option<Graph> {
    let (length, parts) = bytes.split_first_chunk()?;
    let (structure, docs) = parts.split_at_checked(u64::from_le_bytes(*length) as usize)?;
    Graph::unpack(structure).ok().filter(|graph| graph.attach_docs(docs).is_ok())
}
