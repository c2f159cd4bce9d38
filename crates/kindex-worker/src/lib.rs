//! What the two workers share. Each bin exports `answer` to web/worker.ts and passes its arguments to `exchange`.

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Decodes a request, runs `handle` on it and its attachments, and encodes the reply.
pub fn exchange<Request: DeserializeOwned, Reply: Serialize>(
    request: &[u8],
    attachments: Vec<Uint8Array>,
    handle: impl FnOnce(Request, Vec<Vec<u8>>) -> Reply,
) -> Vec<u8> {
    let request = postcard::from_bytes(request).expect("the page and its workers are built together");
    let reply = handle(request, attachments.iter().map(Uint8Array::to_vec).collect());
    postcard::to_allocvec(&reply).expect("replies have only sized collections")
}
