//! Names and file paths.

use crate::syntax::Name;
use crate::{At, Check, Remedy, Rule, wording};

impl Check<'_> {
    /// A name of this form, which is required unless the form takes `""`.
    pub fn name(&mut self, rule: &'static Rule, at: At, form: Name) -> bool {
        let text = at.text();
        let Some(problem) = form.problem(text) else { return true };
        if text.is_empty() {
            return self.require(rule, at);
        }
        let label = self.label(at);
        let role = if label.ends_with("]`") { "valid as" } else { "a valid" };
        let message = format!("{} is not {role} {label}: it {problem}.", self.show(at));
        let finding = self.report(rule, at, message);
        if let Some(name) = mended(text, form) {
            finding.remedy(Remedy::Replace { yaml: kindex_yaml::quote_if_needed(&name).into(), safe: false });
        }
        false
    }

    /// As `name`, but an absent or empty one passes.
    pub fn optional_name(&mut self, rule: &'static Rule, at: At, form: Name) -> bool {
        at.is_empty() || self.name(rule, at, form)
    }

    /// As `name`, but an absent one passes. An empty one does not.
    pub fn name_if_written(&mut self, rule: &'static Rule, at: At, form: Name) -> bool {
        !at.exists() || self.name(rule, at, form)
    }

    /// A required name that can be one segment of a URL path.
    pub fn path_segment(&mut self, rule: &'static Rule, at: At) -> bool {
        self.require(rule, at) && self.name(rule, at, Name::PathSegment)
    }

    /// As `name`, but in any case.
    pub fn name_in_any_case(&mut self, rule: &'static Rule, at: At, form: Name) -> bool {
        form.accepts(at.text()) || form.accepts(&at.text().to_lowercase()) || self.name(rule, at, form)
    }

    /// A file path with no `..` step.
    pub fn no_backsteps(&mut self, rule: &'static Rule, at: At) -> bool {
        !at.text().split('/').any(|step| step == "..") || self.must_be(rule, at, "a path with no `..` in it")
    }

    /// A relative file path with no `..` step.
    pub fn descending_path(&mut self, rule: &'static Rule, at: At) -> bool {
        if !at.text().starts_with('/') {
            return self.no_backsteps(rule, at);
        }
        let relative = kindex_yaml::quote_if_needed(at.text().trim_start_matches('/'));
        self.must_be_instead(rule, at, "a relative path", &relative)
    }

    /// The key of the map entry at this place. The noun says what it is: "label key".
    pub fn key_name(&mut self, rule: &'static Rule, (key, at): (&str, At), form: Name, noun: &str) -> bool {
        let Some(problem) = form.problem(key) else { return true };
        let finding = self.report_key(rule, at, format!("The {noun} {} {problem}.", wording::code(key))).blame_map();
        if let Some(name) = mended(key, form) {
            finding.remedy(Remedy::Rename(name));
        }
        false
    }
}

/// The nearest valid name, where only case, separators or the ends are wrong.
fn mended(text: &str, form: Name) -> Option<String> {
    let trimmed = text.trim_matches([' ', '-', '_', '.']);
    let lower = trimmed.to_ascii_lowercase();
    [trimmed.replace(' ', "-"), lower.replace([' ', '_'], "-"), lower.replace([' ', '_', '.'], "-")]
        .into_iter()
        .find(|name| !name.is_empty() && form.accepts(name))
}
