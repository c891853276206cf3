//! The certificate that browsers are shown. A new one is for new connections, so nobody is dropped for it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use prometheus_client::metrics::gauge::Gauge;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;
use x509_cert::der::Decode;

use crate::net::transport::crypto_provider;

const MAX_PEM_BYTES: u64 = 1 << 20;

/// Clones share it.
#[derive(Clone)]
pub(crate) struct Certificate {
    tls: Arc<RwLock<Option<TlsAcceptor>>>,
    expiry: Gauge,
}

impl Certificate {
    pub(crate) fn none_yet(expiry: Gauge) -> Self {
        Self { tls: Arc::default(), expiry }
    }

    pub(crate) fn acceptor(&self) -> Option<TlsAcceptor> {
        self.tls.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// On failure the old one stays.
    pub(crate) fn read_files(&self, chain: &Path, key: &Path) -> Result<(), String> {
        let read = |path: &Path| {
            let mut bytes = Vec::new();
            let read = File::open(path).and_then(|file| file.take(MAX_PEM_BYTES).read_to_end(&mut bytes));
            read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            Ok::<_, String>(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).to_vec())
        };
        let unusable = |cause| format!("cannot use {} with {}: {cause}", chain.display(), key.display());
        if self.replace(&read(chain)?, &read(key)?).map_err(unusable)?.end < jiff::Timestamp::now().as_second() {
            tracing::warn!("the certificate in {} has expired, so browsers will refuse it", chain.display());
        }
        Ok(())
    }

    /// Takes PEM. Gives the Unix seconds in which the certificate is valid.
    pub(super) fn replace(&self, chain: &[u8], key: &[u8]) -> Result<Range<i64>, String> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>().unwrap_or_default();
        let own = chain.first().and_then(|own| x509_cert::Certificate::from_der(own).ok());
        let validity = own.ok_or("the first holds no whole certificate in PEM")?.tbs_certificate.validity;
        let key =
            PrivateKeyDer::from_pem_slice(key).map_err(|_| "the second holds no unencrypted private key in PEM")?;
        let mut tls = ServerConfig::builder_with_provider(crypto_provider())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| match error {
                rustls::Error::InconsistentKeys(_) => "that key is not the first certificate's".into(),
                other => other.to_string(),
            })?;
        tls.alpn_protocols = vec![b"http/1.1".to_vec()];
        *self.tls.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(tls).into());
        let [from, to] = [validity.not_before, validity.not_after].map(|time| time.to_unix_duration().as_secs() as i64);
        self.expiry.set(to);
        Ok(from..to)
    }
}
