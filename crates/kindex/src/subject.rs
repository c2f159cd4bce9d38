//! The kind, type or field that a command is asked about.

use anyhow::{Result, anyhow, bail};
use kindex_graph::{Graph, Root, Trail, TypeId, closest, path_steps};

use crate::specs::{SpecArgs, options_for_kind};

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// The kind's version, such as `autoscaling/v1`, in place of the preferred one
    #[arg(long, value_name = "GROUP/VERSION")]
    api_version: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
}

impl SubjectArgs {
    pub fn graph(&self) -> Result<Graph> {
        self.specs.over_release()
    }

    pub fn root(&self, graph: &Graph, name: &str) -> Result<Root> {
        self.find_root(graph, name).ok_or_else(|| self.unknown_root(graph, name))
    }

    /// Reads `deploy.spec.strategy`, and then `more`. A group or a package has dots too, so the longest start that names
    /// something is the root.
    pub fn trail(&self, graph: &Graph, text: &str, more: &str) -> Result<Trail> {
        let ends: Vec<usize> = text.match_indices(['.', '[']).map(|(at, _)| at).chain([text.len()]).collect();
        let longest = ends.iter().rev().find_map(|&end| Some((self.find_root(graph, &text[..end])?, end)));
        let (root, end) = longest.ok_or_else(|| self.unknown_root(graph, without_fields(text)))?;
        let steps = [path_steps(&text[end..]), path_steps(more)].concat();
        let steps = match &steps[..] {
            // The path of a finding in a `List` starts at the list.
            ["items", "*", rest @ ..] if graph.walk(root.ty(graph), &["items"]).is_empty() => rest,
            all => all,
        };
        Ok(graph.follow(Trail::at(root), steps)?)
    }

    fn qualified(&self, name: &str) -> String {
        self.api_version.as_ref().map_or(name.into(), |version| format!("{version}/{name}"))
    }

    fn find_root(&self, graph: &Graph, name: &str) -> Option<Root> {
        let name = self.qualified(name);
        graph.resolve_root(&name).ok().or_else(|| find_type(graph, &name).ok().map(|ty| graph.root_of(ty)))
    }

    fn unknown_root(&self, graph: &Graph, name: &str) -> anyhow::Error {
        let name = self.qualified(name);
        let (qualifier, last) = name.rsplit_once('/').unwrap_or(("", &name));
        let group = qualifier.split('/').next().filter(|group| group.contains('.'));
        let kind = last.split('.').next().unwrap_or_default();
        match (options_for_kind(kind, group), graph.resolve_kind(&name)) {
            (Some(options), _) if joined_name(graph, &name).is_none() => {
                anyhow!("there is no kind {name} in the loaded specs; add {options}")
            }
            (None, Err(unknown)) if unknown.suggestion.is_some() => unknown.into(),
            _ => anyhow!("there is no kind or type {name}{}", type_hint(graph, &name)),
        }
    }
}

/// The part of a path that was meant as its root. A type's full name ends in its first word with a capital.
fn without_fields(text: &str) -> &str {
    let text = text.split('[').next().unwrap_or_default();
    let start =
        text.rfind('/').filter(|&slash| !text[..slash].contains(char::is_uppercase)).map_or(0, |slash| slash + 1);
    let words = text[start..].split('.');
    let capital = words.clone().position(|word| word.starts_with(char::is_uppercase)).unwrap_or(0);
    let length: usize = words.take(capital + 1).map(|word| word.len() + 1).sum();
    &text[..start + length - 1]
}

/// By its full name, as a JSON Schema's root, as a kind, or by the end of its name in the topmost spec that has one.
pub fn find_type(graph: &Graph, name: &str) -> Result<TypeId> {
    let root = || graph.specs.iter().rfind(|spec| spec.name == name)?.root;
    let kind = || graph.resolve_kind(name).ok().map(|kind| graph[kind].ty);
    let named = || graph.definitions().filter_map(|ty| Some((graph[ty].name.as_deref()?, ty)));
    let ends_in_name = |full: &str| full.strip_suffix(name).is_some_and(|start| start.ends_with(['.', '_', '/']));
    let topmost = named().filter(|(full, _)| ends_in_name(full)).map(|(_, ty)| graph[ty].spec).max();
    let matches: Vec<_> = named().filter(|&(full, ty)| ends_in_name(full) && Some(graph[ty].spec) == topmost).collect();
    let kind = kind().filter(|&ty| Some(graph[ty].spec) >= topmost);
    match (graph.type_named(name).or_else(root).or(kind), &matches[..]) {
        (Some(ty), _) | (None, &[(_, ty)]) => Ok(ty),
        (None, []) => bail!("no spec has a type `{name}`{}", type_hint(graph, name)),
        (None, _) => bail!("`{name}` may mean {}", Vec::from_iter(matches.iter().map(|(full, _)| *full)).join(" or ")),
    }
}

fn type_hint(graph: &Graph, written: &str) -> String {
    if let Some(spec) = graph.specs.iter().rfind(|spec| spec.root.is_some()) {
        return format!("; the whole schema is `{}`", spec.name);
    }
    let names = || graph.definitions().filter_map(|ty| graph[ty].name.as_deref());
    match joined_name(graph, written) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => suggestion(written, names().filter_map(|full| full.rsplit(['.', '_', '/']).next()).chain(names())),
    }
}

/// Generators for protocol buffers join the package to the name: `v1alpha1Application`.
fn joined_name<'g>(graph: &'g Graph, written: &str) -> Option<&'g str> {
    let is_package = |start: &str| start.ends_with(|c: char| c.is_ascii_digit());
    let mut names = graph.definitions().filter_map(|ty| graph[ty].name.as_deref());
    names.find(|name| !written.is_empty() && name.strip_suffix(written).is_some_and(is_package))
}

pub fn suggestion<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> String {
    closest(written, names).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
