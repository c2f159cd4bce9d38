//! Running other programs.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::Mode;

pub const WASM: &str = "wasm32-unknown-unknown";
const FLAGS: &str = "CARGO_ENCODED_RUSTFLAGS";

pub trait Run {
    /// Runs it to its end. Failing is an error.
    fn run(&mut self) -> Result<()>;
    /// As `run`, and gives what it printed.
    fn text(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).text().map(drop)
    }

    fn text(&mut self) -> Result<String> {
        let words: Vec<_> = [self.get_program()].into_iter().chain(self.get_args()).collect();
        let line = words.join(" ".as_ref()).to_string_lossy().into_owned();
        let output = self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(output.status.success(), "`{line}` failed");
        Ok(String::from_utf8(output.stdout)?)
    }
}

pub fn say(what: &str) {
    eprintln!("==> {what}");
}

pub fn cargo<'a>(arguments: impl IntoIterator<Item = &'a str>, mode: Mode) -> Command {
    let mut command = Command::new("cargo");
    command.args(arguments);
    hide_paths(&mut command, mode);
    command
}

/// A program from node_modules.
pub fn npm_tool(name: &str) -> Command {
    Command::new(format!("node_modules/.bin/{name}"))
}

/// Panic messages name source files. In what is shipped, they should not name this machine's folders.
pub fn hide_paths(command: &mut Command, mode: Mode) {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let Some(cargo_home) = cargo_home.filter(|_| !mode.debug) else { return };
    let registries = std::fs::read_dir(cargo_home.join("registry/src")).into_iter().flatten().flatten();
    let mut folders: Vec<_> = registries.map(|registry| registry.path()).chain([crate::target()]).collect();
    folders.sort();
    // These replace the flags of .cargo/config.toml, so the one there is repeated.
    let mut flags = vec!["--cfg=erase_components".to_owned()];
    flags.extend(folders.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())));
    command.env(FLAGS, flags.join("\x1f"));
}

/// Adds to the compiler flags that `hide_paths` has set. A debug build has none, and gets none.
pub fn add_release_flag(command: &mut Command, flag: &str) {
    if let Some((_, Some(flags))) = command.get_envs().find(|(name, _)| *name == FLAGS) {
        command.env(FLAGS, [flags, flag.as_ref()].join("\x1f".as_ref()));
    }
}
