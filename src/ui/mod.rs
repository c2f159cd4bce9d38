//! Small components and browser helpers that every feature uses.

mod browser;
mod copy;
mod markdown;
mod states;
mod type_link;

pub use browser::{after_paint, listen};
pub use copy::{CodeBlock, CopyButton};
pub use markdown::{Description, Markdown, render_markdown};
pub use states::{Empty, Failure, Loading, WithLayers};
pub use type_link::TypeLink;
