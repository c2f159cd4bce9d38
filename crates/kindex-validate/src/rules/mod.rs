//! The API server's hand-written checks of built-in kinds, and our advice on them. One file a subject.

mod autoscaling;
mod cluster;
mod config;
pub(crate) mod custom;
pub(crate) mod expect;
pub(crate) mod metadata;
mod network;
mod rbac;
mod resource_name;
mod subject;

pub(crate) use subject::{CheckFn, Quirk, Subject};

pub(crate) const SUBJECTS: &[&Subject] = &[
    // One a line, in the order of the rule reference.
    metadata::SUBJECT,
    expect::labels::SUBJECT,
    custom::SUBJECT,
    network::service::SUBJECT,
    network::ingress::SUBJECT,
    network::policy::SUBJECT,
    network::endpoints::SUBJECT,
    network::ranges::SUBJECT,
    network::ADDRESSES,
    config::SUBJECT,
    rbac::SUBJECT,
    autoscaling::SUBJECT,
    cluster::scheduling::SUBJECT,
    cluster::quota::SUBJECT,
    cluster::limit_range::SUBJECT,
    cluster::node::SUBJECT,
    cluster::events::SUBJECT,
];
