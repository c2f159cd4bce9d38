//! See web/keep-focus.ts.

use js_sys::Function;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "kindex-web/keep-focus")]
extern "C" {
    #[wasm_bindgen(js_name = keepFocus)]
    fn watch(root: &HtmlElement) -> Function;
}

struct Watch(Function);

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.0.call0(&JsValue::NULL);
    }
}

/// Until the current component is removed, a control that vanishes hands the focus to the pane or list that held it.
pub fn keep_focus(root: &HtmlElement) {
    StoredValue::new_local(Watch(watch(root)));
}
