//! Finds the text that a diagnostic's path names.

use kindex_yaml::{Entry, Node, Span};

use crate::{Diagnostic, Step};

/// As far as a path can be followed.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    /// The manifest that the path starts from: the document, or an item of a `List`.
    pub object: &'a Node<'a>,
    pub parent: Option<&'a Node<'a>>,
    /// Set when the parent is a map.
    pub entry: Option<&'a Entry<'a>>,
    pub node: &'a Node<'a>,
    /// The steps that lead nowhere.
    pub absent: &'a [Step],
}

impl<'a> Target<'a> {
    /// `first_line` is that of the object which the diagnostic is about.
    pub fn find(root: &'a Node<'a>, first_line: Span, diagnostic: &'a Diagnostic) -> Option<Self> {
        let mut objects = std::iter::successors(Some(root), |list| {
            list.get("items")?
                .items()
                .iter()
                .find(|item| item.span.contains(Span { end: first_line.start, ..first_line }))
        });
        let path = &diagnostic.path.0;
        let object = if path.first() == Some(&Step::Key("items".into())) { objects.next() } else { objects.last() };
        Some(Self::follow(object?, path))
    }

    pub fn follow(object: &'a Node<'a>, path: &'a [Step]) -> Self {
        let mut target = Self { object, parent: None, entry: None, node: object, absent: path };
        while let Some((step, absent)) = target.absent.split_first() {
            let (entry, node) = match step {
                Step::Key(key) => (target.node.entry(key), target.node.get(key)),
                Step::Index(index) => (None, target.node.items().get(*index)),
            };
            let Some(node) = node else { break };
            target = Self { object, parent: Some(target.node), entry, node, absent };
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
