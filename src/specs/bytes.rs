//! Copying a file of many megabytes without holding up the page.

use js_sys::Uint8Array;

use crate::ui::Pace;

const SLICE_BYTES: u32 = 1 << 20;

/// A new array with the parts one after another.
pub async fn joined(parts: &[Uint8Array]) -> Uint8Array {
    let whole = Uint8Array::new_with_length(parts.iter().map(Uint8Array::length).sum());
    let (mut pace, mut offset) = (Pace::start(), 0);
    for part in parts {
        for start in (0..part.length()).step_by(SLICE_BYTES as usize) {
            whole.set(&part.subarray(start, start + SLICE_BYTES), offset + start);
            pace.yield_to_browser().await;
        }
        offset += part.length();
    }
    whole
}
