//! Reading the parts of a document that may be absent or of the wrong type.

use kindex_graph::Literal;
use kindex_yaml::{Entry, Node};

/// The entries of a map that may be absent.
pub fn entries<'a>(map: Option<&'a Node<'a>>) -> &'a [Entry<'a>] {
    map.map(Node::entries).unwrap_or_default()
}

/// The items of a list that may be absent.
pub fn items<'a>(list: Option<&'a Node<'a>>) -> &'a [Node<'a>] {
    list.map(Node::items).unwrap_or_default()
}

pub fn literal(node: &Node) -> Literal {
    Literal::from(&node.to_json())
}

pub fn is_set(node: &Node, key: &str) -> bool {
    node.get(key).and_then(Node::as_bool) == Some(true)
}

/// The strings of a list that may be absent.
pub fn strings<'a>(list: Option<&'a Node<'a>>) -> impl Iterator<Item = &'a str> {
    items(list).iter().filter_map(Node::as_str)
}

pub fn one_or_many<'a>(node: &'a Node<'a>) -> &'a [Node<'a>] {
    if node.is_list() { node.items() } else { std::slice::from_ref(node) }
}
