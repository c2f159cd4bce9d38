//! Operations: their lists, by kind or by tag, and the page of one.

mod list;
mod page;
mod reference;
mod snippets;

pub use list::{OperationList, TagPage, operation_line};
pub use page::OperationDetail;
