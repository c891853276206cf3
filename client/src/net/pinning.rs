//! A server is trusted for its certificate's fingerprint, not for a name or an authority.

use std::sync::{Arc, OnceLock};

use antfront_format::protocol::{ALPN, Fingerprint};
use antfront_format::secret::digest_of;
use antfront_server::net::transport;
use quinn::crypto::rustls::QuicClientConfig;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};

const RECEIVE_WINDOW_BYTES: u32 = 1 << 20;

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

    /// What the server showed. It is proved to be the server's only once the handshake is done.
    pub(super) fn found(&self) -> Option<Fingerprint> {
        self.found.get().copied()
    }

    pub(super) fn client_config(self: &Arc<Self>) -> Result<quinn::ClientConfig, Box<dyn std::error::Error>> {
        let mut tls = rustls::ClientConfig::builder_with_provider(Arc::clone(&self.provider))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(Arc::<Self>::clone(self))
            .with_no_client_auth();
        tls.alpn_protocols = vec![ALPN.to_vec()];
        let mut config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
        config.transport_config(transport::settings(0, RECEIVE_WINDOW_BYTES));
        Ok(config)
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

    fn verify_tls12_signature(
        &self,
        _message: &[u8],
        _certificate: &CertificateDer,
        _signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
