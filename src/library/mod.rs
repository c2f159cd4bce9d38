//! The specs that the page has or can get: those of the site, fetched when first asked for, and the user's own.

mod layers;
mod spec;

use std::sync::Arc;

use futures::FutureExt;
use kindex_protocol::site::Site;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::ui::lasting;
pub use layers::Layers;
pub use spec::LoadedSpec;

/// Something that may still be on its way.
#[derive(Clone, PartialEq)]
pub enum Load<T> {
    Loading,
    Ready(T),
    /// No spec has this name.
    Unknown(String),
    Failed(String),
}

impl<T> Load<T> {
    pub fn ready(self) -> Option<T> {
        match self {
            Self::Ready(value) => Some(value),
            _ => None,
        }
    }
}

/// A spec that can be opened.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub title: String,
    /// Whether it is a Kubernetes release.
    pub release: bool,
    /// False for the user's own.
    pub built_in: bool,
    /// `None` until somebody asks for it.
    state: ArcRwSignal<Option<Load<Arc<LoadedSpec>>>>,
}

/// Its getters are reactive.
#[derive(Clone, Copy)]
pub struct Library {
    site: StoredValue<Arc<Site>>,
    built_in: StoredValue<Vec<Entry>>,
    added: RwSignal<Vec<Entry>>,
    /// How views read `added`.
    own: Signal<Vec<Entry>>,
    expected: RwSignal<usize>,
    /// The latest few, so that mounts share one graph and its indexes.
    joined: StoredValue<Vec<Joining>>,
}

struct Joining {
    specs: Vec<Arc<LoadedSpec>>,
    layers: ArcRwSignal<Load<Layers>>,
}

impl Joining {
    fn start(specs: Vec<Arc<LoadedSpec>>) -> Self {
        if let [only] = &specs[..] {
            return Self { layers: ArcRwSignal::new(Load::Ready(Layers::alone(only.clone()))), specs };
        }
        let layers = ArcRwSignal::new(Load::Loading);
        let result = layers.clone();
        spawn_local(Layers::join(specs.clone()).map(move |joined| result.set(Load::Ready(joined))));
        Self { specs, layers }
    }
}

/// See `Library::expect`.
pub struct Expectation(Library);

impl Drop for Expectation {
    fn drop(&mut self) {
        self.0.expected.update(|count| *count -= 1);
    }
}

const JOINED_KEPT: usize = 8;

impl Library {
    pub fn new(site: Site) -> Self {
        let built_in = site.specs.iter().map(|spec| Entry {
            name: spec.name.clone(),
            title: spec.title.clone(),
            release: spec.release,
            built_in: true,
            state: ArcRwSignal::new(None),
        });
        let added = RwSignal::new(Vec::new());
        Self {
            built_in: StoredValue::new(built_in.collect()),
            site: StoredValue::new(Arc::new(site)),
            added,
            own: lasting(added),
            expected: RwSignal::new(0),
            joined: StoredValue::new(Vec::new()),
        }
    }

    pub fn site(self) -> Arc<Site> {
        self.site.get_value()
    }

    /// The site's specs, then the user's. One of the user's hides the site's of the same name.
    pub fn entries(self) -> Vec<Entry> {
        let added = self.own.get();
        let mut entries = self.built_in.get_value();
        entries.retain(|entry| added.iter().all(|own| own.name != entry.name));
        entries.extend(added);
        let titles = distinct_titles(entries.iter().map(|entry| (&*entry.title, &*entry.name)).collect());
        entries.iter_mut().zip(titles).for_each(|(entry, title)| entry.title = title);
        entries
    }

    pub fn entry(self, name: &str) -> Option<Entry> {
        self.entries().into_iter().find(|entry| entry.name == name)
    }

    /// A spec's name for people.
    pub fn title(self, name: &str) -> String {
        self.entry(name).map_or_else(|| name.into(), |entry| entry.title)
    }

