//! Specs as they are kept: their original files, which any later importer can read. See web/spec-store.ts.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::thrown;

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

    #[wasm_bindgen(catch, js_name = storedNames)]
    async fn stored_names() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = storedSpec)]
    async fn stored_spec(name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = storeSpec)]
    async fn store_spec(name: &str, catalog_title: Option<&str>, files: Array) -> Result<(), JsValue>;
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

pub async fn names() -> Result<Vec<String>, String> {
    let names: Array = stored_names().await.map_err(thrown)?.unchecked_into();
    Ok(names.iter().filter_map(|name| name.as_string()).collect())
}

pub async fn read(name: &str) -> Result<Original, String> {
    let stored: StoredSpec = stored_spec(name).await.map_err(thrown)?.unchecked_into();
    Ok(Original { name: name.into(), catalog_title: stored.catalog_title(), files: stored.files() })
}

pub async fn write(spec: &Original) -> Result<(), String> {
    store_spec(&spec.name, spec.catalog_title.as_deref(), spec.files.iter().collect()).await.map_err(|error| {
        let is_full = error.unchecked_ref::<js_sys::Error>().name() == "QuotaExceededError";
        if is_full { "this browser's storage is full".into() } else { unavailable(&thrown(error)) }
    })
}

pub async fn forget(name: &str) -> Result<(), String> {
    forget_spec(name).await.map_err(thrown)
}

pub fn unavailable(cause: &str) -> String {
    format!("this browser's storage is unavailable ({})", cause.trim_end_matches('.'))
}
