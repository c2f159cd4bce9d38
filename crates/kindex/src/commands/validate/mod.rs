//! `kindex validate`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use kindex_validate::{Options, Status, Validator};
use serde_json::json;

use super::Output;
use crate::specs::{Docs, SpecArgs};

/// Check manifests as the API server would
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, or - for standard input
    paths: Vec<PathBuf>,
    #[command(flatten)]
    specs: SpecArgs,
    #[arg(short, long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let validator = Validator::new(args.specs.over(None, Docs::Without)?.into(), Options::default());
    let (mut results, mut invalid, mut out) = (Vec::new(), false, std::io::stdout().lock());
    for entry in args.paths.iter().flat_map(|path| ignore::WalkBuilder::new(path).sort_by_file_name(Ord::cmp).build()) {
        let path = entry?.into_path();
        if path.is_dir() {
            continue;
        }
        let bytes = std::fs::read(if path.as_os_str() == "-" { "/dev/stdin".as_ref() } else { path.as_path() });
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        for (index, report) in validator.check_input(&kindex_yaml::decode(&bytes)).iter().enumerate() {
            invalid |= report.status == Status::Invalid;
            let mut diagnostics = Vec::new();
            for found in &report.diagnostics {
                let (start, end, severity) = (found.location.start, found.location.end, found.rule.severity.as_str());
                if args.output == Output::Text {
                    let place = format!("{}:{}:{}", path.display(), start.line, start.column);
                    writeln!(out, "{place}: {severity}[{}] {}: {}", found.rule.id, found.path, found.message)?;
                }
                diagnostics.push(json!({
                    "severity": severity, "rule": found.rule.id, "path": found.path.to_string(), "message": found.message,
                    "line": start.line, "column": start.column, "endLine": end.line, "endColumn": end.column,
                }));
            }
            results.push(json!({
                "file": path, "document": index + 1, "apiVersion": report.api_version, "kind": report.kind,
                "name": report.name, "status": report.status.as_str(), "diagnostics": diagnostics,
            }));
        }
    }
    if args.output == Output::Json {
        writeln!(out, "{}", json!({"results": results}))?;
    }
    Ok(ExitCode::from(u8::from(invalid)))
}