    pub fn has(self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    /// What opens when no route has named a spec.
    pub fn default_specs(self) -> Vec<String> {
        let named = self.site().default_specs.clone();
        if named.is_empty() { self.entries().into_iter().take(1).map(|entry| entry.name).collect() } else { named }
    }

    /// One spec. Asking for it starts its download.
    pub fn spec(self, name: &str) -> Load<Arc<LoadedSpec>> {
        let Some(entry) = self.entry(name) else {
            return if self.expected.get() > 0 { Load::Loading } else { Load::Unknown(name.into()) };
        };
        if let Some(ready @ Load::Ready(_)) = entry.state.get_untracked() {
            return ready;
        }
        entry.state.get().unwrap_or_else(|| {
            self.download(entry);
            Load::Loading
        })
    }

    /// Several specs as one graph. Asking for it starts their downloads.
    pub fn layered(self, names: &[String]) -> Load<Layers> {
        if names.is_empty() && self.expected.get() > 0 {
            return Load::Loading;
        }
        let mut specs = Vec::new();
        for load in names.iter().map(|name| self.spec(name)).collect::<Vec<_>>() {
            match load {
                Load::Ready(spec) => specs.push(spec),
                Load::Loading => return Load::Loading,
                Load::Unknown(name) => return Load::Unknown(name),
                Load::Failed(why) => return Load::Failed(why),
            }
        }
        let mut joined = self.joined.write_value();
        let known = joined.iter().position(|joining| joining.specs == specs);
        let joining = known.map_or_else(|| Joining::start(specs), |index| joined.remove(index));
        let layers = joining.layers.get_untracked().ready().map_or_else(|| joining.layers.get(), Load::Ready);
        joined.insert(0, joining);
        joined.truncate(JOINED_KEPT);
        layers
    }

    /// One spec for each known release of Kubernetes, oldest first. It asks for all, and is `None` while they load.
    pub fn releases(self) -> Option<Vec<Arc<LoadedSpec>>> {
        let loads: Vec<_> =
            self.entries().iter().filter(|entry| entry.release).map(|entry| self.spec(&entry.name)).collect();
        if loads.contains(&Load::Loading) {
            return None;
        }
        let mut releases: Vec<Arc<LoadedSpec>> = Vec::new();
        for spec in loads.into_iter().filter_map(Load::ready).filter(|spec| spec.minor().is_some()) {
            if let Err(index) = releases.binary_search_by_key(&spec.minor(), |known| known.minor()) {
                releases.insert(index, spec);
            }
        }
        Some(releases)
    }

    /// Adds one of the user's specs, or replaces the one of that name.
    pub fn add(self, spec: LoadedSpec) -> Arc<LoadedSpec> {
        let spec = Arc::new(spec);
        let name = spec.name.as_str();
        self.remove(name);
        self.added.write().push(Entry {
            name: name.into(),
            title: spec.graph.specs.last().map_or(name, |spec| &spec.title).into(),
            release: spec.graph.release().is_some(),
            built_in: false,
            state: ArcRwSignal::new(Some(Load::Ready(spec.clone()))),
        });
        spec
    }

    pub fn remove(self, name: &str) {
        self.added.write().retain(|entry| entry.name != name);
        self.joined.write_value().retain(|joining| joining.specs.iter().all(|spec| spec.name != name));
    }

    /// Says that specs are about to be added. Until the result is dropped, an unknown name counts as loading.
    pub fn expect(self) -> Expectation {
        self.expected.update(|count| *count += 1);
        Expectation(self)
    }

    /// Forgets failed downloads, so that they are tried again.
    pub fn retry(self) {
        for entry in self.built_in.get_value() {
            if matches!(entry.state.get_untracked(), Some(Load::Failed(_))) {
                entry.state.set(None);
            }
        }
    }

    fn download(self, entry: Entry) {
        let Some(source) = self.site().specs.iter().find(|spec| spec.name == entry.name).cloned() else { return };
        *entry.state.write_untracked() = Some(Load::Loading);
        spawn_local(async move {
            entry.state.set(Some(match LoadedSpec::download(&source).await {
                Ok(spec) => Load::Ready(Arc::new(spec)),
                Err(why) => Load::Failed(format!("{} could not be loaded: {why}.", source.title)),
            }));
        });
    }
}

/// Takes titles and names. Two versions of one API often share a title, and then each gets its name too.
fn distinct_titles(specs: Vec<(&str, &str)>) -> Vec<String> {
    let title = |&(title, name): &(&str, &str)| match specs.iter().filter(|(other, _)| *other == title).count() {
        1 => title.to_owned(),
        _ => format!("{title} ({name})"),
    };
    specs.iter().map(title).collect()
}
