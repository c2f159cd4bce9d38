//! TLS as a kubeconfig asks for it. The HTTP client's own can be given neither a verifier nor a server name.

use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport, TransportAdapter,
};

use super::kubeconfig::Section;
use super::trust::Trust;
use crate::http::{SYSTEM_AUTHORITIES, cryptography};

#[derive(Debug)]
pub(super) struct TlsConnector {
    config: Arc<ClientConfig>,
    /// `tls-server-name`: what the certificate must name, in place of the URL's host.
    server_name: Option<String>,
}

pub(super) struct TlsTransport {
    stream: StreamOwned<ClientConnection, TransportAdapter>,
    buffers: LazyBuffers,
}

impl TlsConnector {
    pub fn new(cluster: &Section, identity: Option<CertifiedKey>) -> Result<Self> {
        let trust = match cluster.data_or_file("certificate-authority")? {
            _ if cluster.values["insecure-skip-tls-verify"] == true => Trust::Any,
            Some(pem) => Trust::of(certificates(&pem, "certificate authority")?),
            None => Trust::of(SYSTEM_AUTHORITIES.clone()),
        };
        let config =
            ClientConfig::builder_with_provider(cryptography().into()).with_safe_default_protocol_versions()?;
        let config = config.dangerous().with_custom_certificate_verifier(Arc::new(trust));
        let config = match identity {
            Some(identity) => config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))),
            None => config.with_no_client_auth(),
        };
        Ok(Self { config: config.into(), server_name: cluster.text("tls-server-name").map(String::from) })
    }
}

/// The certificate is left for the server to judge: rustls refuses the X.509 version 1 that `openssl x509 -req` writes.
pub(super) fn client_identity(chain: &[u8], key: &[u8]) -> Result<CertifiedKey> {
    let key = PrivateKeyDer::from_pem_slice(key).ok();
    let key = key.and_then(|key| cryptography().key_provider.load_private_key(key).ok());
    let key = key.context("its client key is not an unencrypted RSA, ECDSA or Ed25519 key in PEM")?;
    Ok(CertifiedKey::new(certificates(chain, "client certificate")?, key))
}

fn certificates(pem: &[u8], what: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates: Vec<_> = CertificateDer::pem_slice_iter(pem).flatten().collect();
    ensure!(!certificates.is_empty(), "its {what} is not a PEM certificate");
    Ok(certificates)
}

impl<In: Transport> Connector<In> for TlsConnector {
    type Out = Either<In, TlsTransport>;

    fn connect(&self, details: &ConnectionDetails, plain: Option<In>) -> Result<Option<Self::Out>, ureq::Error> {
        let plain = match plain {
            Some(plain) if details.needs_tls() => plain,
            other => return Ok(other.map(Either::A)),
        };
        let name = self.server_name.as_deref().or(details.uri.host()).unwrap_or_default().trim_matches(['[', ']']);
        let name = ServerName::try_from(name.to_owned()).map_err(|_| ureq::Error::Tls("the name is no host name"))?;
        let mut socket = TransportAdapter::new(Box::new(plain) as Box<dyn Transport>, details.current_time.clone());
        socket.set_timeout(details.timeout);
        let mut connection = ClientConnection::new(self.config.clone(), name)?;
        connection.complete_io(&mut socket)?;
        let buffers = LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Either::B(TlsTransport { stream: StreamOwned::new(connection, socket), buffers })))
    }
}

impl Transport for TlsTransport {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, length: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        self.stream.write_all(&self.buffers.output()[..length])?;
        Ok(self.stream.flush()?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        let length = self.stream.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(length);
        Ok(length > 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.sock.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        true
    }
}

impl fmt::Debug for TlsTransport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("TlsTransport")
    }
}
