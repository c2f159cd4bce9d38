//! HTTP, as downloads and clusters both need it.

use std::io::Read;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kindex_graph::spec_file::MAX_BYTES;
use ureq::config::ConfigBuilder;
use ureq::http::{Response, StatusCode};
use ureq::tls::{Certificate, RootCerts, TlsConfig, TlsConfigBuilder};
use ureq::typestate::AgentScope;
use ureq::{Agent, Body};

#[derive(Debug, thiserror::Error)]
#[error("the server answered {0}")]
pub(crate) struct Refusal(pub StatusCode);

/// It trusts the system's authorities, among which a company's own is.
pub(crate) fn tls() -> TlsConfigBuilder {
    static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
        rustls_native_certs::load_native_certs().certs.iter().map(|der| Certificate::from_der(der).to_owned()).into()
    });
    TlsConfig::builder().root_certs(ROOTS.clone()).unversioned_rustls_crypto_provider(Arc::new(cryptography()))
}

pub(crate) fn config(tls: TlsConfigBuilder) -> ConfigBuilder<AgentScope> {
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("kindex/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_per_read(Some(Duration::from_secs(60)))
}

#[allow(deprecated, reason = "ring has no post-quantum exchange, but is far quicker to build than aws-lc")]
pub(crate) fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(crate) fn download(url: &str) -> Result<Vec<u8>> {
    let get = || body(config(tls()).build().new_agent().get(url).call()?);
    get().with_context(|| format!("cannot download {}", without_credentials(url)))
}

pub(crate) fn body(response: Response<Body>) -> Result<Vec<u8>> {
    ensure!(response.status().is_success(), Refusal(response.status()));
    read_limited(response.into_body().into_reader())
}

pub(crate) fn read_limited(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of {} MB", MAX_BYTES >> 20);
    Ok(bytes)
}

pub(crate) fn is_url(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

/// The URL without a user, a password or a query, where tokens go.
pub(crate) fn without_credentials(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + 3));
    let rest = &rest[..rest.find(['?', '#']).unwrap_or(rest.len())];
    let authority = &rest[..rest.find('/').unwrap_or(rest.len())];
    format!("{scheme}{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}
