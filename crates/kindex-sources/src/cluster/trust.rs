//! Which server certificates are trusted. kubectl takes some that the rules for the public web refuse.

use std::io;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme};

use crate::http::cryptography;

#[derive(Debug)]
pub(super) enum Trust {
    /// `insecure-skip-tls-verify`.
    Any,
    /// A certificate must be one of `listed`, or be issued by one.
    Listed { listed: Vec<CertificateDer<'static>>, roots: RootCertStore },
}

impl Trust {
    pub fn of(listed: Vec<CertificateDer<'static>>) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(listed.iter().cloned());
        Self::Listed { listed, roots }
    }
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Self::Listed { listed, roots } = self else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(certificate)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, roots, intermediates, now, algorithms().all) {
            // The dates are checked first, so a certificate that fails in one of these ways is in date.
            Err(error) if listed.contains(certificate) && (lacks_issuer(&error) || is_marked_as_authority(&error)) => {}
            Err(error) if is_marked_as_authority(&error) => {
                let problem = "the server's certificate is marked as an authority, so it is trusted only if \
                               `certificate-authority` holds that very certificate";
                return Err(Error::Other(OtherError(Arc::new(io::Error::other(problem)))));
            }
            verdict => verdict?,
        }
        verify_server_name(&parsed, name).map(|()| ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self {
            Self::Any => Ok(HandshakeSignatureValid::assertion()),
            Self::Listed { .. } => verify_tls12_signature(message, certificate, signature, &algorithms()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self {
            Self::Any => Ok(HandshakeSignatureValid::assertion()),
            Self::Listed { .. } => verify_tls13_signature(message, certificate, signature, &algorithms()),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let mut schemes = algorithms().supported_schemes();
        // ring cannot verify P-521 signatures, so they are offered only when verification is off.
        schemes.extend(matches!(self, Self::Any).then_some(SignatureScheme::ECDSA_NISTP521_SHA512));
        schemes
    }
}

fn algorithms() -> WebPkiSupportedAlgorithms {
    cryptography().signature_verification_algorithms
}

fn lacks_issuer(error: &Error) -> bool {
    matches!(error, Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::BadSignature))
}

/// `openssl req -x509` marks every certificate so, also a server's.
fn is_marked_as_authority(error: &Error) -> bool {
    let Error::InvalidCertificate(CertificateError::Other(other)) = error else { return false };
    matches!(other.0.downcast_ref(), Some(webpki::Error::CaUsedAsEndEntity))
}
