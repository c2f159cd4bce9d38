//! Files and folders from the user's disk. See web/given-files.ts.

use js_sys::{Array, Promise, Uint8Array};
use kindex_graph::spec_file::{MAX_BYTES, has_spec_extension, spec_name};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, HtmlInputElement};

use super::import::ImportWorker;
use super::store::{Original, SpecFile, spec_file};
use super::{thrown, too_large};

#[wasm_bindgen(raw_module = "kindex-web/given-files")]
extern "C" {
    type GivenFile;
    #[wasm_bindgen(method, getter)]
    fn path(this: &GivenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn file(this: &GivenFile) -> File;
    #[wasm_bindgen(method, getter)]
    fn item(this: &GivenFile) -> u32;

    #[wasm_bindgen(js_name = pickedFiles)]
    fn picked_files(input: &HtmlInputElement) -> JsValue;
    #[wasm_bindgen(js_name = droppedFiles)]
    fn dropped_files(transfer: &DataTransfer) -> Promise;
}

/// A list of files that may still be growing, as a folder is walked.
pub struct Given(Promise);

impl Given {
    pub fn picked(input: &HtmlInputElement) -> Self {
        Self(Promise::resolve(&picked_files(input)))
    }

    pub fn dropped(transfer: &DataTransfer) -> Self {
        Self(dropped_files(transfer))
    }

    /// A folder is one spec. So is each loose file, with those that it refers to.
    pub async fn specs(self, importer: &ImportWorker) -> Result<Vec<Original>, String> {
        let listed =
            JsFuture::from(self.0).await.map_err(|error| format!("The folder could not be read: {}", thrown(error)))?;
        let given = listed
            .unchecked_into::<Array>()
            .into_iter()
            .map(GivenFile::unchecked_from_js)
            .map(|given| (given.item(), given.path(), given.file()));
        let mut given: Vec<_> = given.filter(|(_, path, _)| !path.contains('/') || has_spec_extension(path)).collect();
        given.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        if given.is_empty() {
            return Err("The folder holds no JSON, YAML, TypeScript or Go file.".into());
        }
        if given.iter().map(|(_, _, file)| file.size()).sum::<f64>() > MAX_BYTES as f64 {
            return Err(too_large("The spec"));
        }
        let (mut specs, mut loose, mut last_folder) = (Vec::<Original>::new(), Vec::new(), None);
        for (item, path, file) in given {
            let file = read(&path, &file).await?;
            let Some((folder, _)) = path.split_once('/') else {
                loose.push(file);
                continue;
            };
            match specs.last_mut().filter(|_| last_folder == Some(item)) {
                Some(last) => last.files.push(file),
                None => specs.push(Original::new(spec_name(folder), vec![file])),
            }
            last_folder = Some(item);
        }
        let separated = importer.separate(loose).await?;
        specs.extend(separated.into_iter().map(|files| Original::new(spec_name(&files[0].path()), files)));
        Ok(specs)
    }
}

async fn read(path: &str, file: &File) -> Result<SpecFile, String> {
    let buffer = JsFuture::from(file.array_buffer())
        .await
        .map_err(|error| format!("{path} could not be read: {}", thrown(error)))?;
    Ok(spec_file(path, &Uint8Array::new(&buffer)))
}
