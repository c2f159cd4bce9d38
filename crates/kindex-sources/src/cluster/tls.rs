//! The TLS that kubeconfigs ask for, where the HTTP client has no setting for it.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use rustls::crypto::{CryptoProvider, KeyProvider};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{Signer, SigningKey};
use rustls::{SignatureAlgorithm, SignatureScheme};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::tls::{Certificate, ClientCert, PrivateKey, TlsConfigBuilder};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

use crate::http::cryptography;

pub(super) fn certificates(pem: &[u8], what: &str) -> Result<Vec<Certificate<'static>>> {
    let parsed = CertificateDer::pem_slice_iter(pem).flatten();
    let certificates: Vec<_> = parsed.map(|der| Certificate::from_der(&der).to_owned()).collect();
    ensure!(!certificates.is_empty(), "its {what} is not a PEM certificate");
    Ok(certificates)
}

pub(super) fn with_client_certificate(tls: TlsConfigBuilder, chain: &[u8], key: &[u8]) -> Result<TlsConfigBuilder> {
    // The HTTP client panics on a key that it cannot load.
    let loads = PrivateKeyDer::from_pem_slice(key).is_ok_and(|key| PrivateKeysOnly.load_private_key(key).is_ok());
    let key = PrivateKey::from_pem(key).ok().filter(|_| loads);
    let key = key.ok_or_else(|| anyhow!("its client key is not an unencrypted RSA, ECDSA or Ed25519 key in PEM"))?;
    let identity = ClientCert::new_with_certs(&certificates(chain, "client certificate")?, key);
    let provider = CryptoProvider { key_provider: &PrivateKeysOnly, ..cryptography() };
    Ok(tls.client_cert(Some(identity)).unversioned_rustls_crypto_provider(Arc::new(provider)))
}

/// Given a public key, rustls reads the certificate to compare them, and refuses the X.509 version 1 that
/// `openssl x509 -req` long wrote and that API servers accept. Without one, it leaves the judging to the server.
#[derive(Debug)]
struct PrivateKeysOnly;

#[derive(Debug)]
struct PrivateOnly(Arc<dyn SigningKey>);

impl KeyProvider for PrivateKeysOnly {
    fn load_private_key(&self, key: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, rustls::Error> {
        Ok(Arc::new(PrivateOnly(cryptography().key_provider.load_private_key(key)?)))
    }
}

impl SigningKey for PrivateOnly {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        self.0.choose_scheme(offered)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        self.0.algorithm()
    }
}

/// For `tls-server-name`: requests name the certificate's host, and that name leads to the server's address.
#[derive(Debug)]
pub(super) struct Alias {
    pub name: String,
    pub server: Uri,
}

impl Resolver for Alias {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let uri = if uri.host() == Some(&self.name) { &self.server } else { uri };
        DefaultResolver::default().resolve(uri, config, timeout)
    }
}
