//! The small languages inside strings. Decoding, the built-in rules and CEL's libraries share them.

mod bytes;
mod format;
mod name;
mod network;
mod quantity;
mod regex;
mod time;
mod url;

pub(crate) use self::regex::{is_regex, regex, regex_reading_cost, regex_within};
pub(crate) use bytes::base64;
pub(crate) use format::{Format, format, is_known_format};
pub(crate) use name::Name;
pub(crate) use network::{cidr, ip, is_link_local, is_link_local_multicast};
pub(crate) use quantity::Quantity;
pub(crate) use time::{date, duration, go_duration, timestamp};
pub(crate) use url::Url;
