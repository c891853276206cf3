//! The invite and the link by which other machines reach this server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use antfront_format::protocol::{Fingerprint, Invite, Scheme};

use crate::config::{Config, Https, advertised};
use crate::reach;

pub(super) fn public_invite(config: &Config, address: SocketAddr, fingerprint: Fingerprint) -> Invite {
    let own_host = || {
        if let Some(Https::Acme(acme)) = &config.access.https {
            return (acme.name.clone(), None);
        }
        let reachable = || reach::local_address(address.is_ipv6());
        let ip = Some(address.ip()).filter(|ip| !ip.is_unspecified()).or_else(reachable);
        (ip.unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)).to_string(), None)
    };
    let (host, port) = config.advertise.as_deref().and_then(|text| advertised(text).ok()).unwrap_or_else(own_host);
    Invite { fingerprint: Some(fingerprint), ..Invite::new(host, port.unwrap_or(address.port())) }
}

pub(super) fn public_link(config: &Config, invite: &Invite) -> Invite {
    let scheme = if config.access.https.is_some() { Scheme::Https } else { Scheme::Http };
    let own = Invite { scheme, ..invite.clone() };
    Invite { fingerprint: invite.fingerprint, ..config.access.public_url.clone().unwrap_or(own) }
}
