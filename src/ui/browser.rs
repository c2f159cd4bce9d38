//! Listeners and timing.

use std::time::Duration;

use leptos::ev::EventDescriptor;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

/// Listens until the current component is removed.
pub fn listen<E: EventDescriptor<EventType: JsCast>>(
    target: &EventTarget,
    event: E,
    handler: impl Fn(E::EventType) + 'static,
) {
    Listener::keep(target, event.name().into(), Box::new(move |event| handler(event.unchecked_into())));
}

/// Runs once the next frame is on screen.
pub fn after_paint(work: impl FnOnce() + 'static) {
    let work: Box<dyn FnOnce()> = Box::new(work);
    request_animation_frame(move || set_timeout(work, Duration::ZERO));
}

struct Listener {
    target: EventTarget,
    name: String,
    handler: Closure<dyn Fn(JsValue)>,
}

impl Listener {
    fn keep(target: &EventTarget, name: String, handler: Box<dyn Fn(JsValue)>) {
        let handler = Closure::wrap(handler);
        _ = target.add_event_listener_with_callback(&name, handler.as_ref().unchecked_ref());
        StoredValue::new_local(Self { target: target.clone(), name, handler });
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.target.remove_event_listener_with_callback(&self.name, self.handler.as_ref().unchecked_ref());
    }
}
