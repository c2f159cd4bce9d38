//! Small components and browser helpers that every feature uses.

mod browser;
mod copy;
mod lazy;
mod lists;
mod markdown;
mod message;
mod states;
mod type_link;
mod yaml;

pub use browser::{after_paint, closest, focus, listen, scroll_to_show};
pub use copy::{CodeBlock, CopyButton, copy_text};
pub use lazy::{Deferred, Fold, Paged};
pub use lists::{Badge, badges, count_of, facts, list_section, section};
pub use markdown::{Description, Markdown};
pub use message::with_code;
pub use states::{Empty, Failure, Loading, WithLayers};
pub use type_link::TypeLink;
pub use yaml::Yaml;
