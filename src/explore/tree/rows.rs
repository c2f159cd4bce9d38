//! Which fields a tree shows, as a flat list. Only what is open is visited, unless a filter is looking for more.

use kindex_graph::{FieldPath, FieldRef, Graph, TypeId, path_steps};

use crate::ui::PAGE;

/// A filter stops after this many rows, or after trying this many fields.
const MAX_FILTERED_ROWS: usize = 200;
const MAX_STEPS: usize = 60_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub path: FieldPath,
    pub shows: Shows,
    /// `None` when it has no fields of its own.
    pub expanded: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shows {
    Field(FieldRef),
    /// This many fields are not listed yet. The row has the path of the first.
    More(usize),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// The filter matches more than is listed.
    pub truncated: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    /// Its last word is looked for in a field's name, and the others there or in the names above it.
    pub text: String,
    pub required_only: bool,
}

impl Filter {
    pub fn is_off(&self) -> bool {
        self.words("").is_empty() && !self.required_only
    }

    /// The text may be a path in any usual form: `.spec.containers[0].image`, `/spec/containers/0`, `pod.spec`.
    fn words(&self, root: &str) -> Vec<&str> {
        let mut steps = path_steps(&self.text);
        if steps.len() > 1 && steps[0].eq_ignore_ascii_case(root) {
            steps.remove(0);
        }
        let words = steps.into_iter().flat_map(|step| step.split(|c: char| c.is_whitespace() || "-_/:{}".contains(c)));
        let words: Vec<_> = words.filter(|word| !["", "*", "$"].contains(word)).collect();
        // A number is a list's index, unless there is nothing else to look for.
        let names: Vec<_> = words.iter().copied().filter(|word| word.parse::<u32>().is_err()).collect();
        if names.is_empty() { words } else { names }
    }
}

/// The rows that the user has opened, and those that a filter opened and the user closed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Folds {
    pub open: Vec<FieldPath>,
    pub closed: Vec<FieldPath>,
    /// A path for each further page of its fields.
    pub pages: Vec<FieldPath>,
}

impl Folds {
    pub fn set(&mut self, path: &[String], open: bool) {
        let (to, from) = if open { (&mut self.open, &mut self.closed) } else { (&mut self.closed, &mut self.open) };
        from.retain(|other| other != path);
        if !holds(to, path) {
            to.push(path.to_vec());
        }
    }

    /// Opens the field and all above it.
    pub fn reveal(&mut self, path: &[String]) {
        (1..=path.len()).for_each(|length| self.set(&path[..length], true));
    }

    /// Opens all above the field, and has it listed even if it is on a later page.
    pub fn show(&mut self, path: &[String]) {
        if let Some((_, above)) = path.split_last() {
            self.reveal(above);
            self.set(path, holds(&self.open, path));
        }
    }
}

impl Rows {
    /// The rows below the field at `top`, which holds `ty`.
    pub fn new(graph: &Graph, ty: TypeId, top: &[String], folds: &Folds, filter: &Filter) -> Self {
        let words = filter.words(graph[ty].short_name().unwrap_or_default());
        let (path, entered, found) = (top.to_vec(), Vec::new(), Self::default());
        let mut walk =
            Walk { graph, folds, words, required_only: filter.required_only, path, entered, steps: 0, found };
        if walk.words.is_empty() && !walk.required_only {
            walk.list(ty)
        } else {
            walk.filter(ty)
        }
        walk.found
    }
}

struct Walk<'a> {
    graph: &'a Graph,
    folds: &'a Folds,
    words: Vec<&'a str>,
    required_only: bool,
    path: FieldPath,
    entered: Vec<TypeId>,
    steps: usize,
    found: Rows,
}

impl Walk<'_> {
    fn list(&mut self, ty: TypeId) {
        let listed = PAGE * (1 + self.folds.pages.iter().filter(|path| **path == self.path).count());
        let mut unlisted = Vec::new();
        for (index, field) in self.graph.children(ty).into_iter().enumerate() {
            self.path.push(self.graph[field].name.clone());
            // A link may lead to a field on a later page.
            if index < listed || holds(&self.folds.open, &self.path) || holds(&self.folds.closed, &self.path) {
                self.add_as_folded(field);
            } else {
                unlisted.push(field);
            }
            self.path.pop();
        }
        if let Some(&first) = unlisted.first() {
            let path = [&self.path[..], &[self.graph[first].name.clone()]].concat();
            self.found.rows.push(Row { path, shows: Shows::More(unlisted.len()), expanded: None });
        }
    }

    fn add_as_folded(&mut self, field: FieldRef) {
        let ty = self.graph[field].ty;
        let expanded = (!self.graph.children(ty).is_empty()).then(|| holds(&self.folds.open, &self.path));
        self.found.rows.push(Row { path: self.path.clone(), shows: Shows::Field(field), expanded });
        if expanded == Some(true) {
            self.list(ty);
        }
    }

    /// Lists the matches below a type, with the fields that lead to them. It does not go round a cycle.
    fn filter(&mut self, ty: TypeId) {
        let element = self.graph.element(ty);
        if self.entered.contains(&element) {
            return;
        }
        self.entered.push(element);
        for field in self.graph.children(ty) {
            self.steps += 1;
            if self.steps > MAX_STEPS || self.found.rows.len() >= MAX_FILTERED_ROWS {
                self.found.truncated = true;
                break;
            }
            self.path.push(self.graph[field].name.clone());
            self.filter_field(field);
            self.path.pop();
        }
        self.entered.pop();
    }

    fn filter_field(&mut self, field: FieldRef) {
        let declared = &self.graph[field];
        // Kubernetes calls every `spec` optional, though little can be created without one.
        if self.required_only && !declared.required && declared.name != "spec" {
            return;
        }
        let start = self.found.rows.len();
        self.filter(declared.ty);
        if self.found.rows.len() > start {
            let expanded = !holds(&self.folds.closed, &self.path);
            if !expanded {
                self.found.rows.truncate(start);
            }
            let row = Row { path: self.path.clone(), shows: Shows::Field(field), expanded: Some(expanded) };
            self.found.rows.insert(start, row);
        } else if self.matches() && (declared.required || !self.required_only) {
            self.add_as_folded(field);
        }
    }

    fn matches(&self) -> bool {
        let (Some((last, others)), Some(name)) = (self.words.split_last(), self.path.last()) else {
            return true;
        };
        contains(name, last) && others.iter().all(|word| self.path.iter().any(|name| contains(name, word)))
    }
}

