//! `kindex explain`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use kindex_graph::{FieldRef, Graph, Root, Trail, TypeId};
use kindex_reference::label;
use kindex_reference::page::{FieldLine, FieldPage, RootPage, ValueFacts};
use kindex_sources::plain;

use crate::root::RootArgs;

const WIDTH: usize = 100;
/// Types that all refer to each other have endlessly many paths. Past this many lines, each is opened only once.
const MAX_REPEATED_LINES: usize = 20_000;
const MAX_DEPTH: usize = 64;

/// Describe a kind, a type or a field, and the fields below it
#[derive(clap::Args)]
pub struct Args {
    /// A kind or a type, and a path in it: `deploy.spec.strategy`
    #[arg(value_name = "KIND[.FIELD]...")]
    path: String,
    /// A further path, as a finding gives it: `spec.containers[0].image`
    #[arg(value_name = "PATH")]
    more: Option<String>,
    /// List the fields at every depth, without descriptions
    #[arg(short, long)]
    recursive: bool,
    #[command(flatten)]
    root: RootArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let graph = args.root.graph()?;
    let trail = args.root.trail(&graph, &args.path, args.more.as_deref().unwrap_or_default())?;
    let mut printer = Printer { graph: &graph, lines: Vec::new(), opened: vec![false; graph.types.len()] };
    printer.heading(&trail);
    let ty = graph.element(trail.ty(&graph));
    if !graph.fields_of(ty).is_empty() {
        printer.lines.extend([String::new(), "FIELDS:".into()]);
    }
    if args.recursive {
        printer.tree(&mut vec![ty]);
    } else {
        graph.fields_of(ty).into_iter().for_each(|field| printer.described_field(field));
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    printer.lines.iter().try_for_each(|line| writeln!(out, "{}", plain(line.trim_end())))?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

struct Printer<'g> {
    graph: &'g Graph,
    lines: Vec<String>,
    opened: Vec<bool>,
}

impl Printer<'_> {
    fn heading(&mut self, trail: &Trail) {
        let graph = self.graph;
        match trail.root {
            Root::Kind(kind) => {
                let gvk = &graph[kind].gvk;
                let rows = [("GROUP:", &gvk.group), ("KIND:", &gvk.kind), ("VERSION:", &gvk.version)];
                rows.iter().for_each(|(name, value)| self.row(name, value));
            }
            Root::Type(named) => self.row("TYPE:", graph[named].name.as_deref().unwrap_or_default()),
        }
        let (doc, facts) = match FieldPage::of(graph, trail) {
            Some(FieldPage { line, facts, path, .. }) => {
                self.row("FIELD:", &self.signature(&line, &path));
                (line.doc, facts)
            }
            None => {
                let RootPage { heading, facts, .. } = RootPage::of(graph, trail.root);
                (heading.doc, facts)
            }
        };
        self.lines.extend([String::new(), "DESCRIPTION:".into()]);
        let (own, of_type) = (graph.doc(doc), graph.doc(facts.type_doc));
        self.prose(format!("{own}\n\n{}", if of_type == own { "" } else { of_type }).trim());
        self.facts(&facts);
        for rule in facts.rules {
            self.prose(&format!("Rule: {}", rule.message.as_ref().unwrap_or(&rule.rule)));
        }
    }

    fn row(&mut self, name: &str, value: &str) {
        self.lines.extend((!value.is_empty()).then(|| format!("{name:10}{value}")));
    }

    fn signature(&self, line: &FieldLine, name: &str) -> String {
        let flags: String = line.flags.iter().map(|flag| format!(" -{}-", flag.text)).collect();
        format!("{name} <{}>{flags}", label(self.graph, line.ty))
    }

    fn facts(&mut self, facts: &ValueFacts) {
        let values = Vec::from_iter(facts.values.iter().map(|value| value.bare())).join(", ");
        let (default, constraints) = (facts.default.map_or("", |value| value.bare()), facts.constraints.join("; "));
        for (name, fact) in [("Values", values.as_str()), ("Default", default), ("Constraints", &constraints)] {
            if !fact.is_empty() {
                self.prose(&format!("{name}: {fact}"));
            }
        }
    }

    fn described_field(&mut self, field: FieldRef) {
        let (graph, line) = (self.graph, FieldLine::of(self.graph, field));
        self.lines.push(format!("  {}", self.signature(&line, line.name)));
        self.prose(graph.doc(line.doc));
        self.facts(&ValueFacts::of_field(graph, &graph[field]));
        self.lines.push(String::new());
    }

    /// Lists the fields of the last of `above`, which holds the types from the top down.
    fn tree(&mut self, above: &mut Vec<TypeId>) {
        let graph = self.graph;
        let Some(&ty) = above.last() else { return };
        self.opened[ty.index()] = true;
        for field in graph.fields_of(ty) {
            let line = FieldLine::of(graph, field);
            self.lines.push("  ".repeat(above.len()) + &self.signature(&line, line.name));
            let element = graph.element(line.ty);
            let is_enough = self.opened[element.index()] && self.lines.len() > MAX_REPEATED_LINES;
            if !above.contains(&element) && !is_enough && above.len() < MAX_DEPTH {
                above.push(element);
                self.tree(above);
                above.pop();
            }
        }
    }

    /// Long lines are wrapped under their own indentation, unless they are in a fenced sample.
    fn prose(&mut self, text: &str) {
        let mut fenced = false;
        for written in text.lines() {
            fenced ^= written.matches("```").count() == 1;
            let line = format!("    {}", written.replace('\t', "    ").trim_end());
            let (indent, mut rest) = line.split_at(line.len() - line.trim_start().len());
            let room = WIDTH.saturating_sub(indent.len()).max(WIDTH / 2);
            while !fenced
                && rest.len() > room
                && let Some(space) = rest[..rest.floor_char_boundary(room + 1)].rfind(' ').or_else(|| rest.find(' '))
            {
                self.lines.push(format!("{indent}{}", &rest[..space]));
                rest = rest[space..].trim_start();
            }
            self.lines.push(format!("{indent}{rest}"));
        }
    }
}
