//! `kindex pull`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use kindex_files::{Inputs, write_atomically};
use kindex_site::gzip;
use kindex_sources::terminal::say;
use kindex_sources::{Cluster, kubeconfig_files};

/// Save a cluster's API, with its CRDs, as one spec file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindex pull --context staging --out staging.json\n  \
                        kindex validate --spec staging.json deploy/")]
pub struct Args {
    /// The kubeconfig [default: the files in $KUBECONFIG, or ~/.kube/config]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context [default: the current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// The file to write, gzipped if it ends in .gz; - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "cluster.json")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    Inputs::new(kubeconfig_files(args.kubeconfig.as_deref())).check_output(&args.out)?;
    let cluster = Cluster::connect(args.kubeconfig.as_deref(), args.context.as_deref())?;
    say(format_args!("pulling from the context `{}`", cluster.context));
    let spec = cluster.pull()?;
    if args.out.as_os_str() == "-" {
        std::io::stdout().write_all(&spec)?;
    } else {
        let gzipped = args.out.extension().is_some_and(|extension| extension == "gz");
        write_atomically(&args.out, &if gzipped { gzip(&spec) } else { spec })?;
        say(format_args!("wrote {}; give it to --spec, or drop it on the Specs page", args.out.display()));
    }
    Ok(ExitCode::SUCCESS)
}
