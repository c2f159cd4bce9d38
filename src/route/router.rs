//! The current route, and moving between routes: in the URL for the page, in memory for an element.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlElement, MouseEvent};

use super::Route;
use crate::ui::listen;

#[derive(Clone, Copy)]
pub struct Router {
    pub route: Memo<Route>,
    current: RwSignal<Route>,
    /// For an element, the URL of the whole site, where its links lead when opened in another tab.
    site_url: Option<StoredValue<String>>,
}

impl Router {
    pub fn for_page() -> Self {
        let in_url = || Route::parse(&location().hash().unwrap_or_default());
        let router = Self::new(in_url(), None);
        listen(&window(), ev::popstate, move |_| router.current.set(in_url()));
        router
    }

    fn new(route: Route, site_url: Option<String>) -> Self {
        let current = RwSignal::new(route);
        Self { route: Memo::new(move |_| current.get()), current, site_url: site_url.map(StoredValue::new) }
    }

    /// Whether this is an element in somebody else's page, whose URL, title and storage are not ours.
    pub fn is_embedded(self) -> bool {
        self.site_url.is_some()
    }

    /// For a link's `href`. Clicks on such links are followed without any handler.
    pub fn href(self, route: &Route) -> String {
        format!("{}{route}", self.site_url.map(|url| url.get_value()).unwrap_or_default())
    }

    /// The whole URL, to hand to somebody.
    pub fn url(self, route: &Route) -> String {
        let here = location().href().unwrap_or_default();
        let page = if self.is_embedded() { "" } else { here.split('#').next().unwrap_or_default() };
        format!("{page}{}", self.href(route))
    }

    pub fn push(self, route: Route) {
        if route == self.route.get_untracked() {
            return;
        }
        if let Some(history) = self.browser_history() {
            _ = history.push_state_with_url(&JsValue::NULL, "", Some(&route.to_string()));
        }
        self.current.set(route);
    }

    /// Moves without a step for the back button.
    pub fn replace(self, route: Route) {
        if let Some(history) = self.browser_history() {
            _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&route.to_string()));
        }
        self.current.set(route);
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
        let link = event.composed_path().get(0).dyn_into::<Element>().ok()?.closest("a[href]:not([target])").ok()??;
        let href = link.get_attribute("href")?;
        href.strip_prefix(&self.href(&Route::default())).map(Route::parse)
    }

    fn browser_history(self) -> Option<web_sys::History> {
        window().history().ok().filter(|_| !self.is_embedded())
    }
}
