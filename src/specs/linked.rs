//! Specs that a URL names: `?spec=` in the page, `spec` on an element. They are never kept.

use std::sync::Arc;

use kindex_graph::spec_file::{free_name, spec_name};
use web_sys::{Url, UrlSearchParams};

use super::import::ImportWorker;
use crate::library::{Library, LoadedSpec};

#[derive(Clone, PartialEq)]
pub struct Link {
    pub name: String,
    pub url: String,
}

impl Link {
    /// The specs that a URL of the site links, with their names reserved. The same URL always gives the same names,
    /// whatever the browser keeps, so a route means the same to all who open it.
    pub fn all_in(site_url: &str, library: Library) -> Vec<Self> {
        let query = Url::new(site_url).and_then(|url| UrlSearchParams::new_with_str(&url.search()));
        let mut links: Vec<Self> = Vec::new();
        for url in query.iter().flat_map(|query| query.get_all("spec")).filter_map(|url| url.as_string()) {
            if !url.is_empty() && links.iter().all(|link| link.url != url) {
                let name = free_name(&spec_name(&url), &|name| library.is_reserved(name));
                library.reserve(&name);
                links.push(Self { name, url });
            }
        }
        links
    }

    pub async fn load(self, importer: ImportWorker) -> Result<Arc<LoadedSpec>, String> {
        importer.import(&mut importer.download(self.name, &[self.url]).await?, true).await
    }
}
