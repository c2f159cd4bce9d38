//! Lease.

use kindex_releases::Gate;

use crate::rule::rules;
use crate::rules::{Quirk, Subject};
use crate::{At, Check};

rules! {
    LEASE: Error "lease" "A Lease lasts at least a second, and its count of transitions is not negative.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "Leases",
    rules: RULES,
    checks: &[("coordination.v1.LeaseSpec", lease)],
    quirks: &[
        ("coordination.v1.LeaseSpec", "strategy", Quirk::Gated(Gate::CoordinatedLeaderElection)),
        ("coordination.v1.LeaseSpec", "preferredHolder", Quirk::Gated(Gate::CoordinatedLeaderElection)),
    ],
};

fn lease(check: &mut Check, spec: At) {
    check.range(LEASE, spec.get("leaseDurationSeconds"), 1..);
    check.range(LEASE, spec.get("leaseTransitions"), 0..);
}
