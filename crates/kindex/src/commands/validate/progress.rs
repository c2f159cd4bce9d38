//! A running count on the terminal, once the work has taken long enough to wonder about.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    documents: Arc<AtomicUsize>,
    /// The thread ends when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start() -> Self {
        let documents = Arc::new(AtomicUsize::new(0));
        let painter = stderr().is_terminal().then(|| {
            let ((sender, receiver), documents) = (channel(), documents.clone());
            let paint = move || {
                let mut shown = 0;
                while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    shown = documents.load(Ordering::Relaxed);
                    if shown > 0 {
                        let _ = write!(stderr(), "{CLEAR_LINE}Checking: {shown} documents so far");
                    }
                }
                if shown > 0 {
                    let _ = write!(stderr(), "{CLEAR_LINE}");
                }
            };
            (sender, std::thread::spawn(paint))
        });
        Self { documents, painter }
    }

    pub fn advance(&self, documents: usize) {
        self.documents.fetch_add(documents, Ordering::Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.painter.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
