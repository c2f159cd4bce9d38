//! What an example must ask about patterns and CEL rules. The engines that know are too large for the page.

use std::cell::RefCell;

use kindex_graph::TypeId;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// `kindex_assist::judge` makes one.
pub type Judge<'a> = &'a dyn Fn(Query) -> Vec<String>;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Query {
    /// Strings that may match the pattern, the likeliest first.
    Samples { pattern: String, min_length: usize },
    /// The text, if the pattern matches it.
    Match { pattern: String, text: String },
    /// The source of each rule of the type that a new value is not known to meet.
    UnmetRules { ty: TypeId, json: String },
}

/// What a judge in another thread has said so far.
#[derive(Default)]
pub struct Answers(FxHashMap<Query, Vec<String>>);

impl Answers {
    /// What `make` gives, or else the queries to add answers for before the next try.
    ///
    /// An open query gets an empty answer, so that one try finds all those that do not depend on each other.
    pub fn attempt<T>(&self, make: impl FnOnce(Judge) -> T) -> Result<T, Vec<Query>> {
        let open = RefCell::new(Self::default());
        let made = make(&|query| match self.0.get(&query) {
            Some(answer) => answer.clone(),
            None => open.borrow_mut().0.entry(query).or_default().clone(),
        });
        let open = open.into_inner().0;
        if open.is_empty() { Ok(made) } else { Err(open.into_keys().collect()) }
    }

    pub fn add(&mut self, query: Query, answer: Vec<String>) {
        self.0.insert(query, answer);
    }
}
