//! Writes `kindex-app.wasm` and `split_rest.wasm` into a folder. src/later.rs says what goes in the second.
//!
//! It is apart from xtask so that a debug build need not compile the splitter.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = arguments.as_slice() else { return Err("usage: xtask-split MODULE FOLDER".into()) };
    let (input, first) = (fs::read(module)?, folder.join("kindex-app.wasm"));
    let mut options = Options::new(&input);
    options.output_dir = folder;
    options.main_out_path = &first;
    // The app imports its loader under this name, which the bundler resolves to ours: the generated one would look
    // for the second module beside itself, under a name without a hash.
    options.link_name = "kindex-web/app-rest";
    fs::create_dir_all(folder.join("kindex-web"))?;
    transform(options)?;
    Ok(())
}
