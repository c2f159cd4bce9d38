//! Finds the cluster and the user of a context, as kubectl does.
//!
//! No message here quotes a kubeconfig's values, other than names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::*;
use kindex_yaml::Position;
use serde_json::Value;

pub(super) struct Chosen {
    pub name: String,
    pub cluster: Section,
    pub user: Section,
}

/// A part of one kubeconfig file.
#[derive(Default)]
pub(super) struct Section {
    pub values: Value,
    /// Relative paths start at the folder of the file that holds them.
    pub folder: PathBuf,
}

pub(super) fn choose(explicit: Option<&Path>, context: Option<&str>) -> Result<Chosen> {
    let files = paths(explicit)?.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let name = context.or_else(|| files.iter().find_map(|file| file.text("current-context")));
    let name = name.context("the kubeconfig has no current context; name one with --context")?;
    let context = find(&files, "context", name)?;
    let cluster = context.text("cluster").with_context(|| format!("the context `{name}` names no cluster"))?;
    let user = context.text("user").map(|user| find(&files, "user", user)).transpose()?;
    Ok(Chosen { name: name.into(), cluster: find(&files, "cluster", cluster)?, user: user.unwrap_or_default() })
}

/// Each of the user's kubeconfigs, in use or not, and the certificates, keys, tokens and plugins that they name.
pub fn kubeconfig_files(explicit: Option<&Path>) -> Vec<PathBuf> {
    const NAMING: [&str; 5] = [
        "/cluster/certificate-authority",
        "/user/client-certificate",
        "/user/client-key",
        "/user/tokenFile",
        "/user/exec/command",
    ];
    let mut paths = listed_paths().unwrap_or_default();
    paths.extend(explicit.map(PathBuf::from).into_iter().chain(home_path()));
    // A pipe can be read only once.
    let files: Vec<_> = paths.iter().filter(|path| path.is_file()).flat_map(|path| read(path)).collect();
    for file in files {
        let entries = items(&file.values["clusters"]).iter().chain(items(&file.values["users"]));
        let named = entries.flat_map(|entry| NAMING.map(|pointer| entry.pointer(pointer)?.as_str())).flatten();
        paths.extend(named.map(|path| file.folder.join(path)));
    }
    paths
}

impl Section {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.values[key].as_str().filter(|text| !text.is_empty())
    }

    /// The content of the file that `key` names.
    pub fn file(&self, key: &str) -> Result<Option<Vec<u8>>> {
        // The path is left out: people do paste the key itself where its path belongs.
        let read = |path| std::fs::read(self.folder.join(path)).with_context(|| format!("cannot read its `{key}`"));
        self.text(key).map(read).transpose()
    }

    /// What `KEY-data` holds, or else the file that `KEY` names.
    pub fn data_or_file(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let Some(data) = self.text(&format!("{key}-data")) else { return self.file(key) };
        let data = BASE64_STANDARD.decode(data.replace(['\r', '\n'], ""));
        data.map(Some).map_err(|_| anyhow!("its `{key}-data` is not base64"))
    }
}

fn paths(explicit: Option<&Path>) -> Result<Vec<PathBuf>> {
    if let Some(path) = explicit {
        return Ok(vec![path.into()]);
    }
    let listed = listed_paths().unwrap_or_else(|| home_path().into_iter().collect());
    let found: Vec<_> = listed.iter().filter(|path| path.exists()).cloned().collect();
    if found.is_empty() {
        let listed: Vec<_> = listed.iter().map(|path| path.to_string_lossy()).collect();
        bail!("there is no kubeconfig at {}; name one with --kubeconfig", listed.join(" or "));
    }
    Ok(found)
}

fn listed_paths() -> Option<Vec<PathBuf>> {
    std::env::var_os("KUBECONFIG").filter(|list| !list.is_empty()).map(|list| std::env::split_paths(&list).collect())
}

fn home_path() -> Option<PathBuf> {
    std::env::home_dir().map(|home| home.join(".kube").join("config"))
}

fn read(path: &Path) -> Result<Section> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read the kubeconfig {}", path.display()))?;
    let text = kindex_yaml::decode(&bytes);
    let mut values = Value::Null;
    for source in kindex_yaml::split(&text) {
        let document = kindex_yaml::read(source).map_err(|error| {
            let line = Position::of(&text, source.offset + error.span.start as usize).line;
            anyhow!("{}:{line}: {}", path.display(), error.message)
        })?;
        values = document.root.to_json();
        if !values.is_null() {
            break;
        }
    }
    Ok(Section { values, folder: std::path::absolute(path)?.with_file_name("") })
}

/// The first file to define a name wins.
fn find(files: &[Section], what: &str, name: &str) -> Result<Section> {
    let list = format!("{what}s");
    let entries = || files.iter().flat_map(|file| items(&file.values[&list]).iter().map(move |entry| (file, entry)));
    let (file, entry) = entries().find(|(_, entry)| entry["name"] == name).with_context(|| {
        let names: Vec<_> = entries().filter_map(|(_, entry)| entry["name"].as_str()).collect();
        let others = if names.is_empty() { "nor any other".into() } else { format!("only {}", names.join(", ")) };
        format!("the kubeconfig has no {what} `{name}`, {others}")
    })?;
    Ok(Section { values: entry[what].clone(), folder: file.folder.clone() })
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
