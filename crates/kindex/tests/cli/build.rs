//! These need the built app, which `./dev` embeds.

use crate::support::*;

const API: &str = "openapi: 3.1.0\ncomponents: {schemas: {Plant: {$ref: 'seed.yaml'}}}\n";

/// `None` under plain `cargo test`, whose program has no app to write.
fn project() -> Option<Folder> {
    let files = [("crds/w.yaml", &*crd("integer")), ("api.yaml", API), ("seed.yaml", "type: object\n")];
    option_env!("KINDEX_ASSETS").map(|_| Folder::with(&files))
}

#[cfg(unix)]
#[test]
fn out_never_replaces_an_input_by_any_of_its_names() {
    let Some(folder) = project() else { return };
    std::os::unix::fs::symlink("crds", folder.path("link")).unwrap();
    std::fs::hard_link(folder.path("api.yaml"), folder.path("hard.html")).unwrap();
    for out in ["api.yaml", "new/../api.yaml", "hard.html", "seed.yaml", "link/w.yaml"] {
        folder.run(&format!("build --single-file --force -s api.yaml -s crds --out {out}")).refuses("own input");
    }
    folder.run("build -s crds --out link/").refuses("own input");
    assert_eq!(folder.read("api.yaml"), API.as_bytes());

    folder.run("build -s crds --out site").exits(0);
    folder.write("site/licenses.txt", crd("string"));
    folder.run("build --force -s site/licenses.txt --out site").refuses("own input");
    assert_eq!(folder.read("site/licenses.txt"), crd("string").as_bytes());
}

#[test]
fn a_site_inside_the_spec_s_folder_is_no_part_of_the_spec() {
    let Some(folder) = project() else { return };
    folder.run("build -s crds --out crds/site").exits(0);
    let page = folder.read("crds/site/index.html");
    folder.write("crds/site/index.html", "mine");
    folder.run("build -s crds --out crds/site").refuses("edits to crds/site/index.html");
    folder.run("build -s crds --out crds/site --force").exits(0);
    assert_eq!(folder.read("crds/site/index.html"), page);
}
