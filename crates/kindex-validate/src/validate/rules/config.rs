//! ConfigMap and Secret.

use std::borrow::Cow;

use crate::syntax::{self, Name};
use crate::wording::code;
use crate::{At, Check, RuleSet, rules};

rules! {
    KEY: Error "data-key" "A key of a ConfigMap or Secret can be a file's name, and stands once.";
    SIZE: Error "data-size" "The values of a ConfigMap or Secret total at most 1 MiB.";
    SECRET_TYPE: Error "secret-type" "A Secret of a built-in type has the keys and annotations of that type.";
    TLS_CONTENT: Warning "tls-secret-content" "The certificate and key of a TLS Secret should be PEM.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("ConfigMaps and Secrets", RULES)
    .checks(&[("core.v1.ConfigMap", config_map), ("core.v1.Secret", secret)]);

const MAX_BYTES: usize = 1 << 20;

fn config_map(check: &mut Check, object: At) {
    let (text, binary) = (object.get("data"), object.get("binaryData"));
    for (key, value) in binary.entries() {
        if let Some(twin) = check.entry(text, key).present() {
            let related = check.span(twin);
            check.report_key(KEY, value, format!("The key {} is also in `data`.", code(key))).related(related);
        }
    }
    keys_and_size(check, text, binary, binary.entries().map(|(_, value)| decoded_length(value)).sum());
}

fn secret(check: &mut Check, secret: At) {
    let (text, binary) = (secret.get("stringData"), secret.get("data"));
    let kept = binary.entries().filter(|(key, _)| !check.entry(text, key).exists());
    let binary_size = kept.map(|(_, value)| decoded_length(value)).sum();
    keys_and_size(check, text, binary, binary_size);
    // A misspelt field, which is reported already, may hold the key that this type of Secret needs.
    if check.findings.has_errors() {
        return;
    }
    let entry = |key| {
        text.get(key)
            .present()
            .or(binary.get(key).present())
            .unwrap_or(if text.exists() { text } else { binary }.get(key))
    };
    let content = |key| text.get(key).as_str().map_or_else(|| decoded(binary.get(key)), |text| text.as_bytes().into());
    match secret.get("type").text().strip_prefix("kubernetes.io/").unwrap_or_default() {
        "service-account-token" => {
            check.require_when(
                SECRET_TYPE,
                secret.get("metadata").get("annotations").get("kubernetes.io/service-account.name"),
                "in a service account token Secret",
            );
        }
        format @ ("dockercfg" | "dockerconfigjson") => {
            let key = if format == "dockercfg" { ".dockercfg" } else { ".dockerconfigjson" };
            if check.require_present(SECRET_TYPE, entry(key), "in a Secret of registry credentials")
                && !is_json_object(&content(key))
            {
                check.report_key(SECRET_TYPE, entry(key), format!("`{key}` must hold a JSON object."));
            }
        }
        "basic-auth" if !entry("username").exists() => {
            check.require_present(
                SECRET_TYPE,
                entry("password"),
                "in a `basic-auth` Secret, unless it has a `username`",
            );
        }
        "ssh-auth" => _ = check.require_when(SECRET_TYPE, entry("ssh-privatekey"), "in an `ssh-auth` Secret"),
        "tls" => {
            for key in ["tls.crt", "tls.key"] {
                if check.require_present(SECRET_TYPE, entry(key), "in a TLS Secret")
                    && memchr::memmem::find(&content(key), b"-----BEGIN ").is_none()
                {
                    check.report_key(
                        TLS_CONTENT,
                        entry(key),
                        format!("`{key}` holds no PEM block, so it cannot be used for TLS."),
                    );
                }
            }
        }
        _ => {}
    }
}

/// `null` passes for an empty one.
fn is_json_object(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.trim_start().starts_with(['{', 'n']) && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok()
}

fn keys_and_size(check: &mut Check, text: At, binary: At, binary_size: usize) {
    for entry in text.entries().chain(binary.entries()) {
        check.key_name(KEY, entry, Name::DataKey, "key");
    }
    let size = binary_size + text.entries().map(|(_, value)| value.text().len()).sum::<usize>();
    if size > MAX_BYTES {
        let larger = if binary_size * 2 > size { binary } else { text };
        check.report(SIZE, larger, format!("The values take {size} bytes together, and may take at most {MAX_BYTES}."));
    }
}

/// Binary data is base64, or a list of bytes.
fn decoded(value: At) -> Cow<[u8]> {
    match value.as_str() {
        Some(text) => syntax::base64(text).unwrap_or_default().into(),
        None => value.items().map(|byte| byte.int().unwrap_or_default() as u8).collect(),
    }
}

fn decoded_length(value: At) -> usize {
    value.len() + value.text().bytes().filter(|byte| !b"=\r\n".contains(byte)).count() * 3 / 4
}
