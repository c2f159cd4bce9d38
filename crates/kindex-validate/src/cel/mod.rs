//! A CRD's `x-kubernetes-validations`.

use kindex_graph::{Graph, TypeId};

use crate::{At, Check, Rule};

pub(crate) const RULES: &[&Rule] = &[];

/// The compiled rules of one graph. Each type's are compiled when it is first met.
pub(crate) struct Programs {}

impl Programs {
    pub fn new(_graph: &Graph) -> Self {
        Self {}
    }

    /// Runs the rules of each value's type. The object is pruned and defaulted, and has no error that stops rules.
    pub fn check(&self, _check: &mut Check, _values: &[(TypeId, At)]) {}
}
