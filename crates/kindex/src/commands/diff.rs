//! `kindex diff`

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use kindex_graph::{Aspect, Change, Diff, Graph, KindId, Verb};
use kindex_sources::plain;
use kindex_sources::terminal::plain_json;
use serde_json::{Value, json};

use super::Output;
use crate::specs::{Docs, SpecArgs, load};

/// Compare two specs, or two versions of a kind
#[derive(clap::Args)]
pub struct Args {
    /// A catalog name, file, folder or URL. With --versions-of, a version such as `v1beta1`
    old: String,
    new: String,
    /// Compare only this kind, through everything that it holds
    #[arg(long, conflicts_with = "versions_of")]
    kind: Option<String>,
    /// Compare two versions of this kind, from the specs that --spec names
    #[arg(long, value_name = "KIND")]
    versions_of: Option<String>,
    /// Show only what may break a manifest
    #[arg(long)]
    breaking: bool,
    /// Also show descriptions that were reworded
    #[arg(long, conflicts_with = "breaking")]
    descriptions: bool,
    #[command(flatten)]
    specs: SpecArgs,
    #[arg(short, long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Diff { mut changes, notes } = compare(&args)?;
    let reworded = changes.iter().filter(|change| change.aspect == Aspect::Description).count();
    changes.retain(|change| {
        if args.breaking { change.breaking } else { args.descriptions || change.aspect != Aspect::Description }
    });
    let mut out = anstream::stdout().lock();
    if args.output == Output::Json {
        let changes: Value = changes.iter().map(as_json).collect();
        writeln!(
            out,
            "{}",
            plain_json(&format!("{:#}", json!({"changes": changes, "rewordedDescriptions": reworded, "notes": notes})))
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    for group in changes.chunk_by(|one, next| one.type_name == next.type_name) {
        write_group(&mut out, group)?;
    }
    let count = |verb| changes.iter().filter(|change| change.verb == verb).count();
    let [added, removed, changed] = [Verb::Added, Verb::Removed, Verb::Changed].map(count);
    let breaking = changes.iter().filter(|change| change.breaking).count();
    writeln!(out, "{added} added, {removed} removed, {changed} changed; {breaking} breaking")?;
    if reworded > 0 && !args.descriptions && !args.breaking {
        writeln!(out, "Descriptions reworded: {reworded}; --descriptions shows them.")?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "{}", plain(note)))?;
    Ok(ExitCode::SUCCESS)
}

fn compare(args: &Args) -> Result<Diff> {
    if let Some(name) = &args.versions_of {
        let graph = args.specs.over_release()?;
        let kind = graph.resolve_kind(name)?;
        return Ok(Diff::of_kinds(
            &graph,
            version(&graph, kind, &args.old)?,
            &graph,
            version(&graph, kind, &args.new)?,
        ));
    }
    anyhow::ensure!(args.specs.specs.is_empty(), "--spec goes with --versions-of; OLD and NEW name the specs");
    let (old, new) = rayon::join(|| load(&args.old, Docs::With), || load(&args.new, Docs::With));
    let (old, new) = (old?, new?);
    let Some(name) = &args.kind else { return Ok(Diff::of_specs(&old, &new)) };
    let new_kind = new.resolve_kind(name).with_context(|| format!("in {}", args.new))?;
    let gvk = &new[new_kind].gvk;
    let old_kind = old.kind(&gvk.api_version(), &gvk.kind).map_or_else(|| old.resolve_kind(name), Ok);
    Ok(Diff::of_kinds(&old, old_kind.with_context(|| format!("in {}", args.old))?, &new, new_kind))
}

fn version(graph: &Graph, kind: KindId, wanted: &str) -> Result<KindId> {
    let versions = graph.versions(kind);
    let is_wanted = |&id: &KindId| graph[id].gvk.version == wanted || graph[id].gvk.api_version() == wanted;
    versions.iter().copied().find(is_wanted).with_context(|| {
        let known: Vec<&str> = versions.iter().map(|&id| graph[id].gvk.version.as_str()).collect();
        format!("{} has no version {wanted}; it has {}", graph[kind].gvk.kind, known.join(", "))
    })
}

fn as_json(change: &Change) -> Value {
    json!({
        "change": change.verb.word(), "type": change.type_name,
        "field": (!change.path.is_empty()).then(|| change.path.join(".")), "breaking": change.breaking,
        "aspect": change.aspect.word(), "before": change.before, "after": change.after, "summary": change.summary(),
        "kind": change.kind.as_ref().map(|gvk| json!({"apiVersion": gvk.api_version(), "kind": gvk.kind})),
    })
}

fn write_group(out: &mut impl Write, changes: &[Change]) -> io::Result<()> {
    let (bold, alarm) = (Style::new().bold(), AnsiColor::Red.on_default().bold());
    let (name, package) = changes[0].owner();
    writeln!(out, "{bold}{}{bold:#} {}", plain(name), plain(&package))?;
    for change in changes {
        let (sign, colour) = match change.verb {
            Verb::Added => ('+', AnsiColor::Green.on_default()),
            Verb::Removed => ('-', AnsiColor::Red.on_default()),
            Verb::Changed => ('~', AnsiColor::Yellow.on_default()),
        };
        let text = format!("{}  {}", change.path.join("."), change.summary());
        let mark = if change.breaking { format!("  {alarm}breaking{alarm:#}") } else { String::new() };
        writeln!(out, "  {colour}{sign}{colour:#} {}{mark}", plain(text.trim_start()))?;
        if change.aspect == Aspect::Description {
            for (when, text) in [("was", &change.before), ("now", &change.after)] {
                writeln!(out, "      {when}: {}", plain(&text.split_whitespace().collect::<Vec<_>>().join(" ")))?;
            }
        }
    }
    writeln!(out)
}
