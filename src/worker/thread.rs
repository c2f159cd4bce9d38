//! One running web worker. The other side is web/worker.ts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::oneshot::{Receiver, Sender, channel};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent};

use super::Failure;

#[wasm_bindgen(raw_module = "kindex-web/start-worker")]
extern "C" {
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker(script: &str, wasm: &str) -> Result<web_sys::Worker, JsValue>;
}

type Answer = Result<Vec<u8>, Failure>;

/// Dropping it ends the worker.
pub struct Thread {
    worker: web_sys::Worker,
    inbox: Rc<Inbox>,
    _listener: Closure<dyn Fn(web_sys::Event)>,
}

#[derive(Default)]
struct Inbox {
    waiting: RefCell<Option<(u32, Sender<Answer>)>>,
    dead: Cell<bool>,
    loading: Cell<bool>,
}

impl Thread {
    pub fn start(script: &str, wasm: &str) -> Result<Self, Failure> {
        let worker = start_worker(script, wasm)?;
        let inbox = Rc::new(Inbox::default());
        let receiver = inbox.clone();
        let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event| receiver.receive(&event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Self { worker, inbox, _listener: listener })
    }

    pub fn is_alive(&self) -> bool {
        !self.inbox.dead.get()
    }

    pub fn is_loading(&self) -> bool {
        self.inbox.loading.get()
    }

    pub fn post(&self, id: u32, request: &[u8], attachments: &[Uint8Array]) -> Result<Receiver<Answer>, Failure> {
        let (sender, answer) = channel();
        self.inbox.waiting.replace(Some((id, sender)));
        let request = Uint8Array::from(request);
        let message = Array::of3(&id.into(), &request, &attachments.iter().collect::<Array>());
        let buffers: Array = attachments.iter().chain([&request]).map(Uint8Array::buffer).collect();
        self.worker.post_message_with_transfer(&message, &buffers)?;
        Ok(answer)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

impl Inbox {
    fn receive(&self, event: &web_sys::Event) {
        let Some(message) = event.dyn_ref::<MessageEvent>() else {
            // The failure is shown in the page, so it need not reach the window's error handlers.
            event.prevent_default();
            let reason = event.dyn_ref().map_or_else(|| "its script did not load".into(), ErrorEvent::message);
            return self.die(reason);
        };
        let message: Array = message.data().unchecked_into();
        if message.get(1) == "loading" {
            return self.loading.set(message.get(2).is_truthy());
        }
        if message.get(1) != "reply" {
            return self.die(message.get(2).as_string().unwrap_or_default());
        }
        // Another id is that of a request whose caller has gone.
        if let Some((_, sender)) = self.waiting.borrow_mut().take_if(|(id, _)| message.get(0) == *id) {
            let _ = sender.send(Ok(message.get(2).unchecked_into::<Uint8Array>().to_vec()));
        }
    }

    fn die(&self, reason: String) {
        self.dead.set(true);
        if let Some((_, sender)) = self.waiting.take() {
            let _ = sender.send(Err(Failure::Died(reason)));
        }
    }
}

impl From<JsValue> for Failure {
    fn from(error: JsValue) -> Self {
        Self::Died(error.unchecked_into::<js_sys::Object>().to_string().into())
    }
}
