//! The server's key. Invites pin its certificate, so it is made once and never replaced.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use antfront_format::protocol::Fingerprint;
use ring::hmac;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use rustls::server::ParsedCertificate;

use super::{DataDir, ReplayKeys, StorageError, write_private};
use antfront_format::secret::digest_of;

/// The name that the library writes, twice, into the certificates that are made here.
const OWN_SIGNER: &[u8] = b"rcgen self signed cert";

pub struct Identity {
    pub(crate) certificate: CertificateDer<'static>,
    pub(crate) key: PrivateKeyDer<'static>,
    /// With the same two keys, a restarted server can tell its old clients at once to dial again.
    pub(crate) reset_key: [u8; 32],
    pub(crate) connection_id_key: u64,
    pub(crate) replay_keys: ReplayKeys,
}

impl DataDir {
    /// Reads `key.pem`, after making it if there is none.
    pub fn identity(&self) -> Result<Identity, StorageError> {
        let path = self.path().join("key.pem");
        let pem = match std::fs::read(&path) {
            // A link that leads nowhere stands for a key that is out of reach, as on a disk that is not mounted.
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => create(&path),
            read => read,
        };
        let pem = pem.map_err(StorageError::unusable(&path))?;
        #[cfg(unix)]
        keep_private(&path);
        Identity::from_pem(&pem).ok_or(StorageError::DamagedKey(path))
    }
}

impl Identity {
    pub fn fingerprint(&self) -> Fingerprint {
        digest_of(&self.certificate)
    }

    fn from_pem(pem: &[u8]) -> Option<Self> {
        let certificate = CertificateDer::from_pem_slice(pem).ok()?;
        let key = PrivateKeyDer::from_pem_slice(pem).ok()?;
        let signer = rustls::crypto::ring::sign::any_supported_type(&key).ok()?;
        rustls::sign::CertifiedKey::new(vec![certificate.clone()], signer).keys_match().ok()?;
        // A host may have put in a certificate from elsewhere, whose signer is not known here.
        if certificate.windows(OWN_SIGNER.len()).any(|name| name == OWN_SIGNER) {
            check_own_signature(&certificate).ok()?;
        }
        // Derived, so that the host has one file to keep.
        let secret = hmac::Key::new(hmac::HMAC_SHA256, key.secret_der());
        let reset_key = *hmac::sign(&secret, b"antfront stateless reset").as_ref().first_chunk()?;
        let connection_id_key = *hmac::sign(&secret, b"antfront connection ids").as_ref().first_chunk()?;
        let connection_id_key = u64::from_le_bytes(connection_id_key);
        let replay_secret = hmac::sign(&secret, b"antfront replay links");
        let replay_keys = ReplayKeys(hmac::Key::new(hmac::HMAC_SHA256, replay_secret.as_ref()));
        Some(Self { certificate, key, reset_key, connection_id_key, replay_keys })
    }
}

/// The fingerprint covers every byte of the certificate, and only its signature shows that none has changed.
fn check_own_signature(certificate: &CertificateDer<'static>) -> Result<(), rustls::Error> {
    let mut itself = rustls::RootCertStore::empty();
    itself.add(certificate.clone())?;
    // It is valid from 1975 to 4096. A fixed day between keeps a wrong clock from looking like damage.
    let day = UnixTime::since_unix_epoch(Duration::from_secs(1 << 30));
    #[allow(deprecated, reason = "it lacks post-quantum key exchange, which a signature does not need")]
    let algorithms = rustls::crypto::ring::default_provider().signature_verification_algorithms.all;
    let parsed = ParsedCertificate::try_from(certificate)?;
    rustls::client::verify_server_cert_signed_by_trust_anchor(&parsed, &itself, &[], day, algorithms)
}

fn create(path: &Path) -> io::Result<Vec<u8>> {
    let made = rcgen::generate_simple_self_signed(["antfront".to_owned()]).map_err(io::Error::other)?;
    let pem = made.cert.pem() + &made.signing_key.serialize_pem();
    write_private(path, &pem)?;
    tracing::info!("made a new key in {}. Keep it: every invite depends on it", path.display());
    Ok(pem.into_bytes())
}

/// A key restored from a backup often comes back readable by all.
#[cfg(unix)]
fn keep_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;

    if std::fs::metadata(path).is_ok_and(|metadata| metadata.permissions().mode() & 0o077 != 0) {
        match std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)) {
            Ok(()) => tracing::warn!("other users could read {}; now only its owner can", path.display()),
            Err(error) => tracing::warn!("other users can read {}: {error}. Run chmod 600 on it", path.display()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &[u8] = include_bytes!("../../../tests/corpus/0.1.0/saved/key.pem");

    #[test]
    fn no_changed_character_gives_another_fingerprint() {
        let fingerprint = Identity::from_pem(RELEASED).unwrap().fingerprint();
        for place in 0..RELEASED.len() {
            let mut changed = RELEASED.to_vec();
            changed[place] = if changed[place] == b'A' { b'B' } else { b'A' };
            let found = Identity::from_pem(&changed).map(|identity| identity.fingerprint());
            assert!(found.is_none_or(|found| found == fingerprint), "at {place}");
        }
    }

    #[test]
    fn a_key_that_was_saved_on_windows_is_the_same_key() {
        let resaved = String::from_utf8_lossy(RELEASED).replace('\n', "\r\n");
        let fingerprints = [RELEASED, resaved.as_bytes()].map(|pem| Identity::from_pem(pem).unwrap().fingerprint());
        assert_eq!(fingerprints[0], fingerprints[1]);
    }
}
