//! The CRDs of an input, and the copies of one that differ.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use kindex_graph::Graph;
use kindex_yaml::{Node, Source};
use rustc_hash::FxHashMap;

use crate::Validator;

/// What one CustomResourceDefinition defines.
pub struct Definition {
    pub(crate) graph: Graph,
}

/// The kinds that a document's CRDs define, as one graph.
pub fn definitions(source: Source) -> Option<Graph> {
    let graphs: Vec<_> = Definition::all_in(source).into_iter().map(|definition| definition.graph).collect();
    (!graphs.is_empty()).then(|| Graph::joined(graphs))
}

impl Definition {
    /// It is quick on a document that has none.
    pub fn all_in(source: Source) -> Vec<Self> {
        const KIND: &str = "CustomResourceDefinition";
        let mentions_one = memchr::memmem::find(source.text.as_bytes(), KIND.as_bytes()).is_some();
        let Some(Ok(document)) = mentions_one.then(|| kindex_yaml::read(source)) else { return Vec::new() };
        let root = &document.root;
        let typed_list = root.text("kind").and_then(|kind| kind.strip_suffix("List")) == Some(KIND);
        let objects = root.get("items").map_or(std::slice::from_ref(root), Node::items);
        let crds = objects.iter().filter(|object| object.text("kind").map_or(typed_list, |kind| kind == KIND));
        let graphs = crds.map(|crd| kindex_import::import_crds("input", &[crd]));
        // Only a name with a dot can be a CRD's group, so a faulty one cannot take over `apps` or the core group.
        let sound = graphs.filter(|graph| graph.kinds.first().is_some_and(|kind| kind.gvk.group.contains('.')));
        sound.map(|graph| Self { graph }).collect()
    }

    fn name(&self) -> String {
        let gvk = &self.graph.kinds[0].gvk;
        qualified(&gvk.kind, &gvk.group)
    }

    /// Of all that bears on a verdict.
    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.graph.types.hash(&mut hasher);
        for kind in &self.graph.kinds {
            let subresources = kind.custom.as_ref().map(|it| (it.status_subresource, &it.scale_replicas_path));
            (&kind.gvk, kind.ty, kind.served, kind.namespaced, subresources).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// The CRDs that an input has in several forms, as one with a folder for each cluster may.
#[derive(Clone, Default)]
pub(crate) struct Variants(FxHashMap<String, Arc<[Variant]>>);

struct Variant {
    /// The files that have a copy in this form.
    files: Vec<String>,
    /// It knows this CRD alone.
    validator: Validator,
}

/// A form of a CRD, as seen from one file.
pub(crate) struct Candidate<'a> {
    pub validator: &'a Validator,
    /// Of its nearest copy.
    pub file: &'a str,
    /// How many steps the paths of the two files share.
    pub nearness: usize,
}

impl Variants {
    /// Each definition comes with the name of its file. A CRD that is known to differ already stays as it is.
    pub fn add(&mut self, definitions: &[(&str, &Definition)], validator_of: impl Fn(&Graph) -> Validator) {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        definitions.iter().for_each(|copy| by_name.entry(copy.1.name()).or_default().push(copy));
        for (name, copies) in by_name.into_iter().filter(|(_, copies)| copies.len() > 1) {
            let (mut forms, mut places) = (Vec::new(), FxHashMap::default());
            for (file, definition) in copies {
                let place = *places.entry(definition.fingerprint()).or_insert(forms.len());
                forms.extend((place == forms.len()).then(|| (definition, Vec::new())));
                forms[place].1.push(file.to_string());
            }
            if forms.len() > 1 {
                let variant =
                    |(form, files): (&&Definition, _)| Variant { files, validator: validator_of(&form.graph) };
                self.0.entry(name).or_insert_with(|| forms.into_iter().map(variant).collect());
            }
        }
    }

    /// The forms of an object's CRD, if it has several: the nearest to its file first, then the latest.
    pub fn candidates(&self, object: &Node, file: &str) -> Option<Vec<Candidate<'_>>> {
        let api_version = Some(object).filter(|_| !self.0.is_empty())?.text("apiVersion")?;
        let variants = self.0.get(&qualified(object.text("kind")?, api_version.split_once('/')?.0))?;
        let nearness = |other: &str| file.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count();
        let candidates = variants.iter().rev().filter_map(|Variant { files, validator }| {
            let file = files.iter().max_by_key(|other| nearness(other))?;
            Some(Candidate { validator, file, nearness: nearness(file) })
        });
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.nearness));
        Some(candidates)
    }
}

fn qualified(kind: &str, group: &str) -> String {
    format!("{kind}.{group}")
}
