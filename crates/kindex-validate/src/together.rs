//! Checks that need more than one document.

use crate::{Location, Report};

#[derive(Debug, Clone)]
pub struct Summary {}

impl Summary {
    pub(crate) fn locations(&mut self) -> impl Iterator<Item = &mut Location> {
        std::iter::empty()
    }
}

/// Adds the warnings that come from comparing objects. Each report comes with the name of its file, for messages.
pub fn check_together<'a>(_reports: impl IntoIterator<Item = (&'a str, &'a mut Report)>) {}
