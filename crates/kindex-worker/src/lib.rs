//! What the two workers share. Each bin exports `answer` to web/worker.ts and passes its arguments to `exchange`.

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// Decodes a request, runs `handle` and encodes its reply.
///
/// `handle` also gets the request's attachments, and a function that sends a reply ahead of the last, as progress.
pub fn exchange<Request: DeserializeOwned, Reply: Serialize>(
    request: &[u8],
    attachments: Vec<Uint8Array>,
    progress: &Function,
    handle: impl FnOnce(Request, Vec<Vec<u8>>, &dyn Fn(&Reply)) -> Reply,
) -> Vec<u8> {
    let request = postcard::from_bytes(request).expect("the page and its workers are built together");
    let report = |reply: &Reply| {
        // Progress that is lost changes no result.
        let _ = progress.call1(&JsValue::NULL, &Uint8Array::from(encode(reply).as_slice()));
    };
    encode(&handle(request, attachments.iter().map(Uint8Array::to_vec).collect(), &report))
}

fn encode(reply: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(reply).expect("replies have only sized collections")
}
