use std::fs;

use super::*;

const TEMPLATE: &[u8] = b"<head><!-- kindex:head --></head><body><!-- kindex:body --></body>";
const ASSETS: &[(&str, &[u8])] = &[
    ("app/index.html", TEMPLATE),
    ("app/manifest.webmanifest", b"{}"),
    ("app/icon.svg", b"icon"),
    ("app/licenses.txt", b"licenses"),
    ("app/boot.js", b"boot"),
    ("app/embed.js", b"embed"),
    ("app/single-file.js", b"single"),
    ("app/service-worker.js", b"service"),
    ("app/app.wasm", b"app"),
    ("app/app.css", b"css"),
    ("app/editor.js", b"editor"),
    ("app/import-worker.js", b"import worker"),
    ("app/import.wasm", b"import"),
    ("app/validate-worker.js", b"validate worker"),
    ("app/validate.wasm", b"validate"),
];

fn contents(name: &str) -> Contents {
    let bytes = |part: &str| format!("{part} of {name}").into_bytes();
    let packed = Packed { structure: bytes("structure"), docs: bytes("docs") };
    Contents {
        assets: ASSETS,
        title: Some(name.into()),
        specs: vec![SiteSpec { name: name.into(), title: name.into(), release: false, packed }],
        default_specs: vec![name.into()],
        offers: Vec::new(),
    }
}

fn files(name: &str) -> Files {
    contents(name).hosted(false).unwrap().files
}

fn path_of(files: &Files, start: &str) -> String {
    files.keys().find(|path| path.starts_with(start)).unwrap().clone()
}

#[test]
fn the_same_contents_give_the_same_site() {
    assert_eq!(files("a"), files("a"));
}

#[test]
fn another_spec_changes_the_service_worker_and_keeps_the_apps_names() {
    let (first, second) = (files("a"), files("b"));
    assert_ne!(first["service-worker.js"], second["service-worker.js"]);
    assert_eq!(path_of(&first, "assets/app-"), path_of(&second, "assets/app-"));
}

#[test]
fn names_stay_text_and_stay_out_of_paths() {
    let name = "../</script></title><!-- kindex:body --><img src=x>\"é";
    let files = files(name);
    for page in [String::from_utf8_lossy(&files["index.html"]).into_owned(), contents(name).single_file().unwrap()] {
        assert!(!page.contains("<img") && !page.contains("<!--"), "{page}");
        assert_eq!(page.matches("<script").count(), page.matches("</script").count());
    }
    let plain = |path: &String| path.chars().all(|c| c.is_ascii_alphanumeric() || "-./".contains(c));
    assert!(files.keys().all(|path| plain(path) && !path.contains("/.")), "{:?}", files.keys());
}

#[test]
fn a_program_without_the_app_says_how_to_get_one() {
    let error = Contents { assets: &[], ..contents("a") }.hosted(false).err().unwrap();
    assert!(error.to_string().contains("./dev build"));
}

#[test]
fn a_rebuild_removes_only_what_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path: &str| folder.path().join(path);
    let first = files("first");
    write_folder(&first, folder.path()).unwrap();
    let edited = path_of(&first, "assets/first-docs");
    for foreign in ["CNAME", "assets/first-000000000000.bin", &edited] {
        fs::write(at(foreign), "mine").unwrap();
    }
    write_folder(&files("second"), folder.path()).unwrap();

    let stale: Vec<_> = first.keys().filter(|path| path.starts_with("assets/first") && at(path).exists()).collect();
    assert_eq!(stale, [&edited]);
    assert!(at("CNAME").exists() && at("assets/first-000000000000.bin").exists());
    assert!(fs::read_to_string(at("index.html")).unwrap().contains("second"));
}

#[test]
fn a_file_in_the_way_stops_the_build_before_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("index.html"), "mine").unwrap();
    let error = write_folder(&files("a"), folder.path()).unwrap_err();
    assert!(error.to_string().contains("index.html is in the way"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("index.html")).unwrap(), b"mine");
}

#[test]
fn the_record_cannot_name_a_file_outside_the_folder() {
    let parent = tempfile::tempdir().unwrap();
    let (folder, outside) = (parent.path().join("site"), parent.path().join("outside"));
    fs::create_dir(&folder).unwrap();
    fs::write(&outside, "mine").unwrap();
    let record = serde_json::json!({ "../outside": short_hash(b"mine") });
    fs::write(folder.join(".kindex-files.json"), record.to_string()).unwrap();
    write_folder(&files("a"), &folder).unwrap();
    assert!(outside.exists());
}
