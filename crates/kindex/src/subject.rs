//! The kind, type or field that `explain` and `example` are asked about.

use anyhow::{Result, bail};
use kindex_graph::{Graph, Root, Trail, closest};

use crate::specs::SpecArgs;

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
        let qualified = self.api_version.as_ref().map(|version| format!("{version}/{name}"));
        Ok(graph.resolve_root(qualified.as_deref().unwrap_or(name))?)
    }

    /// Reads `deploy.spec.strategy`. A group or a package has dots too, so the longest start that names something is
    /// the root.
    pub fn trail(&self, graph: &Graph, text: &str) -> Result<Trail> {
        let ends: Vec<usize> = text.match_indices('.').map(|(at, _)| at).chain([text.len()]).collect();
        let longest = ends.iter().rev().find_map(|&end| Some((self.root(graph, &text[..end]).ok()?, end)));
        let (root, end) = match longest {
            Some(found) => found,
            None if text.contains('/') => (self.root(graph, text)?, text.len()),
            None => (self.root(graph, &text[..ends[0]])?, ends[0]),
        };
        let mut trail = Trail::at(root);
        let steps = text[end..].split('.').map(|step| step.split('[').next().unwrap_or_default());
        for step in steps.filter(|step| !matches!(*step, "" | "*")) {
            let children = graph.children(trail.ty(graph));
            let Some(&field) = children.iter().find(|&&field| graph[field].name == step) else {
                let near = closest(step, children.iter().map(|&field| graph[field].name.as_str()));
                let hint = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
                let place = format!("{}.{}", root.name(graph), graph.path_text(&trail.fields));
                bail!("{} has no field {step}{hint}", place.trim_end_matches('.'));
            };
            trail.fields.push(field);
        }
        Ok(trail)
    }
}
