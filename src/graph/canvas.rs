//! The frame around the drawing: panning, zooming, and moving between boxes by keyboard.

use kindex_reference::neighbourhood::{Neighbourhood, PlacedBox};
use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::viewport::{Point, Viewport};
use crate::context::use_app;
use crate::ui::{closest, focus, listen};

const ZOOM_STEP: f64 = 1.25;
/// A pointer that has moved this many pixels is dragging, and its release is no click.
const DRAG: f64 = 4.0;
/// The room kept around a box that has the focus.
const CLEARANCE: f64 = 24.0;

#[derive(Clone, Copy)]
struct Frame {
    element: NodeRef<Div>,
    drawing: Memo<Neighbourhood>,
    viewport: RwSignal<Viewport>,
    /// The pointers that are down, by their ids, and where each last was.
    pointers: StoredValue<Vec<(i32, Point)>>,
    has_dragged: StoredValue<bool>,
}

/// The children are further controls. `activate` gets the index of the box that was chosen.
#[component]
pub fn Canvas(
    drawing: Memo<Neighbourhood>,
    svg: Memo<String>,
    activate: Callback<usize>,
    children: Children,
) -> impl IntoView {
    let (element, viewport, pointers, has_dragged) = Default::default();
    let frame = Frame { element, drawing, viewport, pointers, has_dragged };
    let is_embedded = use_app().router.is_embedded();
    let resized = Trigger::new();
    listen(&window(), ev::resize, move |_| resized.notify());
    // A phone's height changes as it scrolls, which must not move the drawing.
    let width = Memo::new(move |_| {
        resized.track();
        window().inner_width().ok().and_then(|width| width.as_f64())
    });
    Effect::new(move || {
        element.track();
        _ = width.get();
        viewport
            .set(drawing.with(|drawing| Viewport::starting(size(drawing), frame.size(), middle(&drawing.nodes[0]))));
    });
    let on_wheel = move |event: WheelEvent| {
        // In somebody else's page, the wheel alone scrolls that page.
        if event.ctrl_key() || event.meta_key() || !is_embedded {
            frame.wheel(&event);
        }
    };
    let on_click = move |event: MouseEvent| {
        if let Some(index) = node_of(&event).filter(|_| !has_dragged.get_value()) {
            activate.run(index);
        }
    };
    view! {
        <div class="toolbar graph-controls">
            {children()}
            <button type="button" class="button" aria-label="Zoom out" on:click=move |_| frame.zoom(1.0 / ZOOM_STEP)>"−"</button>
            <button type="button" class="button" aria-label="Zoom in" on:click=move |_| frame.zoom(ZOOM_STEP)>"+"</button>
            <button type="button" class="button" on:click=move |_| frame.fit()>"Fit"</button>
        </div>
        <div
            class="graph-frame"
            node_ref=element
            on:pointerdown=move |event| frame.press(&event)
            on:pointerup=move |event| frame.release(&event)
            on:pointercancel=move |event| frame.release(&event)
            on:pointermove=move |event| _ = frame.drag(&event)
            on:click=on_click
            on:wheel=on_wheel
            on:keydown=move |event| _ = frame.key(&event, activate)
            on:focusin=move |event| _ = frame.reveal(&event)
        >
            <div class="graph-sheet" style:transform=move || viewport.get().transform() inner_html=svg></div>
        </div>
        <p class="muted graph-hint">
            "Arrows point from a type to what it holds. Click a box to move there, drag to pan, scroll or pinch to zoom. "
            "By keyboard: arrow keys, Enter, + and −."
        </p>
    }
}

impl Frame {
    fn size(self) -> Point {
        self.element
            .get_untracked()
            .map_or((1.0, 1.0), |frame| (frame.client_width().into(), frame.client_height().into()))
    }

    fn zoom(self, factor: f64) {
        let (width, height) = self.size();
        self.viewport.write().zoom(factor, (width / 2.0, height / 2.0));
    }

    fn fit(self) {
        self.viewport.set(Viewport::fitting(size(&self.drawing.read_untracked()), self.size()));
    }

    /// From the frame's corner.
    fn position(self, event: &MouseEvent) -> Point {
        let corner = self.element.get_untracked().map(|frame| frame.get_bounding_client_rect());
        let (left, top) = corner.map_or((0.0, 0.0), |corner| (corner.left(), corner.top()));
        (f64::from(event.client_x()) - left, f64::from(event.client_y()) - top)
    }

    fn wheel(self, event: &WheelEvent) {
        event.prevent_default();
        self.viewport.write().zoom(1.0 - event.delta_y().clamp(-80.0, 80.0) / 400.0, self.position(event));
    }

    fn press(self, event: &PointerEvent) {
        if event.is_primary() {
            self.pointers.write_value().clear();
            self.has_dragged.set_value(false);
        }
        self.pointers.write_value().push((event.pointer_id(), self.position(event)));
    }

    fn release(self, event: &PointerEvent) {
        self.pointers.write_value().retain(|(id, _)| *id != event.pointer_id());
    }

    fn drag(self, event: &PointerEvent) -> Option<()> {
        let mut pointers = self.pointers.write_value();
        let moved = pointers.iter().position(|(id, _)| *id == event.pointer_id()).filter(|_| event.buttons() != 0)?;
        let (from, to) = (pointers[moved].1, self.position(event));
        let by = (to.0 - from.0, to.1 - from.1);
        match pointers.iter().find(|(id, _)| *id != event.pointer_id()) {
            Some(&(_, other)) => self.viewport.write().pinch(other, from, to),
            None if self.has_dragged.get_value() || by.0.abs() + by.1.abs() > DRAG => self.viewport.write().pan(by),
            None => return None,
        }
        pointers[moved].1 = to;
        self.has_dragged.set_value(true);
        self.element.get_untracked()?.set_pointer_capture(event.pointer_id()).ok()
    }

    fn key(self, event: &KeyboardEvent, activate: Callback<usize>) -> Option<()> {
        let from = node_of(event).filter(|_| !(event.ctrl_key() || event.meta_key() || event.alt_key()))?;
        let step = |right, down| {
            let to = self.drawing.read_untracked().step(from, right, down)?;
            focus(&self.element.get_untracked()?.query_selector(&format!("[data-node='{to}']")).ok()??);
            Some(())
        };
        match event.key().as_str() {
            "ArrowLeft" => _ = step(-1, 0),
            "ArrowRight" => _ = step(1, 0),
            "ArrowUp" => _ = step(0, -1),
            "ArrowDown" => _ = step(0, 1),
            "Enter" | " " => activate.run(from),
            "+" | "=" => self.zoom(ZOOM_STEP),
            "-" => self.zoom(1.0 / ZOOM_STEP),
            "0" => self.fit(),
            _ => return None,
        }
        event.prevent_default();
        Some(())
    }

    /// Brings a box into view when the keyboard has moved to it.
    fn reveal(self, event: &Event) -> Option<()> {
        closest(event, ":focus-visible")?;
        let drawing = self.drawing.read_untracked();
        let node = drawing.nodes.get(node_of(event)?)?;
        self.viewport.write().reveal(middle(node), (f64::from(node.width) / 2.0 + CLEARANCE, CLEARANCE), self.size());
        Some(())
    }
}

fn node_of(event: &Event) -> Option<usize> {
    closest(event, "[data-node]")?.get_attribute("data-node")?.parse().ok()
}

fn size(drawing: &Neighbourhood) -> Point {
    (drawing.width.into(), drawing.height.into())
}

fn middle(node: &PlacedBox) -> Point {
    ((node.x + node.width / 2).into(), node.y.into())
}
