use crate::support::*;

const BROKEN: &str = "# é\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\nimmutible: true # why\r\ndata:\r\n  port: 80\r\n";
const MENDED: &str = "# é\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\nimmutable: true # why\r\ndata:\r\n  port: \"80\"\r\n";

#[test]
fn it_keeps_comments_line_ends_and_the_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for encode in encodings {
        let folder = Folder::with(&[]);
        folder.write("a.yaml", encode(BROKEN));
        assert!(folder.run("validate --fix .").exits(0).out.contains("Fixed 2 problems"));
        assert_eq!(folder.read("a.yaml"), encode(MENDED));
    }
}

#[test]
fn it_uses_crds_from_other_files_and_reports_what_is_left() {
    let folder = Folder::with(&[("a.yaml", &widget("A_", "1").replace("size", "sise")), ("crd.yaml", &crd("integer"))]);
    let left = folder.run("validate --fix -o json .").exits(1).results().remove(0);
    assert_eq!(left["diagnostics"][0]["path"], "metadata.name");
    assert_eq!(folder.read("a.yaml"), widget("A_", "1").as_bytes());
}

#[test]
fn it_leaves_alone_what_it_cannot_write_back() {
    let (folder, latin1) = (Folder::with(&[]), [b"# caf\xe9\n", BAD.as_bytes()].concat());
    folder.write("a.yaml", &latin1);
    folder.run("validate --fix a.yaml").refuses("cannot fix a.yaml");
    assert_eq!(folder.read("a.yaml"), latin1);
    folder.pipe("validate --fix -", BAD).refuses("--fix needs files");
}

#[cfg(unix)]
#[test]
fn it_replaces_the_file_behind_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = Folder::with(&[("real/a.yaml", BROKEN)]);
    let real = folder.path("real/a.yaml");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, folder.path("link.yaml")).unwrap();
    let before = real.metadata().unwrap();
    folder.run("validate --fix link.yaml").exits(0);
    assert_eq!(folder.read("real/a.yaml"), MENDED.as_bytes());
    assert!(folder.path("link.yaml").is_symlink());
    assert_eq!(real.metadata().unwrap().mode(), before.mode());
    assert_ne!(real.metadata().unwrap().ino(), before.ino(), "written beside, then renamed");
    assert_eq!(folder.path("real").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_with_several_names_is_fixed_once_under_all_of_them() {
    let folder = Folder::with(&[("a.yaml", BROKEN)]);
    std::fs::hard_link(folder.path("a.yaml"), folder.path("b.yaml")).unwrap();
    std::os::unix::fs::symlink("a.yaml", folder.path("c.yaml")).unwrap();
    assert!(folder.run("validate --fix .").exits(0).out.contains("Fixed 2 problems"));
    assert_eq!(["a.yaml", "b.yaml", "c.yaml"].map(|name| folder.read(name)), [MENDED.as_bytes(); 3]);
}

#[test]
fn it_leaves_a_read_only_file_and_fixes_the_others() {
    let folder = Folder::with(&[("a.yaml", BROKEN), ("b.yaml", BROKEN)]);
    let mut permissions = folder.path("a.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.yaml"), permissions).unwrap();
    folder.run("validate --fix .").refuses("a.yaml: it is read-only");
    assert_eq!([folder.read("a.yaml"), folder.read("b.yaml")], [BROKEN.as_bytes(), MENDED.as_bytes()]);
}
