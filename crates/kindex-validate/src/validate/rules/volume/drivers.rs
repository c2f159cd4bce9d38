//! Host paths, network shares, cloud disks and CSI, in a pod or in a PersistentVolume.

use crate::plan::SchemaOverride::{Optional, Values};
use crate::syntax::Name;
use crate::{At, Check, RuleSet, rules, wording};

rules! {
    SETTING: Error "volume-setting" "A volume source has the settings that its plugin needs, each in the form that the plugin takes.";
    PATH: Error "volume-path" "A host or local path has no `..`, an NFS path is absolute, and a Git directory is relative.";
    CSI: Error "csi-volume" "A CSI volume names a valid driver, and its Secrets by valid names.";
}

const HOST_PATH_TYPES: &[&str] =
    &["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Volume plugins", RULES)
    .checks(&[
        ("core.v1.AWSElasticBlockStoreVolumeSource", |check, at| disk(check, at, "volumeID")),
        ("core.v1.AzureDiskVolumeSource", azure_disk),
        ("core.v1.AzureFilePersistentVolumeSource", azure_file),
        ("core.v1.AzureFileVolumeSource", azure_file),
        ("core.v1.CSIPersistentVolumeSource", persistent_csi),
        ("core.v1.CSIVolumeSource", inline_csi),
        ("core.v1.CephFSPersistentVolumeSource", |check, at| needs(check, at, &["monitors"])),
        ("core.v1.CephFSVolumeSource", |check, at| needs(check, at, &["monitors"])),
        ("core.v1.CinderPersistentVolumeSource", |check, at| {
            with_secret(check, at, "volumeID", &["name", "namespace"])
        }),
        ("core.v1.CinderVolumeSource", |check, at| with_secret(check, at, "volumeID", &["name"])),
        ("core.v1.FCVolumeSource", fibre_channel),
        ("core.v1.FlexPersistentVolumeSource", flex),
        ("core.v1.FlexVolumeSource", flex),
        ("core.v1.FlockerVolumeSource", flocker),
        ("core.v1.GCEPersistentDiskVolumeSource", |check, at| disk(check, at, "pdName")),
        ("core.v1.GitRepoVolumeSource", git),
        ("core.v1.GlusterfsPersistentVolumeSource", gluster),
        ("core.v1.GlusterfsVolumeSource", gluster),
        ("core.v1.HostPathVolumeSource", node_path),
        ("core.v1.ISCSIPersistentVolumeSource", persistent_iscsi),
        ("core.v1.ISCSIVolumeSource", iscsi),
        ("core.v1.LocalVolumeSource", node_path),
        ("core.v1.NFSVolumeSource", nfs),
        ("core.v1.PhotonPersistentDiskVolumeSource", |check, at| needs(check, at, &["pdID"])),
        ("core.v1.PortworxVolumeSource", |check, at| needs(check, at, &["volumeID"])),
        ("core.v1.QuobyteVolumeSource", quobyte),
        ("core.v1.RBDPersistentVolumeSource", |check, at| needs(check, at, &["monitors", "image"])),
        ("core.v1.RBDVolumeSource", |check, at| needs(check, at, &["monitors", "image"])),
        ("core.v1.ScaleIOPersistentVolumeSource", |check, at| needs(check, at, &["gateway", "system", "volumeName"])),
        ("core.v1.ScaleIOVolumeSource", |check, at| needs(check, at, &["gateway", "system", "volumeName"])),
        ("core.v1.StorageOSPersistentVolumeSource", |check, at| storage_os(check, at, &["name", "namespace"])),
        ("core.v1.StorageOSVolumeSource", |check, at| storage_os(check, at, &["name"])),
        ("core.v1.VsphereVirtualDiskVolumeSource", |check, at| needs(check, at, &["volumePath"])),
        ("core.v1.Volume", |check, at| iscsi_interface(check, at.get("name"), at)),
        ("core.v1.PersistentVolume", |check, at| {
            iscsi_interface(check, at.get("metadata").get("name"), at.get("spec"))
        }),
    ])
    .overrides(&[
        ("core.v1.AzureDiskVolumeSource", "cachingMode", Values(&["None", "ReadOnly", "ReadWrite"])),
        ("core.v1.AzureDiskVolumeSource", "kind", Values(&["Dedicated", "Managed", "Shared"])),
        ("core.v1.HostPathVolumeSource", "type", Values(HOST_PATH_TYPES)),
        ("core.v1.ISCSIPersistentVolumeSource", "lun", Optional),
        ("core.v1.ISCSIVolumeSource", "lun", Optional),
        ("core.v1.ScaleIOPersistentVolumeSource", "secretRef", Optional),
        ("core.v1.ScaleIOVolumeSource", "secretRef", Optional),
    ]);

