//! Fills in index.html.

use anyhow::Result;
use kindex_protocol::site::Site;

use crate::Contents;

impl Contents {
    /// The page, with its title, its description of the site, and these further elements.
    pub(super) fn page(&self, site: &Site, head: &[String], body: &[String]) -> Result<String> {
        let title = self.title.as_deref().unwrap_or("Kindex").replace('&', "&amp;").replace('<', "&lt;");
        let head = format!("{}\n<title>{title}</title>", head.join("\n"));
        // `<` occurs only inside strings, where JSON can escape it, so nothing in them can end the element.
        let json = serde_json::to_string(site)?.replace('<', "\\u003c");
        let body = format!("<script type=\"application/json\" id=\"kindex-site\">{json}</script>\n{}", body.join("\n"));
        let template = self.app_text("index.html")?;
        Ok(template.replacen("<!-- kindex:head -->", &head, 1).replacen("<!-- kindex:body -->", &body, 1))
    }
}
