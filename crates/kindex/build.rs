//! Embeds the built app and the default specs, as the table that src/assets.rs includes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=KINDEX_ASSETS");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let assets = match env::var_os("KINDEX_ASSETS") {
        Some(folder) => Some(checkout.join(folder)),
        None if env::var("PROFILE").is_ok_and(|profile| profile == "release") => Some(build_assets(&checkout, &out)?),
        // Clippy and unit tests need none.
        None => None,
    };
    let mut rows = Vec::new();
    if let Some(assets) = assets {
        println!("cargo::rerun-if-changed={}", assets.display());
        list(&assets, "", &mut rows)?;
    }
    rows.sort();
    let rows = rows.iter().map(|(name, file)| format!("({name:?}, include_bytes!({file:?})),\n"));
    fs::write(out.join("assets.rs"), format!("&[\n{}]", rows.collect::<String>()))
}

/// For `cargo install`, which knows nothing of the build's earlier steps.
fn build_assets(checkout: &Path, out: &Path) -> io::Result<PathBuf> {
    // The outer Cargo holds the lock of its own target folder.
    let target = out.join("target");
    let mut dev = Command::new(checkout.join("dev"));
    // These describe the outer build and its toolchain, which may lack the wasm target.
    let outer = ["RUST", "CARGO_CFG_", "CARGO_ENCODED_", "CARGO_BUILD_TARGET", "LD_LIBRARY_PATH", "DYLD_"];
    let kept = ["RUSTUP_HOME", "RUSTUP_DIST_SERVER", "RUSTC_WRAPPER"];
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name == "CARGO" || outer.iter().any(|start| name.starts_with(start)) && !kept.contains(&name.as_str()) {
            dev.env_remove(name);
        }
    }
    let status = dev.arg("assets").env("CARGO_TARGET_DIR", &target).stdout(io::stderr()).status()?;
    if !status.success() {
        return Err(io::Error::other("`./dev assets` could not build the app; its output is above"));
    }
    for source in ["src", "web", "style", "public", "specs", "crates", "index.html"] {
        println!("cargo::rerun-if-changed={}", checkout.join(source).display());
    }
    Ok(target.join("assets/release"))
}

fn list(folder: &Path, prefix: &str, rows: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{name}/"), rows)?;
        } else {
            rows.push((name, entry.path()));
        }
    }
    Ok(())
}
