//! After a panic no Rust can be trusted to run, so web/crash.ts tells the user.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "kindex-web/crash")]
extern "C" {
    #[wasm_bindgen(js_name = reportCrashIn)]
    pub fn report_in(root: &HtmlElement, is_embedded: bool);
    #[wasm_bindgen(js_name = reportCrash)]
    fn report();
}

pub fn set_hook() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        report();
    }));
}
