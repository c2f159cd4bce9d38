//! Which part of a drawing shows in its frame.

pub type Point = (f64, f64);

const SCALES: (f64, f64) = (0.05, 3.0);
/// A drawing starts whole if it then is still legible, and otherwise in part, at a size that is easy to read.
const LEGIBLE: f64 = 0.55;
const READABLE: f64 = 0.85;

/// A point `p` of the drawing shows at `offset + scale * p`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewport {
    offset: Point,
    scale: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { offset: (0.0, 0.0), scale: 1.0 }
    }
}

impl Viewport {
    /// All of the drawing, in the middle.
    pub fn fitting(size: Point, frame: Point) -> Self {
        let scale = (frame.0 / size.0).min(frame.1 / size.1).clamp(SCALES.0, 1.0);
        Self { offset: ((frame.0 - size.0 * scale) / 2.0, (frame.1 - size.1 * scale) / 2.0), scale }
    }

    /// As much as can be read, around `centre`.
    pub fn starting(size: Point, frame: Point, centre: Point) -> Self {
        let whole = Self::fitting(size, frame).scale;
        let scale = if whole < LEGIBLE { READABLE } else { whole };
        let along = |size: f64, frame: f64, centre: f64| match frame - size * scale {
            spare @ 0.0.. => spare / 2.0,
            short => (frame / 2.0 - centre * scale).clamp(short, 0.0),
        };
        Self { offset: (along(size.0, frame.0, centre.0), along(size.1, frame.1, centre.1)), scale }
    }

    pub fn pan(&mut self, by: Point) {
        self.offset = (self.offset.0 + by.0, self.offset.1 + by.1);
    }

    /// What is at `fixed` in the frame stays there.
    pub fn zoom(&mut self, factor: f64, fixed: Point) {
        let scale = (self.scale * factor).clamp(SCALES.0, SCALES.1);
        let along = |offset: f64, fixed: f64| fixed - (fixed - offset) * scale / self.scale;
        *self = Self { offset: (along(self.offset.0, fixed.0), along(self.offset.1, fixed.1)), scale };
    }

    /// One finger rests at `fixed`, and the other moves.
    pub fn pinch(&mut self, fixed: Point, from: Point, to: Point) {
        let reach = |point: Point| (point.0 - fixed.0).hypot(point.1 - fixed.1).max(1.0);
        self.zoom(reach(to) / reach(from), fixed);
    }

    /// Pans no more than it takes to show what lies within `reach` of a point.
    pub fn reveal(&mut self, point: Point, reach: Point, frame: Point) {
        let along = |offset: f64, point: f64, reach: f64, frame: f64| {
            offset.min(frame - (point + reach) * self.scale).max((reach - point) * self.scale)
        };
        self.offset =
            (along(self.offset.0, point.0, reach.0, frame.0), along(self.offset.1, point.1, reach.1, frame.1));
    }

    /// As a CSS transform, from the top left corner.
    pub fn transform(self) -> String {
        format!(
            "translate({}px, {}px) scale({}%)",
            self.offset.0 as i32,
            self.offset.1 as i32,
            (self.scale * 100.0) as i32
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_drawing_starts_readable_around_its_centre() {
        let viewport = Viewport::starting((200.0, 4000.0), (400.0, 400.0), (100.0, 2000.0));
        assert_eq!(viewport.transform(), "translate(115px, -1500px) scale(85%)");
    }

    #[test]
    fn zooming_keeps_a_point_in_place_and_revealing_moves_little() {
        let mut viewport = Viewport::default();
        viewport.zoom(2.0, (100.0, 50.0));
        assert_eq!(viewport.transform(), "translate(-100px, -50px) scale(200%)");
        viewport.reveal((300.0, 100.0), (10.0, 10.0), (400.0, 400.0));
        assert_eq!(viewport.transform(), "translate(-220px, -50px) scale(200%)");
    }
}
