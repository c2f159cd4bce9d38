//! Descriptions. They are most of a spec's bytes, so they travel apart and may arrive late.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::Graph;

/// A description. The default is "none".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DocId(pub u32);

impl DocId {
    pub const NONE: Self = Self(0);

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }
}

/// The descriptions of one spec. Every graph layered from that spec shares them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct DocTable {
    pub count: u32,
    #[serde(skip)]
    pub texts: Arc<OnceLock<Texts>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Texts {
    pub joined: String,
    pub ends: Vec<u32>,
}

impl Texts {
    fn get(&self, index: usize) -> Option<&str> {
        let start = index.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
        self.joined.get(*start as usize..*self.ends.get(index)? as usize)
    }
}

impl Graph {
    /// The description as Markdown. Empty when there is none, or it has not been attached yet.
    pub fn doc(&self, id: DocId) -> &str {
        let Some(mut index) = id.0.checked_sub(1) else { return "" };
        for table in &self.docs {
            if index < table.count {
                return table.texts.get().and_then(|texts| texts.get(index as usize)).unwrap_or_default();
            }
            index -= table.count;
        }
        ""
    }

    /// Whether the descriptions of every layer are there.
    pub fn has_docs(&self) -> bool {
        self.docs.iter().all(|table| table.texts.get().is_some())
    }

    /// The highest `DocId`.
    pub fn doc_count(&self) -> u32 {
        self.docs.iter().fold(0, |sum, table| sum.saturating_add(table.count))
    }
}
