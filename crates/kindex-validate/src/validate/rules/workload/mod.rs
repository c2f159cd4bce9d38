//! The kinds that run pods from a template.

pub(super) mod controllers;
pub(super) mod cron_job;
pub(super) mod job;
pub(super) mod job_policies;
pub(super) mod rollout;
mod schedule;
pub(super) mod stateful_set;
