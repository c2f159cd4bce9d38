//! What `--spec` takes: a catalog name, a file, a folder or a URL.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kindex_graph::Graph;
use rayon::prelude::*;

use crate::catalog::{self, Entry};
use crate::http;

/// A folder's other files are not read.
const SPEC_EXTENSIONS: [&str; 7] = ["json", "yaml", "yml", "gz", "txt", "ts", "go"];

#[derive(Debug)]
pub enum Source {
    Catalog(&'static Entry),
    /// A file or a folder.
    Path(PathBuf),
    Url(String),
}

pub fn load(argument: &str) -> Result<Graph> {
    Source::parse(argument)?.load()
}

/// Loads specs side by side. They keep their order.
pub fn load_all(arguments: &[String]) -> Result<Vec<Graph>> {
    let graphs: Vec<_> = arguments.par_iter().map(|argument| load(argument)).collect();
    Ok(make_names_unique(graphs.into_iter().collect::<Result<_>>()?))
}

/// Gives a repeated name a suffix: `crds`, `crds-2`.
pub fn make_names_unique(mut graphs: Vec<Graph>) -> Vec<Graph> {
    let mut taken = HashSet::new();
    for spec in graphs.iter_mut().flat_map(|graph| &mut graph.specs) {
        let (name, mut count) = (spec.name.clone(), 1);
        while !taken.insert(spec.name.clone()) {
            count += 1;
            spec.name = format!("{name}-{count}");
        }
    }
    graphs
}

impl Source {
    /// A catalog name wins over a path, which can always be written `./istio`.
    pub fn parse(argument: &str) -> Result<Self> {
        if let Some(entry) = catalog::find(argument) {
            Ok(Self::Catalog(entry))
        } else if http::is_url(argument) {
            Ok(Self::Url(argument.into()))
        } else if Path::new(argument).exists() {
            Ok(Self::Path(argument.into()))
        } else {
            let names: Vec<_> = catalog::entries().iter().map(|entry| entry.name.as_str()).collect();
            match kindex_graph::closest(argument, names.iter().copied()) {
                Some(name) => bail!("the spec `{argument}` is no file, folder or catalog name; did you mean `{name}`?"),
                None => bail!("the spec `{argument}` is no file, folder or catalog name ({})", names.join(", ")),
            }
        }
    }

    pub fn load(&self) -> Result<Graph> {
        let (name, files) = match self {
            Self::Catalog(entry) => return entry.load(),
            Self::Url(url) => {
                let path = http::without_credentials(url);
                (spec_name(&path), vec![OwnedFile { path, bytes: http::download(url)? }])
            }
            Self::Path(path) if path.is_dir() => {
                (spec_name(&path.canonicalize()?.to_string_lossy()), read_folder(path)?)
            }
            Self::Path(path) => (spec_name(&path.to_string_lossy()), vec![OwnedFile::read(path)?]),
        };
        import(&name, &files)
    }
}

fn spec_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let parts =
        name.split('.').enumerate().take_while(|(at, part)| *at == 0 || part.starts_with(|c: char| c.is_ascii_digit()));
    parts.map(|(_, part)| part).collect::<Vec<_>>().join(".")
}

pub(crate) struct OwnedFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl OwnedFile {
    fn read(path: &Path) -> Result<Self> {
        let read = || http::read_limited(std::fs::File::open(path)?);
        let bytes = read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), bytes })
    }

    fn borrowed(&self) -> kindex_import::File<'_> {
        kindex_import::File { path: &self.path, bytes: &self.bytes }
    }
}

pub(crate) fn import(name: &str, files: &[OwnedFile]) -> Result<Graph> {
    Ok(kindex_import::import(name, &files.iter().map(OwnedFile::borrowed).collect::<Vec<_>>())?)
}

fn read_folder(folder: &Path) -> Result<Vec<OwnedFile>> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).follow_links(true).sort_by_file_name(Ord::cmp);
    let mut files = Vec::new();
    for entry in walk.build() {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if SPEC_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file() {
            files.push(OwnedFile::read(&path)?);
        }
    }
    ensure!(!files.is_empty(), "the folder {} holds no spec file", folder.display());
    Ok(files)
}
