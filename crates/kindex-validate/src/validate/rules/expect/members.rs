//! How the members of a map or a list go together: unions, references, wildcards and repeats.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::check::index::FEW;
use crate::findings::Finding;
use crate::{At, Check, Remedy, Rule, Step, wording};

impl Check<'_> {
    /// Exactly one field besides the `others`. Whatever else is written counts as a member, so that a newer
    /// release's is not refused; `members` only words the message.
    pub fn exactly_one(&mut self, rule: &'static Rule, at: At, members: &[&str], others: &[&str]) -> bool {
        if at.entries().any(|(key, _)| !others.contains(&key)) {
            return self.at_most_one(rule, at, others);
        }
        if !self.has_error_in(at) {
            self.report(rule, at, format!("{} needs one of {}.", self.label(at), wording::list(members, "or")));
        }
        false
    }

    /// At most one field besides the `others`.
    pub fn at_most_one(&mut self, rule: &'static Rule, at: At, others: &[&str]) -> bool {
        let mut members = at.entries().filter(|(key, _)| !others.contains(key));
        let Some((_, first)) = members.next() else { return true };
        let Some((_, second)) = members.next() else { return true };
        self.report_pair(rule, first, second);
        false
    }

    /// The one of `members` that the `discriminator` picks by its place among `values`. It must be there, and the
    /// others must not. A value beyond the members picks none.
    pub fn chosen_member<'n>(
        &mut self,
        rule: &'static Rule,
        union: At<'n>,
        discriminator: &'n str,
        values: &[&str],
        members: &[&'n str],
    ) -> Option<At<'n>> {
        let written = union.get(discriminator);
        self.require_one_of(rule, written, values);
        let chosen = members.get(values.iter().position(|value| *value == written.text())?);
        let clause = || format!("when `{discriminator}` is `{}`", written.text());
        if let Some(absent) = chosen.filter(|key| !union.has(key)) {
            self.require_when(rule, union.get(absent), &clause());
            return None;
        }
        for other in members.iter().filter(|key| Some(*key) != chosen && union.has(key)) {
            self.forbid(rule, union.get(other), &clause());
        }
        chosen.map(|key| union.get(key))
    }

    /// Refuses `second` if both are written.
    pub fn exclusive(&mut self, rule: &'static Rule, first: At, second: At) -> bool {
        let both = first.exists() && second.exists();
        if both {
            self.report_pair(rule, first, second).remedy(Remedy::Remove);
        }
        !both
    }

    /// Reports two fields that exclude each other. Neither is more at fault, so the path is their map's.
    fn report_pair(&mut self, rule: &'static Rule, first: At, second: At) -> &mut Finding {
        let message = format!("{} and {} cannot both be set; keep one.", self.label(first), self.label(second));
        let related = self.span(first);
        self.report_key(rule, second, message).related(related).blame_map()
    }

    /// Reports a name that is none of the `declared` ones, offering the nearest. `what` completes "is not".
    pub fn undeclared<'n>(
        &mut self,
        rule: &'static Rule,
        at: At,
        declared: impl Iterator<Item = &'n str> + Clone,
        what: &str,
    ) {
        if !self.would_list(rule, at) {
            return;
        }
        let declared = declared.filter(|name| !name.is_empty());
        let meant = wording::nearest(at.text(), declared.clone());
        let hint = match (meant, wording::list(declared, "and")) {
            (Some(name), _) => format!("; did you mean {}?", wording::code(name)),
            (None, all) if all.is_empty() => ", which has none.".into(),
            (None, all) => format!(", which has {all}."),
        };
        let finding = self.report(rule, at, format!("{} is not {what}{hint}", self.show(at)));
        if let Some(name) = meant {
            finding.remedy(Remedy::Replace { yaml: kindex_yaml::quote_if_needed(name).into(), safe: false });
        }
    }

    /// Whether a list of named items, or one of the names, is in error. A reference to it then cannot be judged.
    pub fn has_error_in_names(&self, list: At) -> bool {
        if !self.findings.has_errors() || list.items().len() == 0 {
            return self.has_error_in(list);
        }
        let list = self.path(list);
        self.findings.explained().any(|path| match path.0.strip_prefix(&list.0[..]) {
            Some([_, Step::Key(field), ..]) => field == "name",
            Some(_) => true,
            None => list.starts_with(path),
        })
    }

    /// A list that is not empty, in which `*` stands alone.
    pub fn wildcard_list(&mut self, rule: &'static Rule, list: At) {
        if self.require(rule, list) {
            self.lone_wildcard(rule, list, "*");
        }
    }

    pub fn lone_wildcard(&mut self, rule: &'static Rule, list: At, wildcard: &str) {
        if list.len() > 1 && list.items().any(|item| item.text() == wildcard) {
            self.report(
                rule,
                list,
                format!("`{wildcard}` covers everything, so it must be alone in {}.", self.label(list)),
            );
        }
    }

    /// No two of these strings or integers are equal; absent and empty ones do not count. The noun says what
    /// they are: "container name".
    pub fn unique<'n>(&mut self, rule: &'static Rule, values: impl Iterator<Item = At<'n>>, noun: &str) {
        let keyed =
            values.filter(|at| !at.text().is_empty() || at.int().is_some()).map(|at| ((at.text(), at.int()), at));
        self.unique_by(rule, keyed, |check, at| format!("The {noun} {} is used twice.", check.show(at)));
    }

    /// No two keys are equal. Each comes with the place to report, and `message` words the finding there.
    pub fn unique_by<'n, K: Eq + Hash>(
        &mut self,
        rule: &'static Rule,
        items: impl Iterator<Item = (K, At<'n>)>,
        message: impl Fn(&Self, At<'n>) -> String,
    ) {
        repeats(items, |first, again| {
            if self.would_list(rule, again) {
                let related = self.span(first);
                self.report(rule, again, message(self, again)).related(related);
            }
        });
    }
}

/// Calls `found` with the first and each later value of a key.
pub(crate) fn repeats<K: Eq + Hash, V: Copy>(items: impl Iterator<Item = (K, V)>, mut found: impl FnMut(V, V)) {
    let mut few: [Option<(K, V)>; FEW] = [const { None }; FEW];
    let mut many = FxHashMap::default();
    for (key, value) in items {
        match few.iter_mut().find(|slot| slot.as_ref().is_none_or(|(seen, _)| *seen == key)) {
            Some(Some((_, first))) => found(*first, value),
            Some(free) => *free = Some((key, value)),
            None => {
                many.entry(key).and_modify(|first| found(*first, value)).or_insert(value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::repeats;

    #[test]
    fn repeats_are_found_in_short_and_long_lists() {
        let mut pairs = Vec::new();
        repeats((0..100).chain([3, 99, 3]).zip(0..), |first, again| pairs.push((first, again)));
        assert_eq!(pairs, [(3, 100), (99, 101), (3, 102)]);
    }
}
