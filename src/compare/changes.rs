//! A list of changes, the same on the Compare page and in the History tab.

use kindex_graph::{Graph, Place};
use kindex_reference::{Aspect, Change, Diff, Verb};
use leptos::prelude::*;

use crate::context::{App, use_app};
use crate::library::Layers;
use crate::route::{Page, Route};
use crate::ui::{Badge, Fold, Paged, badges, count_of};

const FIRST_ROWS: usize = 100;

type Compare = Box<dyn Fn(&Graph, &Graph) -> Diff + Send + Sync>;

/// A diff in parts, so that only the rewordings are drawn again when the descriptions arrive.
#[derive(Clone, Copy)]
pub struct LiveDiff {
    pub changes: Memo<Vec<Change>>,
    pub reworded: Memo<Vec<Change>>,
    notes: Memo<String>,
}

/// The specs in which a change is looked at: the old ones for what was removed.
#[derive(Clone, Copy)]
pub struct Links {
    app: App,
    specs: StoredValue<[Vec<String>; 2]>,
}

impl LiveDiff {
    pub fn new(old: Layers, new: Layers, compare: Compare) -> Self {
        let (old, new) = (StoredValue::new(old), StoredValue::new(new));
        let has_docs = Memo::new(move |_| old.read_value().need_docs() & new.read_value().need_docs());
        let diff = Memo::new(move |_| {
            _ = has_docs.get();
            compare(&old.read_value(), &new.read_value())
        });
        let part = |wanted: bool| {
            let is_wanted = move |change: &&Change| (change.aspect == Aspect::Description) == wanted;
            Memo::new(move |_| diff.read().changes.iter().filter(is_wanted).cloned().collect())
        };
        Self { changes: part(false), reworded: part(true), notes: Memo::new(move |_| diff.read().notes.join(" ")) }
    }
}

impl Links {
    pub fn between(old: &Layers, new: &Layers) -> Self {
        let specs = [old, new].map(|layers| layers.specs().iter().map(|spec| spec.name.clone()).collect());
        Self { app: use_app(), specs: StoredValue::new(specs) }
    }

    /// Tells a list from those of this title in other comparisons on the page.
    fn list_name(self, title: &str) -> String {
        format!("{title} {}", self.specs.read_value().concat().join(" "))
    }

    fn href(self, change: &Change) -> String {
        let specs = self.specs.read_value()[usize::from(change.verb != Verb::Removed)].clone();
        self.app.router.href(&Route::new(specs, Page::Place(change.place.clone())))
    }
}

/// The counts, and what was not compared.
pub fn summary(diff: LiveDiff) -> AnyView {
    let counts = move || {
        let changes = diff.changes.read();
        let (counted, mut counts) = (counted(&changes), Vec::new());
        for noun in ["type", "field", "operation"] {
            for verb in [Verb::Added, Verb::Removed, Verb::Changed] {
                let count = counted.iter().filter(|&&it| it == (noun, verb)).count();
                counts.extend((count > 0).then(|| format!("{} {}", count_of(count, noun), verb.word())));
            }
        }
        let breaking = changes.iter().filter(|change| change.breaking).count();
        let badge = match breaking {
            0 => (!counts.is_empty()).then(|| Badge::toned("nothing breaking", "success")),
            _ => Some(Badge::toned(format!("{breaking} breaking"), "error")),
        };
        (if counts.is_empty() { "Nothing differs.".into() } else { counts.join(", ") }, " ", badges([badge]))
    };
    view! { <p class="diff-summary">{counts} " " <span class="muted">{diff.notes}</span></p> }.into_any()
}

/// What each change counts as. All changes within one operation count once.
fn counted(changes: &[Change]) -> Vec<(&'static str, Verb)> {
    let same_operation = |one: &Change, other: &Change| is_to_operation(one) && one.place == other.place;
    let count_as = |changes: &[Change]| match (is_to_operation(&changes[0]), changes[0].path.is_empty()) {
        (true, true) => ("operation", changes[0].verb),
        (true, false) => ("operation", Verb::Changed),
        (false, true) => ("type", changes[0].verb),
        (false, false) => ("field", changes[0].verb),
    };
    changes.chunk_by(same_operation).map(count_as).collect()
}

pub fn is_to_operation(change: &Change) -> bool {
    matches!(change.place, Place::Operation(_))
}

/// Nothing when there are no changes.
pub fn folded(title: &'static str, changes: Vec<Change>, links: Links, names_types: bool) -> Option<AnyView> {
    let summary = (!changes.is_empty()).then(|| format!("{title} ({})", changes.len()))?.into_any();
    let content = move || change_list(title, changes.clone(), links, names_types);
    Some(view! { <Fold name=links.list_name(title) summary content /> }.into_any())
}

/// `names_types` is false where every change is to one kind.
pub fn change_list(title: &str, changes: Vec<Change>, links: Links, names_types: bool) -> AnyView {
    let (name, count) = (links.list_name(title), changes.len());
    view! { <Paged name class="changes" count first=FIRST_ROWS item=move |at| row(&changes[at], links, names_types) /> }
        .into_any()
}

fn row(change: &Change, links: Links, names_type: bool) -> AnyView {
    let (owner, package) = change.owner();
    let (sign, tone) = match change.verb {
        Verb::Added => ("+", "success"),
        Verb::Removed => ("−", "error"),
        Verb::Changed => ("~", "warning"),
    };
    let owner = (names_type || change.path.is_empty()).then_some(owner);
    let path = change.path.join(".");
    let name: Vec<&str> = owner.into_iter().chain(Some(&*path).filter(|path| !path.is_empty())).collect();
    let detail = if change.aspect == Aspect::Description {
        let [start, went, came, end] = change.rewording().map(String::from);
        view! { <span class="rewording">{start} <del>{went}</del> <ins>{came}</ins> {end}</span> }.into_any()
    } else {
        view! { <span class="muted">{change.summary()}</span> }.into_any()
    };
    view! {
        <span class=format!("change-sign {tone}") role="img" aria-label=change.verb.word()>{sign}</span>
        <span class="change">
            <a href=links.href(change)>{name.join(if is_to_operation(change) { " " } else { "." })}</a> " " {detail} " "
            {badges([change.breaking.then(|| Badge::toned("breaking", "error"))])}
        </span>
        <span class="package">{names_type.then_some(package)}</span>
    }
    .into_any()
}
