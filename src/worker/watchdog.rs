//! Decides when a worker that has not answered is given up.

use std::time::Duration;

use futures::channel::oneshot::channel;
use leptos::prelude::set_timeout;

use super::Failure;

const TICK: Duration = Duration::from_millis(500);
/// How long a request may hold up newer work. Starting another worker costs far less.
const GRACE: Duration = Duration::from_secs(2);

/// What a request's worker is doing, as far as the page knows.
pub enum Progress {
    /// It is downloading its module, which takes as long as the network likes.
    Loading,
    Working,
    /// What it works on has changed since.
    Outdated,
}

/// Ends only when the worker should be replaced. It counts ticks, so that time asleep does not count.
pub async fn watch(limit: Duration, progress: impl Fn() -> Progress) -> Failure {
    let mut spent = Duration::ZERO;
    loop {
        let (tick, ticked) = channel();
        set_timeout(move || _ = tick.send(()), TICK);
        _ = ticked.await;
        let progress = progress();
        if !matches!(progress, Progress::Loading) {
            spent += TICK;
        }
        match progress {
            Progress::Outdated if spent >= GRACE => return Failure::Died("it was restarted for newer work".into()),
            _ if spent >= limit => return Failure::Hung(limit),
            _ => {}
        }
    }
}
