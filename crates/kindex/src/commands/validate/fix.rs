//! `--fix`: the safe fixes, written back in the file's own encoding.

use anyhow::{Context, Result, ensure};
use kindex_sources::write_atomically;
use kindex_validate::Validator;
use rayon::prelude::*;

use super::check::CheckedFile;

/// For each file that has a remedy, the number of fixes made.
pub fn fix(validator: &Validator, files: &[CheckedFile]) -> Vec<Result<usize>> {
    let has_remedy = |file: &&CheckedFile| {
        file.reports().flat_map(|report| &report.diagnostics).any(|diagnostic| diagnostic.remedy.is_some())
    };
    let paths = files.par_iter().filter(has_remedy).filter_map(|file| file.input.file());
    paths.map(|path| fix_file(validator, path).with_context(|| format!("cannot fix {}", path.display()))).collect()
}

fn fix_file(validator: &Validator, path: &std::path::Path) -> Result<usize> {
    let original = std::fs::read(path)?;
    let text = kindex_yaml::decode(&original);
    let fixed = kindex_validate::fix::apply_safe(validator, &text);
    if fixed.count > 0 {
        let lossless = encode_like(&original, &text) == original;
        ensure!(lossless, "it has bytes that are neither UTF-8 nor UTF-16, and they would be lost");
        write_atomically(path, &encode_like(&original, &fixed.text))?;
    }
    Ok(fixed.count)
}

fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match original {
        [0xff, 0xfe, ..] => utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => ["\u{feff}", text].concat().into(),
        _ => text.into(),
    }
}
