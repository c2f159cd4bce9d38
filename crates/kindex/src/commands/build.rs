//! `kindex build`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use kindex_sources::catalog::DEFAULT_RELEASE;
use kindex_sources::site::write_folder;
use kindex_sources::terminal::say;

use crate::site::SiteArgs;

/// Write a static site for the specs, or one HTML file that works offline
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    site: SiteArgs,
    /// The site's folder, or the single file [default: dist, or kindex.html]
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    out: Option<PathBuf>,
    /// Put everything into one HTML file, which opens without a server. With no --spec it holds one release
    #[arg(long)]
    single_file: bool,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    // All of the file is read before it starts, so it carries older releases only when asked.
    if args.single_file && args.site.specs.specs.is_empty() {
        args.site.specs.specs.push(DEFAULT_RELEASE.into());
    }
    let out = args.out.unwrap_or(if args.single_file { "kindex.html" } else { "dist" }.into());
    let contents = args.site.contents()?;
    let bytes = if args.single_file {
        let page = contents.single_file()?;
        write_file(&out, &page)?;
        page.len()
    } else {
        let files = contents.hosted(false)?.files;
        write_folder(&files, &out)?;
        files.values().map(|bytes| bytes.len()).sum()
    };
    let names: Vec<_> = contents.specs.iter().map(|spec| spec.name.as_str()).collect();
    say(format_args!("wrote {} ({:.1} MB) with {}", out.display(), bytes as f64 / 1e6, names.join(", ")));
    Ok(ExitCode::SUCCESS)
}

fn write_file(path: &Path, page: &str) -> Result<()> {
    ensure!(!path.is_dir(), "{} is a folder; --single-file needs a file's name, such as kindex.html", path.display());
    let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
    parent.and_then(|()| fs::write(path, page)).with_context(|| format!("cannot write {}", path.display()))
}
