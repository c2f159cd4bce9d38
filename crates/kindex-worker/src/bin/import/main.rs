//! The worker that imports.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn answer(request: &[u8], attachments: Vec<Uint8Array>, progress: &Function) -> Vec<u8> {
    kindex_worker::exchange(request, attachments, progress, |(), _, _| ())
}
