//! Long work on the page's thread, cut into tasks so that the page keeps answering.

use js_sys::Date;
use wasm_bindgen::prelude::*;

/// In milliseconds.
const TASK_LENGTH: f64 = 8.0;

#[wasm_bindgen(raw_module = "kindex-web/next-task")]
extern "C" {
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();
}

pub struct Pace {
    task_start: f64,
}

impl Pace {
    pub fn start() -> Self {
        Self { task_start: Date::now() }
    }

    /// Call it between steps. It waits only when the task has grown long, so short work is not delayed.
    pub async fn yield_to_browser(&mut self) {
        if Date::now() - self.task_start > TASK_LENGTH {
            next_task().await;
            *self = Self::start();
        }
    }
}
