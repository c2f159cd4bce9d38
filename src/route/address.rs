//! Writes the route to the browser's address bar.
//!
//! Safari throws after 100 writes in 10 s, which a held key exceeds. So past a burst, only the latest route is
//! written, a few times a second.

use std::cell::RefCell;
use std::time::Duration;

use js_sys::Date;
use leptos::prelude::{set_timeout, window};

const BURST: f64 = 40.0;
/// One more write is allowed after this many milliseconds. With the burst, that makes at most 80 in 10 s.
const INTERVAL: f64 = 250.0;

pub struct HistoryEntry {
    pub number: u32,
    pub url: String,
    /// It is a step for the back button, and does not take the current entry's place.
    pub is_new: bool,
}

#[derive(Default)]
struct AddressBar {
    waiting: Option<HistoryEntry>,
    /// When all writes so far will have been earned.
    paid_off: f64,
}

thread_local! {
    /// Global, as the address bar is.
    static ADDRESS: RefCell<AddressBar> = RefCell::default();
}

pub fn write(entry: HistoryEntry) {
    let earlier = ADDRESS.with_borrow_mut(|address| address.waiting.take());
    let is_new = entry.is_new || earlier.as_ref().is_some_and(|earlier| earlier.is_new);
    ADDRESS.with_borrow_mut(|address| address.waiting = Some(HistoryEntry { is_new, ..entry }));
    if earlier.is_none() {
        flush();
    }
}

/// For when the user has gone elsewhere.
pub fn drop_waiting() {
    ADDRESS.with_borrow_mut(|address| address.waiting = None);
}

fn flush() {
    ADDRESS.with_borrow_mut(|AddressBar { waiting, paid_off }| {
        let (Some(entry), Ok(history), now) = (&waiting, window().history(), Date::now()) else { return };
        let (number, url) = (entry.number.into(), Some(entry.url.as_str()));
        let written = *paid_off - now < BURST * INTERVAL
            && match entry.is_new {
                true => history.push_state_with_url(&number, "", url).is_ok(),
                false => history.replace_state_with_url(&number, "", url).is_ok(),
            };
        if written {
            (*waiting, *paid_off) = (None, paid_off.max(now) + INTERVAL);
        } else {
            set_timeout(flush, Duration::from_millis(INTERVAL as u64));
        }
    });
}
