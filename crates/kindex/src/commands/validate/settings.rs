//! The settings that both flags and `kindex.toml` give.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use kindex_graph::{Graph, TypeId, closest};
use kindex_sources::Source;
use kindex_validate::{Options, Severity};
use kindex_yaml::Position;
use serde::Deserialize;

use super::output::Format;
use crate::specs::SpecArgs;

const FILE_NAME: &str = "kindex.toml";

#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    #[command(flatten)]
    pub spec: SpecArgs,
    /// The release to check against, such as 1.33 [default: that of a --spec, or 1.34]
    #[arg(short, long, value_name = "VERSION")]
    kubernetes_version: Option<String>,
    /// The report's format [default: text]
    #[arg(short, long, value_name = "FORMAT")]
    pub output: Option<Format>,
    /// Check a document with no `kind` against this type, kind, or JSON Schema's name
    #[arg(long = "type", value_name = "TYPE")]
    #[serde(rename = "type")]
    ty: Option<String>,
    /// Skip a kind that no spec defines, instead of failing
    #[arg(long)]
    ignore_missing_schemas: bool,
    /// Skip a kind, given as Job or batch/v1/Job; repeatable
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    skip: Vec<String>,
    /// Leave out files and folders that match, as in .gitignore; repeatable
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Silence a warning; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub allow: Vec<String>,
    /// Fail on a warning too
    #[arg(long)]
    pub warnings_as_errors: bool,
    /// The file's folder, and its `exclude`, which counts from there.
    #[arg(skip)]
    #[serde(skip)]
    pub excluded_by_file: Option<(PathBuf, Vec<String>)>,
}

impl Settings {
    /// Adds what `kindex.toml` says. Lists are joined; for the rest, a flag wins.
    pub fn over_file(self, named: Option<PathBuf>, inputs: &[PathBuf]) -> Result<Self> {
        let nearest = || [Path::new(".")].into_iter().chain(inputs.first().map(PathBuf::as_path)).find_map(file_above);
        let Some(path) = named.or_else(nearest) else { return Ok(self) };
        let file = Self::read(&path)?;
        let folder = path.canonicalize()?.with_file_name("");
        let specs = file.spec.specs.iter().map(|spec| Source::argument_from(&folder, spec));
        Ok(Self {
            spec: SpecArgs { specs: specs.chain(self.spec.specs).collect() },
            kubernetes_version: self.kubernetes_version.or(file.kubernetes_version),
            output: self.output.or(file.output),
            ty: self.ty.or(file.ty),
            ignore_missing_schemas: self.ignore_missing_schemas || file.ignore_missing_schemas,
            skip: [file.skip, self.skip].concat(),
            exclude: self.exclude,
            allow: [file.allow, self.allow].concat(),
            warnings_as_errors: self.warnings_as_errors || file.warnings_as_errors,
            excluded_by_file: Some((folder, file.exclude)),
        })
    }

    /// 33, for `1.33`, `v1.33.4` or `1.33.4-gke.1`.
    pub fn minor(&self) -> Result<Option<u32>> {
        let Some(version) = &self.kubernetes_version else { return Ok(None) };
        let minor =
            version.trim_start_matches('v').strip_prefix("1.").and_then(|rest| rest.split(['.', '-', '+']).next());
        let minor = minor.and_then(|minor| minor.parse().ok());
        minor.map(Some).with_context(|| format!("`{version}` is not a Kubernetes version, such as 1.34"))
    }

    pub fn options(&self, graph: &Graph) -> Result<Options> {
        Ok(Options {
            ignore_missing_schemas: self.ignore_missing_schemas,
            skip: self.skip.clone(),
            ty: self.ty.as_ref().map(|name| find_type(graph, name)).transpose()?,
            minor: self.minor()?,
        })
    }

    pub fn check_allowed_rules(&self) -> Result<()> {
        for id in &self.allow {
            let rules: Vec<_> = kindex_validate::subjects().into_iter().flat_map(|(_, rules)| rules).collect();
            let Some(rule) = rules.iter().find(|rule| rule.id == id) else {
                bail!("there is no rule `{id}` to allow{}", suggestion(id, rules.iter().map(|rule| rule.id)));
            };
            ensure!(rule.severity == Severity::Warning, "`{id}` cannot be allowed: it is an error, not a warning");
        }
        Ok(())
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = kindex_yaml::decode(&bytes);
        toml::from_str(&text).map_err(|error| {
            let Position { line, column } = Position::of(&text, error.span().map_or(0, |span| span.start));
            anyhow!("{}:{line}:{column}: {}", path.display(), error.message().trim())
        })
    }
}

fn file_above(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()?.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file())
}

/// By its full name, as a JSON Schema's root, as a kind, or by the end of its name in the topmost spec that has one.
fn find_type(graph: &Graph, name: &str) -> Result<TypeId> {
    let roots = || graph.specs.iter().filter_map(|spec| Some((spec.name.as_str(), spec.root?)));
    let root = || roots().rfind(|(spec, _)| *spec == name).map(|(_, root)| root);
    let kind = || graph.resolve_kind(name).ok().map(|kind| graph[kind].ty);
    let named = || graph.definitions().filter_map(|ty| Some((graph[ty].name.as_deref()?, ty)));
    let ends_in_name = |full: &str| full.strip_suffix(name).is_some_and(|start| start.ends_with(['.', '_', '/']));
    let topmost = named().filter(|(full, _)| ends_in_name(full)).map(|(_, ty)| graph[ty].spec).max();
    let matches: Vec<_> = named().filter(|&(full, ty)| ends_in_name(full) && Some(graph[ty].spec) == topmost).collect();
    let kind = kind().filter(|&ty| Some(graph[ty].spec) >= topmost);
    match (graph.type_named(name).or_else(root).or(kind), &matches[..]) {
        (Some(ty), _) | (None, &[(_, ty)]) => Ok(ty),
        (None, []) => {
            let short = named().filter_map(|(full, _)| full.rsplit(['.', '_', '/']).next());
            let hint = match roots().next_back() {
                Some((spec, _)) => format!("; the whole schema is `{spec}`"),
                None => suggestion(name, short),
            };
            bail!("no spec has a type `{name}`{hint}")
        }
        (None, _) => bail!("`{name}` may mean {}", Vec::from_iter(matches.iter().map(|(full, _)| *full)).join(" or ")),
    }
}

fn suggestion<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> String {
    closest(written, names).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
