//! The entry point.

use std::sync::{Arc, OnceLock};

use kindex_graph::{Graph, TypeId};
use kindex_yaml::Source;

use crate::cel::Programs;
use crate::document::Passwords;
use crate::plan::Plans;
use crate::{Report, check_together, document};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A kind with no schema is skipped instead of being an error.
    pub ignore_missing_schemas: bool,
    /// Kinds to skip, as `Kind` or `apiVersion/Kind`.
    pub skip: Vec<String>,
    /// What a document without `kind` is checked against.
    pub ty: Option<TypeId>,
    /// The minor version of Kubernetes whose rules apply, in place of the graph's own.
    pub minor: Option<u32>,
}

/// Checks manifests against one graph. It compiles what it needs when first met, and can be shared by threads.
pub struct Validator {
    graph: Arc<Graph>,
    options: Options,
    pub(crate) plans: Plans,
    pub(crate) programs: Programs,
    passwords: OnceLock<Passwords>,
}

impl Validator {
    pub fn new(graph: Arc<Graph>, options: Options) -> Self {
        let minor = options.minor.or_else(|| graph.release()?.minor);
        let (plans, programs) = (Plans::new(&graph, minor), Programs::new(&graph));
        Self { graph, options, plans, programs, passwords: OnceLock::new() }
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn passwords(&self) -> &Passwords {
        self.passwords.get_or_init(|| Passwords::new(&self.graph))
    }

    /// Checks a whole input: its own CRDs apply, and objects are compared. An input with no object is an error.
    pub fn check_input(&self, input: &str) -> Vec<Report> {
        let own: Vec<_> = kindex_yaml::split(input).filter_map(definitions).collect();
        let extended = (!own.is_empty()).then(|| self.with_definitions(&own));
        let mut reports = Vec::new();
        for source in kindex_yaml::split(input) {
            reports.extend(extended.as_ref().unwrap_or(self).check(source).into_iter().map(|mut report| {
                report.shift(source.offset, source.start);
                report
            }));
        }
        if reports.is_empty() {
            reports.push(document::nothing_found(self));
        }
        check_together(reports.iter_mut().map(|report| ("", report)));
        reports
    }

    /// Checks one document. Locations count from the start of its text, until `Report::shift`.
    pub fn check(&self, source: Source) -> Vec<Report> {
        document::check(self, source)
    }

    /// A validator that also knows these `definitions`.
    pub fn with_definitions<'a>(&self, definitions: impl IntoIterator<Item = &'a Graph>) -> Self {
        let mut layers = vec![&*self.graph];
        definitions.into_iter().for_each(|graph| layers.push(graph));
        Self::new(Arc::new(Graph::layered(layers)), self.options.clone())
    }
}

/// The kinds that a document's CRDs define. It is quick on a document that has none.
pub fn definitions(source: Source) -> Option<Graph> {
    const KIND: &str = "CustomResourceDefinition";
    memchr::memmem::find(source.text.as_bytes(), KIND.as_bytes())?;
    let root = kindex_yaml::read(source).ok()?.root;
    let typed_list = root.text("kind").and_then(|kind| kind.strip_suffix("List")) == Some(KIND);
    let objects = root.get("items").map_or(std::slice::from_ref(&root), |items| items.items());
    let crds: Vec<_> =
        objects.iter().filter(|object| object.text("kind").map_or(typed_list, |kind| kind == KIND)).collect();
    let graph = kindex_import::import_crds("input", &crds);
    // Only a name with a dot can be a CRD's group, so a faulty one cannot take over `apps` or the core group.
    (!graph.kinds.is_empty() && graph.kinds.iter().all(|kind| kind.gvk.group.contains('.'))).then_some(graph)
}
