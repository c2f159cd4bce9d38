//! How the releases of Kubernetes differ. Other crates name a gate, never a release number.

mod gates;
mod removed;

pub use gates::Gate;
pub use removed::{Removal, removal};

/// The minor versions that the table of gates covers, each confirmed against a real server.
pub const KNOWN_RELEASES: std::ops::RangeInclusive<u32> = 32..=34;

/// The gates of one release's default server. A gate that is neither on nor off is in doubt, and decides no error.
#[derive(Debug, Clone, Copy)]
pub struct Gates {
    minor: Option<u32>,
}

impl Gate {
    /// The first minor version in which it is not known to be off, for messages.
    pub fn first_release(self) -> u32 {
        KNOWN_RELEASES.start() + self.defaults().iter().take_while(|&&is_on| !is_on).count() as u32
    }
}

impl Gates {
    /// A release older than the known ones is treated like one of unknown version.
    pub fn of(minor: Option<u32>) -> Self {
        Self { minor: minor.filter(|minor| minor >= KNOWN_RELEASES.start()) }
    }

    /// `None` when the version is unknown.
    pub fn minor(self) -> Option<u32> {
        self.minor
    }

    /// Whether the release is newer than the known ones, and so may allow what they all refuse.
    pub fn is_newer(self) -> bool {
        self.minor.is_some_and(|minor| minor > *KNOWN_RELEASES.end())
    }

    pub fn is_on(self, gate: Gate) -> bool {
        self.state(gate) == Some(true)
    }

    pub fn is_off(self, gate: Gate) -> bool {
        self.state(gate) == Some(false)
    }

    fn state(self, gate: Gate) -> Option<bool> {
        let defaults @ [first, .., last] = gate.defaults();
        match self.minor {
            None => defaults.iter().all(|&state| state == first).then_some(first),
            // What is on stays on, and what is off may have been turned on since.
            Some(_) if self.is_newer() => last.then_some(true),
            Some(minor) => Some(defaults[(minor - KNOWN_RELEASES.start()) as usize]),
        }
    }
}
