//! Finds the text that a diagnostic's path names.

use kindex_validate::Step;
use kindex_yaml::{Entry, Node};

/// As far as a path can be followed.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub root: &'a Node<'a>,
    pub parent: Option<&'a Node<'a>>,
    /// Set when the parent is a map.
    pub entry: Option<&'a Entry<'a>>,
    pub node: &'a Node<'a>,
    /// The steps that lead nowhere.
    pub absent: &'a [Step],
}

impl<'a> Target<'a> {
    pub fn follow(root: &'a Node<'a>, path: &'a [Step]) -> Self {
        let mut target = Self { root, parent: None, entry: None, node: root, absent: path };
        while let Some((step, absent)) = target.absent.split_first() {
            let (entry, node) = match step {
                Step::Key(key) => (target.node.entry(key), target.node.get(key)),
                Step::Index(index) => (None, target.node.items().get(*index)),
            };
            let Some(node) = node else { break };
            target = Self { root, parent: Some(target.node), entry, node, absent };
        }
        target
    }

    /// The collection around the value, if the value exists.
    pub fn holder(&self) -> Option<&'a Node<'a>> {
        self.parent.filter(|_| self.absent.is_empty())
    }

    /// `None` when a list item is among them, since none can be made up.
    pub fn absent_keys(&self) -> Option<Vec<&'a str>> {
        self.absent.iter().map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None }).collect()
    }
}