fn holds(paths: &[FieldPath], path: &[String]) -> bool {
    paths.iter().any(|other| other == path)
}

fn contains(name: &str, word: &str) -> bool {
    name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

#[cfg(test)]
mod tests {
    use kindex_graph::{Field, Shape, Type};

    use super::*;

    /// `{ status, spec: { name (required), imageName, parent: spec } }`
    fn graph() -> Graph {
        let field =
            |name: &str, ty, required| Field { name: name.into(), ty: TypeId(ty), required, ..Field::default() };
        let object = |fields| Type { fields, ..Type::of(Shape::Object) };
        let mut graph = Graph::default();
        graph.types = vec![
            object(vec![field("status", 2, false), field("spec", 1, false)]),
            object(vec![field("name", 2, true), field("imageName", 2, false), field("parent", 1, false)]),
            Type::of(Shape::String),
        ];
        graph
    }

    fn shown(folds: &Folds, text: &str, required_only: bool) -> Vec<String> {
        let rows = Rows::new(&graph(), TypeId(0), &[], folds, &Filter { text: text.into(), required_only });
        rows.rows.iter().map(|row| row.path.join(".")).collect()
    }

    #[test]
    fn a_recursive_type_unfolds_only_as_far_as_it_is_opened() {
        let mut folds = Folds::default();
        assert_eq!(shown(&folds, "", false), ["status", "spec"]);
        folds.reveal(&["spec".into(), "parent".into()]);
        assert_eq!(shown(&folds, "", false).last().unwrap(), "spec.parent.parent");
    }

    #[test]
    fn a_wide_type_is_listed_a_page_at_a_time_with_the_field_that_a_link_names() {
        let mut graph = graph();
        let field = |index| Field { name: format!("f{index}"), ty: TypeId(2), ..Field::default() };
        graph.types[0].fields = (0..2 * PAGE + 1).map(field).collect();
        let mut folds = Folds::default();
        folds.reveal(&[format!("f{}", 2 * PAGE)]);
        let rows = |folds: &Folds| Rows::new(&graph, TypeId(0), &[], folds, &Filter::default()).rows;
        let [linked, more] = &rows(&folds)[PAGE..] else { panic!("two rows follow the first page") };
        assert_eq!(linked.path, [format!("f{}", 2 * PAGE)]);
        assert_eq!((&more.path[..], more.shows), (&[format!("f{PAGE}")][..], Shows::More(PAGE)));
        folds.pages.push(Vec::new());
        assert!(rows(&folds).iter().map(|row| &row.path[0]).eq(graph.types[0].fields.iter().map(|field| &field.name)));
    }

    #[test]
    fn a_filter_opens_the_way_to_its_matches() {
        assert_eq!(shown(&Folds::default(), "NAME", false), ["spec", "spec.name", "spec.imageName"]);
        assert_eq!(shown(&Folds::default(), "spec.image", false), ["spec", "spec.imageName"]);
        assert_eq!(shown(&Folds::default(), "status name", false), [""; 0]);
    }

    #[test]
    fn a_filter_takes_a_name_in_words_and_a_path_in_any_form() {
        for text in [
            "image name",
            "image_name:",
            "spec[].image",
            ".spec[0].image",
            "{$.spec[?(@.a == 'b')].image}",
            "/spec/0/image",
            "spec.*.image",
            "spec['imageName'][",
        ] {
            assert_eq!(shown(&Folds::default(), text, false), ["spec", "spec.imageName"], "{text}");
        }
        assert_eq!(shown(&Folds::default(), "404", false), [""; 0]);
    }

    #[test]
    fn required_fields_are_found_below_an_optional_spec() {
        assert_eq!(shown(&Folds::default(), "", true), ["spec", "spec.name"]);
    }

    #[test]
    fn a_row_that_a_filter_opened_can_be_closed() {
        let mut folds = Folds::default();
        folds.set(&["spec".into()], false);
        assert_eq!(shown(&folds, "name", false), ["spec"]);
    }
}
