//! Specs as they are kept: their original files, which any later importer can read. See web/spec-store.ts.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::thrown;
use crate::library::Identity;

#[wasm_bindgen(raw_module = "kindex-web/spec-store")]
extern "C" {
    /// Its bytes stay outside this module's memory.
    #[derive(Clone)]
    pub type SpecFile;
    #[wasm_bindgen(js_name = specFile)]
    pub fn spec_file(path: &str, bytes: &Uint8Array) -> SpecFile;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &SpecFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &SpecFile) -> Uint8Array;

    type StoredSpec;
    #[wasm_bindgen(method, getter, js_name = catalogTitle)]
    fn catalog_title(this: &StoredSpec) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &StoredSpec) -> Vec<SpecFile>;

    #[wasm_bindgen(js_name = watchStore)]
    fn watch_store(changed: JsValue);
    #[wasm_bindgen(catch, js_name = listSpecs)]
    async fn list_specs() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = readSpec)]
    async fn read_spec(name: &str, revision: Option<&str>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = writeSpec)]
    async fn write_spec(listed: &str, identity: &str, title: Option<&str>, files: Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = renameSpec)]
    async fn rename_spec(listed: &str, identity: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = forgetSpec)]
    async fn forget_spec(name: &str) -> Result<(), JsValue>;
}

/// All that importing a spec takes.
pub struct Original {
    pub name: String,
    /// Set for an entry of the catalog.
    pub catalog_title: Option<String>,
    pub files: Vec<SpecFile>,
}

impl Original {
    pub fn new(name: String, files: Vec<SpecFile>) -> Self {
        Self { name, catalog_title: None, files }
    }
}

/// What the store held at one moment. A change that was decided on it is made only if the store still holds just that.
#[derive(Default)]
pub struct Listing {
    pub specs: Vec<Identity>,
    json: String,
}

impl Listing {
    /// False when it stands in for a store that could not be read.
    pub fn is_read(&self) -> bool {
        !self.json.is_empty()
    }
}

#[derive(PartialEq)]
pub enum Written {
    Done,
    /// Another tab has changed the store since the listing, and nothing was written.
    Outdated,
}

/// Calls back, for as long as the page lives, when another tab may have changed the store.
pub fn watch(changed: impl Fn() + 'static) {
    watch_store(Closure::<dyn Fn()>::new(changed).into_js_value());
}

pub async fn list() -> Option<Listing> {
    let json = list_specs().await.ok()?.as_string()?;
    Some(Listing { specs: serde_json::from_str(&json).ok()?, json })
}

/// `None` when it has been removed or replaced since it was listed.
pub async fn read(spec: &Identity) -> Result<Option<Original>, String> {
    let stored: StoredSpec = read_spec(&spec.key, spec.revision.as_deref()).await.map_err(thrown)?.unchecked_into();
    let original = || Original { name: spec.key.clone(), catalog_title: stored.catalog_title(), files: stored.files() };
    Ok((!stored.is_undefined()).then(original))
}

pub async fn write(listing: &Listing, identity: &Identity, spec: &Original) -> Result<Written, String> {
    let files = spec.files.iter().collect();
    outcome(listing, write_spec(&listing.json, &to_json(identity), spec.catalog_title.as_deref(), files).await)
}

pub async fn rename(listing: &Listing, identity: &Identity) -> Result<Written, String> {
    outcome(listing, rename_spec(&listing.json, &to_json(identity)).await)
}

pub async fn forget(spec: &Identity) -> Result<(), String> {
    forget_spec(&spec.key).await.map_err(failure)
}

fn to_json(identity: &Identity) -> String {
    serde_json::to_string(identity).expect("an identity has only strings")
}

fn outcome(listing: &Listing, result: Result<JsValue, JsValue>) -> Result<Written, String> {
    match result.map_err(failure)?.is_truthy() {
        true => Ok(Written::Done),
        false if listing.is_read() => Ok(Written::Outdated),
        false => Err("this browser's storage could not be read".into()),
    }
}

fn failure(error: JsValue) -> String {
    if error.unchecked_ref::<js_sys::Error>().name() == "QuotaExceededError" {
        return "this browser's storage is full".into();
    }
    format!("this browser's storage is unavailable ({})", thrown(error).trim_end_matches('.'))
}
