//! The small languages inside strings. Decoding, the built-in rules and CEL's libraries share them.

mod bytes;
mod name;
mod network;
mod quantity;
mod time;

pub(crate) use bytes::base64;
pub(crate) use name::Name;
pub(crate) use network::{cidr, ip};
pub(crate) use quantity::Quantity;
pub(crate) use time::{date, duration, go_duration, timestamp};