fn needs(check: &mut Check, source: At, fields: &[&'static str]) {
    check.require_all(SETTING, source, fields);
}

fn with_secret(check: &mut Check, source: At, field: &'static str, secret_fields: &[&'static str]) {
    needs(check, source, &[field]);
    if let Some(secret) = source.get("secretRef").present() {
        needs(check, secret, secret_fields);
    }
}

fn disk(check: &mut Check, source: At, id: &'static str) {
    needs(check, source, &[id]);
    check.range(SETTING, source.get("partition"), 0..=255);
}

fn node_path(check: &mut Check, source: At) {
    _ = check.require(PATH, source.get("path")) && check.no_backsteps(PATH, source.get("path"));
}

fn nfs(check: &mut Check, source: At) {
    needs(check, source, &["server"]);
    let path = source.get("path");
    if check.require(PATH, path) && !path.text().starts_with('/') {
        check.must_be_instead(
            PATH,
            path,
            "an absolute path",
            &kindex_yaml::quote_if_needed(&format!("/{}", path.text())),
        );
    }
}

fn git(check: &mut Check, source: At) {
    needs(check, source, &["repository"]);
    check.descending_path(PATH, source.get("directory"));
}

fn gluster(check: &mut Check, source: At) {
    needs(check, source, &["endpoints", "path"]);
    check.name_if_written(SETTING, source.get("endpointsNamespace"), Name::DnsLabel);
}

fn azure_file(check: &mut Check, source: At) {
    needs(check, source, &["secretName", "shareName"]);
    if let Some(namespace) = source.get("secretNamespace").present() {
        check.require(SETTING, namespace);
    }
}

fn azure_disk(check: &mut Check, source: At) {
    needs(check, source, &["diskName", "diskURI"]);
    let (uri, kind) = (source.get("diskURI"), source.get("kind"));
    let (start, wanted) = match kind.text() {
        "Managed" => ("/subscriptions/", "an id that starts with `/subscriptions/` for a managed disk"),
        _ => ("https://", "a URL that starts with `https://` unless `kind` is `Managed`"),
    };
    if !uri.text().starts_with(start) && !check.has_error_in(kind) {
        check.must_be(SETTING, uri, wanted);
    }
}

/// Exactly one of two fields that count as absent when empty.
fn either(check: &mut Check, source: At, fields: [&'static str; 2]) {
    let [first, second] = fields.map(|field| source.get(field));
    if !first.is_empty() && !second.is_empty() {
        check.exclusive(SETTING, first, second);
    } else if first.is_empty() && second.is_empty() && !check.has_error_in(source) {
        check.report(SETTING, source, format!("{} needs {}.", check.label(source), wording::list(fields, "or")));
    }
}

fn fibre_channel(check: &mut Check, source: At) {
    if !source.get("targetWWNs").is_empty() && check.require_present(SETTING, source.get("lun"), "with `targetWWNs`") {
        check.range(SETTING, source.get("lun"), 0..=255);
    }
    either(check, source, ["targetWWNs", "wwids"]);
}

fn flocker(check: &mut Check, source: At) {
    if source.get("datasetName").text().contains('/') {
        check.must_be(SETTING, source.get("datasetName"), "a name without `/`");
    }
    either(check, source, ["datasetName", "datasetUUID"]);
}

fn flex(check: &mut Check, source: At) {
    needs(check, source, &["driver"]);
    for (key, option) in source.get("options").entries() {
        let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
        if domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io") {
            check.report_key(SETTING, option, "Options under `kubernetes.io` and `k8s.io` are reserved.");
        }
    }
}

