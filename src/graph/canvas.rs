//! The frame around the drawing: panning, zooming, and moving between boxes by keyboard.

use kindex_graph::neighbourhood::{Neighbourhood, Node};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::viewport::{Point, Viewport};
use crate::context::use_app;
use crate::ui::{closest, focus};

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
    /// Where the pointer last was, while its button is down, and whether it has dragged.
    pointer: StoredValue<(Option<Point>, bool)>,
}

/// The children are further controls. `activate` gets the index of the box that was chosen.
#[component]
pub fn Canvas(
    drawing: Memo<Neighbourhood>,
    svg: Memo<String>,
    activate: Callback<usize>,
    children: Children,
) -> impl IntoView {
    let (element, viewport, pointer) = Default::default();
    let frame = Frame { element, drawing, viewport, pointer };
    let is_embedded = use_app().router.is_embedded();
    Effect::new(move || {
        element.track();
        viewport
            .set(drawing.with(|drawing| Viewport::starting(size(drawing), frame.size(), middle(&drawing.nodes[0]))));
    });
    let on_wheel = move |event: WheelEvent| {
        // In somebody else's page, the wheel alone scrolls that page.
        if event.ctrl_key() || event.meta_key() || !is_embedded {
            frame.wheel(&event);
        }
    };
    let on_click = move |event: web_sys::MouseEvent| {
        if let Some(index) = node_of(&event).filter(|_| !pointer.get_value().1) {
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
            on:pointerdown=move |event| pointer.set_value((Some(position(&event)), false))
            on:pointermove=move |event| _ = frame.drag(&event)
            on:click=on_click
            on:wheel=on_wheel
            on:keydown=move |event| _ = frame.key(&event, activate)
            on:focusin=move |event| _ = frame.reveal(&event)
        >
            <div class="graph-sheet" style:transform=move || viewport.get().transform() inner_html=svg></div>
        </div>
        <p class="muted graph-hint">
            "Arrows point from a type to what it holds. Click a box to move there, drag to pan, scroll to zoom. "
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

    fn wheel(self, event: &WheelEvent) -> Option<()> {
        event.prevent_default();
        let corner = self.element.get_untracked()?.get_bounding_client_rect();
        let fixed = (f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top());
        self.viewport.write().zoom(1.0 - event.delta_y().clamp(-80.0, 80.0) / 400.0, fixed);
        Some(())
    }

    fn drag(self, event: &PointerEvent) -> Option<()> {
        let (last, has_dragged) = self.pointer.get_value();
        if event.buttons() == 0 {
            self.pointer.set_value((None, false));
            return None;
        }
        let (last, now) = (last?, position(event));
        let by = (now.0 - last.0, now.1 - last.1);
        if has_dragged || by.0.abs() + by.1.abs() > DRAG {
            self.pointer.set_value((Some(now), true));
            self.viewport.write().pan(by);
            _ = self.element.get_untracked()?.set_pointer_capture(event.pointer_id());
        }
        Some(())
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

fn position(event: &PointerEvent) -> Point {
    (event.client_x().into(), event.client_y().into())
}

fn size(drawing: &Neighbourhood) -> Point {
    (drawing.width.into(), drawing.height.into())
}

fn middle(node: &Node) -> Point {
    ((node.x + node.width / 2).into(), node.y.into())
}
