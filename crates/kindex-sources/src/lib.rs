//! Native I/O: the catalog, downloads, pulling from an API server, and writing a site.

mod atomic;
mod cache;
pub mod catalog;
mod cluster;
mod http;
pub mod site;
mod source;
pub mod terminal;

pub use atomic::write_atomically;
pub use catalog::release;
pub use cluster::{ApiServer, Cluster};
pub use source::{Source, load};
pub use terminal::plain;
