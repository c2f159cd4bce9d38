//! Native I/O: the catalog, downloads, pulling from an API server, and writing a site.

mod atomic;
mod cache;
pub mod catalog;
mod cluster;
mod http;
mod inputs;
mod proxy;
pub mod site;
mod source;
pub mod terminal;

pub use atomic::{StagedFile, write_atomically};
pub use catalog::release;
pub use cluster::{ApiServer, Cluster, kubeconfig_files};
pub use inputs::{FileId, Inputs};
pub use source::{Loaded, Source, load};
pub use terminal::plain;
