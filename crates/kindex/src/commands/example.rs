//! `kindex example`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use kindex_reference::{full_example, minimal_example};
use kindex_sources::plain;
use kindex_sources::terminal::say;

use crate::root::RootArgs;

/// Write a manifest to start from
#[derive(clap::Args)]
pub struct Args {
    /// A kind, such as `Job`, `deploy` or `batch/v1/CronJob`, or a type
    kind: String,
    /// Add every other field, commented out, and describe each one
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    root: RootArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let graph = args.root.graph()?;
    let root = args.root.root(&graph, &args.kind)?;
    let judge = &kindex_assist::judge(&graph);
    let example = if args.full { full_example(&graph, root, judge) } else { minimal_example(&graph, root, judge) };
    let mut out = io::stdout().lock();
    example.yaml.lines().try_for_each(|line| writeln!(out, "{}", plain(line)))?;
    if example.is_bare {
        say(format_args!(
            "the schema requires no more than this; --full shows the fields that {} may have",
            root.name(&graph)
        ));
    }
    Ok(ExitCode::SUCCESS)
}
