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
        let role = if self.path(at).is_item() { "valid as" } else { "a valid" };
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

    /// A required kind: a DNS label that starts with a letter, in any case.
    pub fn kind_form(&mut self, rule: &'static Rule, at: At) -> bool {
        let wanted = "at most 63 letters, digits and inner `-`, starting with a letter";
        self.require(rule, at)
            && (Name::LetterDnsLabel.accepts(&at.text().to_lowercase()) || self.must_be(rule, at, wanted))
    }

    /// An `apiVersion` that splits into a group and a version. Either may be empty.
    pub fn api_version(&mut self, rule: &'static Rule, at: At) -> bool {
        at.text().matches('/').count() < 2
            || self.must_be(rule, at, "a version, or a group and a version as in `apps/v1`")
    }

    /// The required name of a controller, of at most `limit` characters.
    pub fn controller_name(&mut self, rule: &'static Rule, at: At, limit: usize) -> bool {
        let in_path = |c: char| c.is_ascii_alphanumeric() || "/-._~%!$&'()*+,;=:".contains(c);
        let (domain, path) = at.text().split_once('/').unwrap_or_default();
        if Name::DnsSubdomain.accepts(domain) && !path.is_empty() && path.chars().all(in_path) {
            return self.at_most(rule, at, limit);
        }
        self.must_be(rule, at, "a domain and a path, such as `example.com/controller`")
    }

    /// The required name of a CSI or device driver.
    pub fn driver_name(&mut self, rule: &'static Rule, at: At) -> bool {
        self.at_most(rule, at, 63) && self.name_in_any_case(rule, at, Name::DnsSubdomain)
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
