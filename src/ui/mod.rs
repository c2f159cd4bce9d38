//! Small components and browser helpers that every feature uses.

mod browser;
mod copy;
mod lasting;
mod lazy;
mod lists;
mod markdown;
mod message;
mod name;
mod pace;
mod states;
mod type_link;
mod yaml;

pub use browser::{after_paint, closest, dragged_files, focus, listen, scroll_to_show, session_storage};
pub use copy::{CodeBlock, CopyButton, copy_text};
pub use lasting::lasting;
pub use lazy::{Deferred, Fold, PAGE, Paged, counting_up, more_label};
pub use lists::{Badge, badges, count_of, facts, list_section, section};
pub use markdown::{Description, Markdown};
pub use message::with_code;
pub use name::breakable;
pub use pace::{Pace, next_task};
pub use states::{Empty, Failure, Loading, WithLayers};
pub use type_link::TypeLink;
pub use yaml::Yaml;
