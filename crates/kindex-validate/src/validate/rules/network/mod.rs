//! Services and what surrounds them.

mod address;
pub(super) mod endpoints;
pub(super) mod ingress;
pub(super) mod policy;
pub(super) mod ranges;
pub(super) mod service;

pub(super) use address::RULE_SET as ADDRESSES;

pub(super) const PROTOCOLS: &[&str] = &["SCTP", "TCP", "UDP"];
