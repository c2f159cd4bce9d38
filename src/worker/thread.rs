//! One running web worker. The other side is web/worker.ts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use js_sys::{Array, JSON, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, ErrorEvent, MessageEvent, Url};

use super::Failure;

pub enum Event {
    Progress(Vec<u8>),
    Reply(Vec<u8>),
    Died(String),
}

/// Dropping it ends the worker.
pub struct Thread {
    worker: web_sys::Worker,
    inbox: Rc<Inbox>,
    launcher: Option<String>,
    _listener: Closure<dyn Fn(web_sys::Event)>,
}

#[derive(Default)]
struct Inbox {
    waiting: RefCell<Option<(u32, UnboundedSender<Event>)>>,
    dead: Cell<bool>,
}

impl Thread {
    pub fn start(script: &str, wasm: &str) -> Result<Self, Failure> {
        let launcher = launcher(script)?;
        let worker = web_sys::Worker::new(launcher.as_deref().unwrap_or(script))?;
        let inbox = Rc::new(Inbox::default());
        let receiver = inbox.clone();
        let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event| receiver.receive(&event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        worker.post_message(&wasm.into())?;
        Ok(Self { worker, inbox, launcher, _listener: listener })
    }

    pub fn is_alive(&self) -> bool {
        !self.inbox.dead.get()
    }

    pub fn post(
        &self,
        id: u32,
        request: &[u8],
        attachments: &[Uint8Array],
    ) -> Result<UnboundedReceiver<Event>, Failure> {
        let (sender, events) = unbounded();
        self.inbox.waiting.replace(Some((id, sender)));
        let request = Uint8Array::from(request);
        let message = Array::of3(&id.into(), &request, &attachments.iter().collect::<Array>());
        self.worker.post_message_with_transfer(&message, &Array::of1(&request.buffer()))?;
        Ok(events)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        if let Some(launcher) = &self.launcher {
            let _ = Url::revoke_object_url(launcher);
        }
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
        let bytes = || message.get(2).unchecked_into::<Uint8Array>().to_vec();
        let event = match message.get(1).as_string().as_deref() {
            Some("progress") => Event::Progress(bytes()),
            Some("reply") => Event::Reply(bytes()),
            _ => return self.die(message.get(2).as_string().unwrap_or_default()),
        };
        // Another id is that of a request whose caller has gone.
        if let Some((id, sender)) = &*self.waiting.borrow()
            && message.get(0) == *id
        {
            let _ = sender.unbounded_send(event);
        }
    }

    fn die(&self, reason: String) {
        self.dead.set(true);
        if let Some((_, sender)) = self.waiting.take() {
            let _ = sender.unbounded_send(Event::Died(reason));
        }
    }
}

/// A worker's script must come from the page's origin, so one from elsewhere is loaded by a blob that does.
fn launcher(script: &str) -> Result<Option<String>, JsValue> {
    if script.starts_with("blob:") || script.starts_with(&format!("{}/", leptos::prelude::window().origin())) {
        return Ok(None);
    }
    let source = format!("importScripts({})", JSON::stringify(&script.into())?);
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&source.into()), &options)?;
    Url::create_object_url_with_blob(&blob).map(Some)
}

impl From<JsValue> for Failure {
    fn from(error: JsValue) -> Self {
        Self::Died(error.unchecked_into::<js_sys::Object>().to_string().into())
    }
}
