//! Tables for finding things in an object's tree. Each is made when first needed, so short and valid input pays nothing.

use std::cell::{OnceCell, RefCell};

use kindex_yaml::{Node, Span};
use rustc_hash::FxHashMap;

use crate::{At, Check, Path, Step};

/// Up to this many members, comparing each is quicker than a table.
pub(crate) const FEW: usize = 24;

/// A node is known by its address, so the tree must not change while these are in use.
#[derive(Default)]
pub(crate) struct NodeIndex {
    /// Each node's parent, and its index there.
    parents: OnceCell<FxHashMap<usize, (usize, usize)>>,
    /// For a collection, and the field that names its members: the index of the first member of each name.
    names: RefCell<FxHashMap<(usize, KeyPath), FxHashMap<String, usize>>>,
}

/// The keys from a list's item down to one of its strings.
type KeyPath = &'static [&'static str];

impl NodeIndex {
    /// The path to a place, and the span of its nearest key that is written.
    pub fn path(&self, root: &Node, at: At) -> (Path, Option<Span>) {
        let parents = self.parents.get_or_init(|| {
            let mut parents = FxHashMap::default();
            add_members(root, &mut parents);
            parents
        });
        let ancestors = std::iter::successors(parents.get(&address(at.nearest)), |(parent, _)| parents.get(parent));
        let indices: Vec<_> = ancestors.map(|&(_, index)| index).collect();
        let (mut node, mut key, mut path) = (root, None, Path::default());
        for index in indices.into_iter().rev() {
            let entry = node.entries().get(index);
            path.0.push(entry.map_or(Step::Index(index), |entry| Step::Key(entry.key.to_string())));
            key = entry.map(|entry| entry.key_span);
            node = entry.map_or_else(|| &node.items()[index], |entry| &entry.node);
        }
        (at.absent_keys().iter().fold(path, |path, key| path.with(key)), key)
    }

    fn position<'n>(
        &self,
        of: At,
        field: KeyPath,
        mut names: impl Iterator<Item = &'n str>,
        name: &str,
    ) -> Option<usize> {
        if of.len() <= FEW {
            return names.position(|own| own == name);
        }
        let mut tables = self.names.borrow_mut();
        let table = tables.entry((address(of.nearest), field)).or_insert_with(|| {
            let mut table = FxHashMap::default();
            names.enumerate().for_each(|(index, name)| _ = table.entry(name.into()).or_insert(index));
            table
        });
        table.get(name).copied()
    }
}

/// A rule that looks something up for each member of a collection uses these, or its time would be quadratic.
impl Check<'_> {
    /// As `map.get(key)`.
    pub fn entry<'n>(&self, map: At<'n>, key: &'n str) -> At<'n> {
        let index = self.index.position(map, &[], map.entries().map(|(key, _)| key), key);
        index.map_or_else(|| map.absent(key), |index| At::new(&map.nearest.entries()[index].node))
    }

    /// The first item whose `field` is this text. With no keys, the item itself is compared.
    pub fn item_with<'n>(&self, list: At<'n>, field: KeyPath, text: &str) -> Option<At<'n>> {
        let names = list.items().map(|item| field.iter().fold(item, |at, key| at.get(key)).text());
        self.index.position(list, field, names, text).map(|index| At::new(&list.nearest.items()[index]))
    }

    pub fn item_named<'n>(&self, list: At<'n>, name: &str) -> Option<At<'n>> {
        self.item_with(list, &["name"], name)
    }
}

pub(crate) fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

fn add_members(node: &Node, parents: &mut FxHashMap<usize, (usize, usize)>) {
    for (index, member) in node.items().iter().chain(node.entries().iter().map(|entry| &entry.node)).enumerate() {
        parents.insert(address(member), (address(node), index));
        add_members(member, parents);
    }
}
