//! What tells one of the user's specs from another, whatever its file was called.

use serde::{Deserialize, Serialize};

/// A spec holds on to every name that it has had, so that links to it go on working and never lead to another.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Identity {
    /// Its first name, which never changes.
    #[serde(rename = "name")]
    pub key: String,
    /// Changes when its files are replaced. Formats 1 and 2 have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// The names that the user has given it since. The last one is current.
    later_names: Vec<String>,
    /// The current name as the user wrote it. It takes the place of the spec's own title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Identity {
    pub fn new(name: String) -> Self {
        Self { key: name, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        self.later_names.last().unwrap_or(&self.key)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.key].into_iter().chain(&self.later_names)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    pub fn rename(&mut self, name: &str) {
        if name != self.name() {
            self.later_names.retain(|earlier| earlier != name);
            self.later_names.push(name.into());
        }
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        self.key == other.key && self.revision == other.revision
    }
}

#[cfg(test)]
mod tests {
    use super::Identity;

    #[test]
    fn every_name_stays_and_the_last_is_current() {
        let mut identity: Identity = serde_json::from_str(r#"{"name": "values"}"#).unwrap();
        for name in ["values", "web", "shop", "web"] {
            identity.rename(name);
            assert_eq!((identity.name(), &*identity.key), (name, "values"));
        }
        assert!(identity.names().eq(["values", "shop", "web"]));
    }
}
