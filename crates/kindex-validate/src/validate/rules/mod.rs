//! The API server's hand-written checks of built-in kinds, and our advice on them. One file a subject.

mod admission;
mod api_service;
mod autoscaling;
mod certificates;
mod cluster;
mod config;
pub(crate) mod custom;
mod definition;
mod devices;
pub(crate) mod expect;
mod expression;
mod flow_control;
pub(crate) mod metadata;
mod network;
pub(crate) mod pod;
mod rbac;
mod resource_name;
mod reviews;
mod storage;
mod volume;
mod workload;

pub(crate) use crate::plan::{Quirk, Subject};

pub(crate) const SUBJECTS: &[&Subject] = &[
    // One a line, in the order of the rule reference.
    metadata::SUBJECT,
    expect::labels::SUBJECT,
    pod::spec::SUBJECT,
    pod::annotations::SUBJECT,
    pod::containers::SUBJECT,
    pod::ports::SUBJECT,
    pod::env::SUBJECT,
    pod::downward::SUBJECT,
    pod::probes::SUBJECT,
    pod::resources::SUBJECT,
    pod::pod_resources::SUBJECT,
    pod::security::SUBJECT,
    pod::operating_system::SUBJECT,
    pod::dns::SUBJECT,
    pod::affinity::SUBJECT,
    pod::placement::SUBJECT,
    volume::volumes::SUBJECT,
    volume::mounts::SUBJECT,
    volume::files::SUBJECT,
    volume::drivers::SUBJECT,
    workload::controllers::SUBJECT,
    workload::rollout::SUBJECT,
    workload::stateful_set::SUBJECT,
    workload::job::SUBJECT,
    workload::job_policies::SUBJECT,
    workload::cron_job::SUBJECT,
    storage::claim::SUBJECT,
    storage::persistent_volume::SUBJECT,
    storage::class::SUBJECT,
    storage::csi::SUBJECT,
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
    cluster::disruption::SUBJECT,
    cluster::priority::SUBJECT,
    cluster::lease::SUBJECT,
    cluster::namespace::SUBJECT,
    cluster::quota::SUBJECT,
    cluster::limit_range::SUBJECT,
    cluster::node::SUBJECT,
    cluster::events::SUBJECT,
    definition::SUBJECT,
    definition::SCHEMAS,
    definition::VALIDATIONS,
    expression::SUBJECT,
    admission::webhook::SUBJECT,
    admission::client::SUBJECT,
    admission::matching::SUBJECT,
    admission::policy::SUBJECT,
    api_service::SUBJECT,
    flow_control::SUBJECT,
    certificates::SUBJECT,
    devices::claim::SUBJECT,
    devices::slice::SUBJECT,
    reviews::SUBJECT,
];
