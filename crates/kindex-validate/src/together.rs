//! Checks that need more than one document. They see only a small summary of each, mostly hashes.

use std::hash::{Hash, Hasher};

use kindex_graph::Kind;
use kindex_yaml::{Node, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rule::rules;
use crate::wording::{code, sentence};
use crate::{At, Diagnostic, Location, Path, Report, Rule, Step};

rules! {
    DUPLICATE_OBJECT: Warning "duplicate-object" "No two objects in the input have the same kind, namespace and name.";
    UNDECLARED_PORT: Warning "undeclared-target-port" "A Service's named `targetPort` is declared by a workload that it selects, if the input has any.";
}

#[derive(Debug, Clone)]
pub struct Summary {
    /// Of the group, kind, namespace and name, with the name's place.
    identity: Option<(u64, Location)>,
    role: Option<Box<Role>>,
}

/// A label is hashed with its object's namespace.
#[derive(Debug, Clone)]
enum Role {
    Workload(Workload),
    Service { selector: Box<[u64]>, targets: Box<[Target]> },
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Workload {
    labels: Box<[u64]>,
    port_names: Box<[u64]>,
}

#[derive(Debug, Clone)]
struct Target {
    index: usize,
    name: Box<str>,
    location: Location,
}

impl Summary {
    pub(crate) fn of(root: &Node, kind: Option<&Kind>, locate: impl Fn(Span) -> Location) -> Option<Self> {
        let (kind, root) = (kind?, At::new(root));
        let (name, spec) = (root.get("metadata").get("name"), root.get("spec"));
        let namespace = if kind.namespaced == Some(false) { "" } else { root.get("metadata").get("namespace").text() };
        let labels = |at: At| at.entries().map(|(key, value)| hash((namespace, key, value.text()))).collect();
        let workload = |pod: At| {
            let containers =
                ["containers", "initContainers"].into_iter().flat_map(|key| pod.get("spec").get(key).items());
            let names = containers
                .flat_map(|container| container.get("ports").items())
                .filter_map(|port| port.get("name").as_str());
            Some(Role::Workload(Workload {
                labels: labels(pod.get("metadata").get("labels")),
                port_names: names.map(hash).collect(),
            }))
        };
        let role = match kind.gvk.kind.as_str() {
            _ if kind.custom.is_some() => None,
            "Pod" => workload(root),
            "CronJob" => workload(spec.get("jobTemplate").get("spec").get("template")),
            "Service" => {
                let targets = spec.get("ports").items().enumerate().filter_map(|(index, port)| {
                    let target = port.get("targetPort");
                    let name = target.as_str().filter(|name| crate::syntax::Name::Port.accepts(name))?;
                    Some(Target { index, name: name.into(), location: locate(target.nearest.span) })
                });
                let targets: Box<[_]> = targets.collect();
                (!targets.is_empty()).then(|| Role::Service { selector: labels(spec.get("selector")), targets })
            }
            _ => spec.get("template").present().and_then(workload),
        };
        let generated = name.is_empty()
            || root.get("metadata").get("generateName").node().is_some_and(|prefix| prefix.span == name.nearest.span);
        let identity = (!generated)
            .then(|| (hash((&kind.gvk.group, &kind.gvk.kind, namespace, name.text())), locate(name.nearest.span)));
        Some(Self { identity, role: role.map(Box::new) })
    }

    pub(crate) fn locations(&mut self) -> impl Iterator<Item = &mut Location> {
        let targets =
            if let Some(Role::Service { targets, .. }) = self.role.as_deref_mut() { &mut targets[..] } else { &mut [] };
        self.identity
            .iter_mut()
            .map(|(_, location)| location)
            .chain(targets.iter_mut().map(|target| &mut target.location))
    }
}

/// Adds the warnings that come from comparing objects. Each report comes with the name of its file, for messages.
pub fn check_together<'a>(reports: impl IntoIterator<Item = (&'a str, &'a mut Report)>) {
    let mut reports: Vec<_> = reports.into_iter().collect();
    let mut warnings = duplicates(&reports);
    warnings.extend(undeclared_ports(&reports));
    for (index, warning) in warnings {
        let diagnostics = &mut reports[index].1.diagnostics;
        // Growing as usual would make room for four in every report of a long stream.
        diagnostics.reserve_exact(1);
        diagnostics
            .insert(diagnostics.partition_point(|other| other.location.start <= warning.location.start), warning);
    }
}

type Reports<'a> = [(&'a str, &'a mut Report)];

fn duplicates(reports: &Reports) -> Vec<(usize, Diagnostic)> {
    let mut first = FxHashMap::with_capacity_and_hasher(reports.len(), Default::default());
    let warnings = reports.iter().enumerate().filter_map(|(index, (file, report))| {
        let (identity, location) = report.summary.as_ref()?.identity?;
        let (earlier, line) = *first.entry(identity).or_insert((index, location.start.line));
        let place = (earlier != index)
            .then(|| if reports[earlier].0 == *file { "on".into() } else { format!("in {},", reports[earlier].0) })?;
        let message = format!(
            "The {} {} is also defined {place} line {line}.",
            report.kind.as_ref()?,
            code(report.name.as_ref()?)
        );
        Some((index, warning(DUPLICATE_OBJECT, location, Path::default().with("metadata").with("name"), &message)))
    });
    warnings.collect()
}

fn undeclared_ports(reports: &Reports) -> Vec<(usize, Diagnostic)> {
    let roles = || {
        reports
            .iter()
            .enumerate()
            .filter_map(|(index, (_, report))| Some((index, report.summary.as_ref()?.role.as_deref()?)))
    };
    let distinct: FxHashSet<_> = roles()
        .filter_map(|(_, role)| if let Role::Workload(workload) = role { Some(workload) } else { None })
        .collect();
    let mut by_label = FxHashMap::<u64, Vec<&Workload>>::default();
    for workload in distinct {
        workload.labels.iter().for_each(|label| by_label.entry(*label).or_default().push(workload));
    }
    let mut warnings = Vec::new();
    for (index, role) in roles() {
        let Role::Service { selector, targets } = role else { continue };
        let rarest = selector
            .iter()
            .map(|label| by_label.get(label).map_or(&[][..], Vec::as_slice))
            .min_by_key(|workloads| workloads.len());
        let selected = || {
            rarest
                .unwrap_or_default()
                .iter()
                .filter(|workload| selector.iter().all(|label| workload.labels.contains(label)))
        };
        for target in targets {
            if selected().next().is_some()
                && !selected().any(|workload| workload.port_names.contains(&hash(&*target.name)))
            {
                let path = Path(vec![Step::Key("spec".into()), Step::Key("ports".into()), Step::Index(target.index)])
                    .with("targetPort");
                let message = format!(
                    "No pod that this Service selects has a port named {}, so it will get no traffic.",
                    code(&target.name)
                );
                warnings.push((index, warning(UNDECLARED_PORT, target.location, path, &message)));
            }
        }
    }
    warnings
}

fn warning(rule: &'static Rule, location: Location, path: Path, message: &str) -> Diagnostic {
    Diagnostic { rule, location, path, key: None, message: sentence(message), place: None, related: None, remedy: None }
}

/// 64 bits in wasm too, where the quicker hasher has only 32 and would collide.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
