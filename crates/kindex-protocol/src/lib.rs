//! What the page, its workers and the site writer say to each other. Only data, so the page links no engine for it.

pub mod import;
pub mod site;
pub mod validate;
