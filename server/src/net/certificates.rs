//! The certificates that QUIC shows: the lasting one to native clients, and a brief one to browsers.
//!
//! A browser takes a certificate by its hash, whoever signed it, but only if that is valid for under two weeks.

use std::io;
use std::sync::{Arc, Mutex};

use antfront_format::protocol::{ALPN, Hex};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use ring::digest::{SHA256, digest};
use rustls::ServerConfig;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use super::line::HTTP3_ALPN;
use super::transport::crypto_provider;
use crate::lock::locked;
use crate::storage::Identity;

/// A visitor's clock may be this many days behind or ahead.
const DAYS_BEFORE: i32 = 6;
const DAYS_AFTER: i32 = 7;

/// The certificate for browsers. Each day has its own, and connections that were made with an earlier one go on.
#[derive(Debug, Default)]
pub(crate) struct BriefCertificate(Mutex<Option<(Date, Arc<CertifiedKey>)>>);

impl BriefCertificate {
    /// The hash of today's certificate, which is made here if need be and shown from now on. A page asks for this
    /// before each dial.
    pub(crate) fn hash(&self, now: Timestamp) -> Option<Hex<32>> {
        let today = now.to_zoned(TimeZone::UTC).date();
        let mut held = locked(&self.0);
        if held.as_ref().is_none_or(|(made, _)| *made != today) {
            *held = Some((today, make_for(today)?));
        }
        digest(&SHA256, held.as_ref()?.1.cert.first()?).as_ref().try_into().ok().map(Hex)
    }

    fn shown(&self) -> Option<Arc<CertifiedKey>> {
        locked(&self.0).as_ref().map(|(_, key)| Arc::clone(key))
    }
}

fn make_for(today: Date) -> Option<Arc<CertifiedKey>> {
    let midnight = |days: i32| {
        let date = today.saturating_add(days.days());
        rcgen::date_time_ymd(date.year().into(), date.month() as u8, date.day() as u8)
    };
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).ok()?;
    let mut terms = rcgen::CertificateParams::new(["antfront".to_owned()]).ok()?;
    (terms.not_before, terms.not_after) = (midnight(-DAYS_BEFORE), midnight(DAYS_AFTER));
    certified(terms.self_signed(&key).ok()?.into(), PrivateKeyDer::Pkcs8(key.serialize_der().into())).ok()
}

fn certified(certificate: CertificateDer<'static>, key: PrivateKeyDer<'static>) -> io::Result<Arc<CertifiedKey>> {
    CertifiedKey::from_der(vec![certificate], key, &crypto_provider()).map(Arc::new).map_err(io::Error::other)
}

#[derive(Debug)]
struct ByProtocol {
    lasting: Arc<CertifiedKey>,
    brief: Option<Arc<BriefCertificate>>,
}

impl ResolvesServerCert for ByProtocol {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let is_browser = hello.alpn().is_some_and(|mut offered| offered.all(|name| name == HTTP3_ALPN));
        if is_browser { self.brief.as_ref()?.shown() } else { Some(Arc::clone(&self.lasting)) }
    }
}

/// Without `brief`, it takes only native clients.
pub(crate) fn tls(identity: &Identity, brief: Option<Arc<BriefCertificate>>) -> io::Result<Arc<ServerConfig>> {
    let protocols = [Some(ALPN), brief.as_ref().map(|_| HTTP3_ALPN)];
    let lasting = certified(identity.certificate.clone(), identity.key.clone_key())?;
    let mut tls = ServerConfig::builder_with_provider(crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ByProtocol { lasting, brief }));
    tls.alpn_protocols = protocols.into_iter().flatten().map(<[u8]>::to_vec).collect();
    // Clients check the certificate on every dial, so they never resume a session.
    tls.send_tls13_tickets = 0;
    Ok(Arc::new(tls))
}

#[cfg(test)]
mod tests {
    use x509_cert::der::Decode;

    use super::*;

    #[test]
    fn a_browsers_certificate_lasts_under_two_weeks_and_changes_each_day() {
        let (brief, at) = (BriefCertificate::default(), |time: &str| time.parse::<Timestamp>().unwrap());
        let first = brief.hash(at("2027-02-28T00:00Z")).unwrap();
        assert_eq!(brief.hash(at("2027-02-28T23:59Z")), Some(first));
        assert_ne!(brief.hash(at("2027-03-01T00:00Z")).unwrap(), first);
        let validity =
            x509_cert::Certificate::from_der(&brief.shown().unwrap().cert[0]).unwrap().tbs_certificate.validity;
        let shown = [validity.not_before, validity.not_after].map(|time| time.to_date_time().to_string());
        assert_eq!(shown, ["2027-02-23T00:00:00Z", "2027-03-08T00:00:00Z"]);
    }
}