fn quobyte(check: &mut Check, source: At) {
    needs(check, source, &["registry", "volume"]);
    check.at_most(SETTING, source.get("tenant"), 64);
    let has_port = |server: &str| {
        server.rsplit_once(':').is_some_and(|(host, port)| {
            let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
            !bracketed.unwrap_or(host).contains(['[', ']'])
                && !port.contains(['[', ']'])
                && (bracketed.is_some() || !host.contains(':'))
        })
    };
    if !source.get("registry").text().split(',').all(has_port) {
        check.must_be(SETTING, source.get("registry"), "`host:port` pairs joined by commas");
    }
}

fn storage_os(check: &mut Check, source: At, secret_fields: &[&'static str]) {
    with_secret(check, source, "volumeName", secret_fields);
    check.name(SETTING, source.get("volumeName"), Name::DnsLabel);
    check.optional_name(SETTING, source.get("volumeNamespace"), Name::DnsLabel);
}

fn iscsi(check: &mut Check, source: At) {
    needs(check, source, &["targetPortal", "iqn"]);
    check.range(SETTING, source.get("lun"), 0..=255);
    for name in [source.get("iqn"), source.get("initiatorName")] {
        if name.exists() && !is_iscsi_name(name.text()) {
            check.must_be(
                SETTING,
                name,
                "an iSCSI name such as `iqn.2001-04.com.example:disk`, or an `eui.` or `naa.` one",
            );
        }
    }
    if source.get("chapAuthDiscovery").is_true() || source.get("chapAuthSession").is_true() {
        check.require_present(SETTING, source.get("secretRef"), "for CHAP authentication");
    }
}

fn persistent_iscsi(check: &mut Check, source: At) {
    iscsi(check, source);
    with_secret(check, source, "iqn", &["name"]);
}

fn is_iscsi_name(name: &str) -> bool {
    let identifier = |rest: &str, length: usize| {
        let mut characters = rest.chars();
        characters.next().is_some()
            && characters.as_str().len() == length
            && characters.all(|c| c.is_ascii_alphanumeric())
    };
    let dated = |rest: &str| {
        let (date, rest) = rest.strip_prefix('.')?.split_at_checked(8)?;
        let (domain, target) = rest.split_once(':')?;
        let is_date = date
            .bytes()
            .zip("0000-00.".bytes())
            .all(|(byte, form)| byte == form || form == b'0' && byte.is_ascii_digit());
        let is_domain = !domain.is_empty() && domain.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
        Some(
            is_date
                && is_domain
                && !target.is_empty()
                && !target.contains(|c: char| ",;*&$|".contains(c) || c.is_ascii_whitespace()),
        )
    };
    match name.split_at_checked(3) {
        Some(("iqn", _)) => name.match_indices("iqn").any(|(start, _)| dated(&name[start + 3..]) == Some(true)),
        Some(("eui", rest)) => identifier(rest, 16),
        Some(("naa", rest)) => identifier(rest, 32),
        _ => false,
    }
}

/// With an `initiatorName`, the volume's name and `targetPortal` together name an iSCSI interface.
fn iscsi_interface(check: &mut Check, name: At, sources: At) {
    let source = sources.get("iscsi");
    let length = name.text().len() + 1 + source.get("targetPortal").text().len();
    if source.has("initiatorName") && length > 64 {
        let message = format!(
            "With `initiatorName`, the volume's name, a colon and `targetPortal` may take 64 characters, not {length}."
        );
        check.report(SETTING, source.get("targetPortal"), message);
    }
}

fn inline_csi(check: &mut Check, source: At) {
    check.driver_name(CSI, source.get("driver"));
    if let Some(secret) = source.get("nodePublishSecretRef").present() {
        check.name(CSI, secret.get("name"), Name::DnsSubdomain);
    }
}

fn persistent_csi(check: &mut Check, source: At) {
    check.driver_name(CSI, source.get("driver"));
    check.require(CSI, source.get("volumeHandle"));
    // The server does not look at `nodeStageSecretRef`.
    for field in
        ["controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef"]
    {
        if let Some(secret) = source.get(field).present() {
            check.name(CSI, secret.get("name"), Name::DnsSubdomain);
            check.name(CSI, secret.get("namespace"), Name::DnsLabel);
        }
    }
}
