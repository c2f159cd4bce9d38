//! Makes a site from the built app and some specs: as files for a static host, or as one HTML file.

mod destination;
mod embed;
mod folder;
mod hosted;
mod page;
mod single_file;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzEncoder;
use kindex_graph::Packed;
use kindex_protocol::site::{BuiltInSpec, Offer, Site};
use sha2::{Digest, Sha256};

pub use destination::Destination;
pub use hosted::{Hosted, POLICY};

/// A site's files, by their paths from its root.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// Files in this folder are named by their contents, so they can be cached for ever.
pub const HASHED_FOLDER: &str = "assets/";

/// The files that the running app may ask for.
const APP_FILES: [&str; 7] =
    ["app.wasm", "app.css", "editor.js", "import-worker.js", "import.wasm", "validate-worker.js", "validate.wasm"];

/// The part of the app that first paint does without. A debug build is not split, and has none.
const APP_REST: &str = "app-rest.wasm";

const NOTICES: &str = "licenses.txt";

/// What a site is made from.
pub struct Contents {
    /// What the build made: `app/boot.js`, `examples/…`.
    pub assets: &'static [(&'static str, &'static [u8])],
    pub title: Option<String>,
    pub specs: Vec<SiteSpec>,
    /// The layers that open when the route names none.
    pub default_specs: Vec<String>,
    /// An example's URLs are paths among `assets`.
    pub offers: Vec<Offer>,
}

pub struct SiteSpec {
    pub name: String,
    pub title: String,
    pub release: bool,
    /// Whose it is, and under which licence. Empty for the user's own.
    pub notice: String,
    pub packed: Packed,
}

impl Contents {
    /// What both forms share: the description that the app starts from, and every file that it names.
    fn lay_out(&self) -> Result<(Site, Files)> {
        let mut files = Files::new();
        let mut site = Site { title: self.title.clone(), default_specs: self.default_specs.clone(), ..Site::default() };
        for name in APP_FILES.into_iter().chain(self.app_file(APP_REST).is_ok().then_some(APP_REST)) {
            site.assets.insert(name.into(), add_hashed(&mut files, name, self.app_file(name)?.into()));
        }
        for spec in &self.specs {
            site.specs.push(BuiltInSpec {
                name: spec.name.clone(),
                title: spec.title.clone(),
                release: spec.release,
                structure: add_hashed(&mut files, &format!("{}.bin", spec.name), spec.packed.structure.clone().into()),
                docs: add_hashed(&mut files, &format!("{}-docs.bin", spec.name), spec.packed.docs.clone().into()),
            });
        }
        let notices = self.specs.iter().map(|spec| spec.notice.as_str()).chain([self.app_text(NOTICES)?]);
        files.insert(NOTICES.into(), notices.collect::<String>().into_bytes().into());
        site.assets.insert(NOTICES.into(), NOTICES.into());
        for offer in &self.offers {
            let urls = if offer.example { self.add_example(&mut files, &offer.urls)? } else { offer.urls.clone() };
            site.offers.push(Offer { urls, ..offer.clone() });
        }
        Ok((site, files))
    }

    /// An example's files may refer to each other by name, so their folder takes the hash.
    fn add_example(&self, files: &mut Files, paths: &[String]) -> Result<Vec<String>> {
        let contents = paths.iter().map(|path| self.asset(path)).collect::<Result<Vec<_>>>()?;
        let hash = short_hash(&contents.concat());
        let add = |(path, bytes): (&String, &'static [u8])| {
            let path = format!("{HASHED_FOLDER}example-{hash}/{}", path.trim_start_matches("examples/"));
            files.insert(path.clone(), bytes.into());
            path
        };
        Ok(paths.iter().zip(contents).map(add).collect())
    }

    fn asset(&self, path: &str) -> Result<&'static [u8]> {
        let found = self.assets.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes);
        found.with_context(|| format!("this program was built without {path}; build it with `./dev build`"))
    }

    fn app_file(&self, name: &str) -> Result<&'static [u8]> {
        self.asset(&format!("app/{name}"))
    }

    fn app_text(&self, name: &str) -> Result<&'static str> {
        Ok(str::from_utf8(self.app_file(name)?)?)
    }
}

/// The `Content-Type` of one of a site's files.
pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("webmanifest") => "application/manifest+json",
        Some("bin") => "application/octet-stream",
        _ => "text/plain; charset=utf-8",
    }
}

/// Compressed as a web server would.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzipped = Vec::new();
    GzEncoder::new(bytes, Compression::default()).read_to_end(&mut gzipped).expect("reading memory does not fail");
    gzipped
}

/// Gives the file's path. It is plain ASCII whatever a spec is called, so it needs no escaping anywhere.
fn add_hashed(files: &mut Files, name: &str, bytes: Cow<'static, [u8]>) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
    let plain: String = stem.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '.').take(60).collect();
    // Some hosts hide files whose names start with a dot.
    let path = format!("{HASHED_FOLDER}{}-{}.{extension}", plain.trim_start_matches('.'), short_hash(&bytes));
    files.insert(path.clone(), bytes);
    path
}

fn short_hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))[..12].into()
}
