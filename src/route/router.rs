//! The current route, and moving between routes: in the URL for the page, in memory for an element.

use leptos::ev;
use leptos::prelude::*;
use web_sys::{HtmlElement, MouseEvent};

use super::Route;
use super::address::{self, HistoryEntry};
use super::bookmarks::{Bookmark, Bookmarks, VISITS_KEPT};
use crate::ui::{closest, forgetting_readers, listen};

#[derive(Clone, Copy)]
pub struct Router {
    pub route: Signal<Route>,
    current: RwSignal<Visit>,
    /// How views read `current`.
    shown: Signal<Visit>,
    bookmarks: StoredValue<Bookmarks>,
    /// An element's own history.
    earlier: RwSignal<Vec<Visit>>,
    /// For an element, the URL of the whole site, where its links lead when opened in another tab.
    site_url: Option<StoredValue<String>>,
}

/// An entry of the history.
#[derive(Clone)]
struct Visit {
    number: u32,
    route: Route,
}

impl Visit {
    fn new(route: Route) -> Self {
        Self { number: (js_sys::Math::random() * f64::from(u32::MAX)) as u32, route }
    }

    /// The browser's current entry, which gets a number if it has none.
    fn in_browser() -> Self {
        let mut visit = Self::new(Route::parse(&location().hash().unwrap_or_default()));
        if let Ok(history) = window().history() {
            match history.state().ok().and_then(|state| state.as_f64()) {
                Some(number) => visit.number = number as u32,
                None => _ = history.replace_state(&visit.number.into(), ""),
            }
        }
        visit
    }
}

impl Router {
    pub fn for_page() -> Self {
        let router = Self::new(Visit::in_browser(), Bookmarks::restore(), None);
        listen(&window(), ev::popstate, move |_| {
            address::drop_waiting();
            router.current.set(Visit::in_browser());
        });
        listen(&window(), ev::pagehide, move |_| router.bookmarks.read_value().store());
        router
    }

    pub fn for_element(site_url: String) -> Self {
        Self::new(Visit::new(Route::default()), Bookmarks::default(), Some(site_url))
    }

    fn new(visit: Visit, bookmarks: Bookmarks, site_url: Option<String>) -> Self {
        let current = RwSignal::new(visit);
        let shown = forgetting_readers(current);
        Self {
            route: Signal::derive(move || shown.get().route),
            current,
            shown,
            bookmarks: StoredValue::new(bookmarks),
            earlier: RwSignal::new(Vec::new()),
            site_url: site_url.map(StoredValue::new),
        }
    }

    /// Whether this is an element in somebody else's page, whose URL, title and storage are not ours.
    pub fn is_embedded(self) -> bool {
        self.site_url.is_some()
    }

    /// For a link's `href`. Clicks on such links are followed without any handler.
    pub fn href(self, route: &Route) -> String {
        format!("{}{route}", self.site_url.map(|url| url.get_value()).unwrap_or_default())
    }

    /// The route of a link that `href` wrote.
    pub fn route_of(self, link: &web_sys::Element) -> Option<Route> {
        link.get_attribute("href")?.strip_prefix(&self.href(&Route::default())).map(Route::parse)
    }

    /// The whole URL, to hand to somebody.
    pub fn url(self, route: &Route) -> String {
        let here = location().href().unwrap_or_default();
        let page = if self.is_embedded() { "" } else { here.split('#').next().unwrap_or_default() };
        format!("{page}{}", self.href(route))
    }

    pub fn push(self, route: Route) {
        let from = self.current.get_untracked();
        if route == from.route {
            return;
        }
        let visit = Visit::new(route);
        if self.is_embedded() {
            self.earlier.update(|earlier| {
                earlier.push(from);
                earlier.drain(..earlier.len().saturating_sub(VISITS_KEPT));
            });
        } else {
            address::write(HistoryEntry { number: visit.number, url: visit.route.to_string(), is_new: true });
        }
        self.current.set(visit);
    }

    /// Moves without a step for the back button.
    pub fn replace(self, route: Route) {
        let Visit { number, route: from } = self.current.get_untracked();
        if route == from {
            return;
        }
        if !self.is_embedded() {
            address::write(HistoryEntry { number, url: route.to_string(), is_new: false });
        }
        self.current.set(Visit { number, route });
    }

    /// Forgets an element's history and starts at this route.
    pub fn restart(self, route: Route) {
        self.earlier.set(Vec::new());
        self.current.set(Visit::new(route));
    }

    /// Whether an element has somewhere to go `back` to.
    pub fn can_go_back(self) -> bool {
        !self.earlier.read().is_empty()
    }

    pub fn back(self) {
        let visit = self.earlier.write().pop();
        if let Some(visit) = visit {
            self.current.set(visit);
        }
    }

    /// The number of the current entry in the history. `replace` keeps it.
    pub fn visit(self) -> u32 {
        self.shown.get().number
    }

    /// Reads or changes what will be restored when the user comes back to this visit.
    pub fn bookmark<T>(self, access: impl FnOnce(&mut Bookmark) -> T) -> T {
        access(self.bookmarks.write_value().of(self.current.read_untracked().number))
    }

    pub fn follow_links_in(self, root: &HtmlElement) {
        listen(root, ev::click, move |event| {
            if let Some(route) = self.clicked_route(&event) {
                event.prevent_default();
                self.push(route);
            }
        });
    }

    fn clicked_route(self, event: &MouseEvent) -> Option<Route> {
        if event.default_prevented() || event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key() {
            return None;
        }
        self.route_of(&closest(event, "a[href]:not([target])")?)
    }
}
