//! The licence notices of the libraries in what is shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::run::{Run, WASM};

struct Library {
    /// Its name, version and licence.
    label: String,
    folder: PathBuf,
}

/// For the app, its workers and its editor.
pub fn of_site() -> Result<String> {
    let mut libraries = crates(&["--package=kindex-app", "--package=kindex-worker", "--target", WASM])?;
    libraries.extend(npm_packages()?);
    let own = fs::read_to_string("LICENSE")?;
    let heading = "Kindex, and the Rust standard library in it, are under the Apache License 2.0.";
    Ok(format!("{heading}\n\n{own}{}", notices(&libraries)?))
}

/// For the native program, apart from the site that it embeds.
pub fn of_program() -> Result<String> {
    notices(&crates(&["--package=kindex"])?)
}

fn crates(selection: &[&str]) -> Result<Vec<Library>> {
    let linked = ["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--no-dedupe"];
    let linked = Command::new("cargo").args(linked).args(selection).text()?;
    let linked: BTreeSet<_> = linked.lines().collect();
    let metadata = Command::new("cargo").args(["metadata", "--format-version=1"]).text()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let library = |package: &Value| {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        // Our own crates are listed with a path, so they match no line.
        let name = format!("{} v{}", text("name"), text("version"));
        let folder = Path::new(text("manifest_path")).with_file_name("");
        linked.contains(name.as_str()).then(|| Library { label: format!("{name} ({})", text("license")), folder })
    };
    Ok(metadata["packages"].as_array().context("Cargo listed no packages")?.iter().filter_map(library).collect())
}

fn npm_packages() -> Result<Vec<Library>> {
    let lock: Value = serde_json::from_slice(&fs::read("package-lock.json")?)?;
    let library = |(folder, package): (&String, &Value)| {
        let name = folder.strip_prefix("node_modules/").filter(|_| package["dev"].is_null())?;
        let label = format!("{name} v{} ({})", package["version"].as_str()?, package["license"].as_str()?);
        Some(Library { label, folder: folder.into() })
    };
    Ok(lock["packages"].as_object().context("the lock file has no packages")?.iter().filter_map(library).collect())
}

/// Each text once, after the libraries that carry it.
fn notices(libraries: &[Library]) -> Result<String> {
    let mut by_words = BTreeMap::<String, (String, BTreeSet<&str>)>::new();
    for library in libraries {
        for text in licence_texts(&library.folder)? {
            let words = text.split_whitespace().collect();
            by_words.entry(words).or_insert((text, BTreeSet::new())).1.insert(&library.label);
        }
    }
    let notice = |(text, labels): (String, BTreeSet<&str>)| {
        format!("\n{}\n{}\n\n{}\n", "-".repeat(80), Vec::from_iter(labels).join("\n"), text.trim_matches('\n'))
    };
    Ok(by_words.into_values().map(notice).collect())
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file() && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
    });
    files.sort();
    if files.is_empty() {
        return Ok(vec!["These packages name their licence, and hold no file with its text.".into()]);
    }
    files.iter().map(|file| Ok(String::from_utf8_lossy(&fs::read(file)?).into_owned())).collect()
}
