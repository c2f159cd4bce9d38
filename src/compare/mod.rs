//! What differs between specs, and between the releases and versions of a kind.

mod changes;
mod history;
mod page;
mod sides;

pub use history::HistoryTab;
pub use page::ComparePage;
