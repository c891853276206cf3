//! A server is trusted for its certificate's fingerprint, not for a name or an authority.

use std::sync::{Arc, OnceLock};

use antfront_client_core::Problem;
use antfront_format::protocol::{ALPN, Fingerprint};
use antfront_format::secret::digest_of;
use antfront_server::net::transport;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};

/// TLS needs a name, and no server looks at it.
pub(super) const SERVER_NAME: &str = "antfront";

/// A connection, and the fingerprint of the server that it leads to. A dial that nobody answers fails with no problem
/// to name: the session dials again, or gives up.
pub(super) type Proved<C> = Result<(C, Fingerprint), Option<Problem>>;

/// Judges one handshake.
#[derive(Debug)]
pub(super) struct Pin {
    /// With none, any certificate will do.
    expected: Option<Fingerprint>,
    found: OnceLock<Fingerprint>,
    provider: Arc<CryptoProvider>,
}

impl Pin {
    pub(super) fn new(expected: Option<Fingerprint>) -> Arc<Self> {
        Arc::new(Self { expected, found: OnceLock::new(), provider: transport::crypto_provider() })
    }

    /// `connection` is there if the handshake was done, and only that proves the certificate to be the server's.
    pub(super) fn verdict<C>(&self, connection: Option<C>) -> Proved<C> {
        match (self.expected, self.found.get().copied()) {
            (Some(expected), Some(found)) if expected != found => {
                Err(Some(Problem::WrongFingerprint { expected, found }))
            }
            (_, found) => connection.zip(found).ok_or(None),
        }
    }

    pub(super) fn tls(self: &Arc<Self>) -> Result<rustls::ClientConfig, Error> {
        let mut tls = rustls::ClientConfig::builder_with_provider(Arc::clone(&self.provider))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(Arc::<Self>::clone(self))
            .with_no_client_auth();
        tls.alpn_protocols = vec![ALPN.to_vec()];
        Ok(tls)
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let found = *self.found.get_or_init(|| digest_of(certificate));
        if self.expected.is_none_or(|expected| expected == found) {
            Ok(ServerCertVerified::assertion())
        } else {
            Err(CertificateError::ApplicationVerificationFailure.into())
        }
    }

    /// Anyone can show a copy of a certificate. This proves that the server has its key.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    /// Only a proxy's outer TLS can be this old.
    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
