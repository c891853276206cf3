//! Asks the home router, by UPnP, to forward one port number for UDP and TCP.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use igd_next::PortMappingProtocol::{self, TCP, UDP};
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};

use super::interfaces::{is_public, local_address, source_toward};

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// Short, so that a crash leaves the port open for minutes and not for good.
const LEASE_SECONDS: u32 = 600;
/// How many outside ports are tried, since another machine may hold the first.
const PORT_TRIES: u16 = 8;
/// UPnP's error for an action that has failed.
const ACTION_FAILED: u16 = 501;

/// Why no port is open. None of it is the router's own text, which may be a page of XML.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("no router answered (UPnP may be off)")]
    NoRouter,
    #[error("the router has no public address")]
    NoPublicAddress,
    #[error("the router does not let this computer ask")]
    NotAllowed,
    #[error("the router has given the port to another computer")]
    PortTaken,
    #[error("the router refused, with error {0}")]
    Code(u16),
    #[error("the router gave no usable answer")]
    Unusable,
}

/// A port that a router forwards to this machine.
pub(super) struct Forward {
    router: Gateway,
    inside: SocketAddr,
    pub outside: SocketAddr,
    granted: Vec<PortMappingProtocol>,
}

impl Forward {
    /// Finds the router, and the first port from `first_port` on that it gives for all the protocols. A link and an
    /// invite name one port, so the protocols cannot have one each. Failing that, it takes what it can get.
    pub(super) fn open(listening: SocketAddr, first_port: u16, with_tcp: bool) -> Result<Self, Refusal> {
        let own_ip = Some(listening.ip().to_canonical()).filter(|ip| !ip.is_unspecified());
        let router = search(own_ip.or_else(|| local_address(false)))?;
        let outside = SocketAddr::new(public_address(&router)?, first_port);
        let own_ip = own_ip.or_else(|| source_toward(router.addr).ok()).ok_or(Refusal::NoRouter)?;
        let inside = SocketAddr::new(own_ip, listening.port());
        let mut forward = Self { router, inside, outside, granted: Vec::new() };
        let wanted = if with_tcp { &[UDP, TCP][..] } else { &[UDP] };

        let mut partly_free = None;
        for port in (first_port..=u16::MAX).chain(1024..first_port).take(PORT_TRIES.into()) {
            forward.outside.set_port(port);
            match forward.add(wanted) {
                Err(Refusal::PortTaken) => {
                    partly_free = partly_free.or((!forward.granted.is_empty()).then_some(port));
                    forward.give_back();
                }
                added => return forward.if_any_granted(added),
            }
        }
        forward.outside.set_port(partly_free.ok_or(Refusal::PortTaken)?);
        let added = forward.add(wanted);
        forward.if_any_granted(added)
    }

    pub(super) fn has(&self, protocol: PortMappingProtocol) -> bool {
        self.granted.contains(&protocol)
    }

    /// Adds the port again. A router that has restarted has forgotten it, and may have a new address too.
    pub(super) fn renew(&mut self) -> Result<(), Refusal> {
        self.outside.set_ip(public_address(&self.router)?);
        self.granted.iter().try_for_each(|&protocol| self.add_one(protocol))
    }

    pub(super) fn give_back(&mut self) {
        for protocol in self.granted.drain(..) {
            // If this fails, the lease runs out.
            self.router.remove_port(protocol, self.outside.port()).ok();
        }
    }

    /// Asks for every protocol, and gives the first refusal.
    fn add(&mut self, protocols: &[PortMappingProtocol]) -> Result<(), Refusal> {
        let mut outcome = Ok(());
        for &protocol in protocols {
            match self.add_one(protocol) {
                Ok(()) => self.granted.push(protocol),
                refused => outcome = outcome.and(refused),
            }
        }
        outcome
    }

    fn add_one(&self, protocol: PortMappingProtocol) -> Result<(), Refusal> {
        let add = |seconds| self.router.add_port(protocol, self.outside.port(), self.inside, seconds, "Antfront");
        let added = match add(LEASE_SECONDS) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
            added => added,
        };
        added.map_err(|error| match error {
            AddPortError::PortInUse | AddPortError::SamePortValuesRequired => Refusal::PortTaken,
            AddPortError::ActionNotAuthorized => Refusal::NotAllowed,
            AddPortError::RequestError(RequestError::ErrorCode(code, _)) => Refusal::Code(code),
            _ => Refusal::Unusable,
        })
    }

    fn if_any_granted(self, added: Result<(), Refusal>) -> Result<Self, Refusal> {
        if self.granted.is_empty() { added.map(|()| self) } else { Ok(self) }
    }
}

fn search(from: Option<IpAddr>) -> Result<Gateway, Refusal> {
    let mut options = SearchOptions::default();
    (options.timeout, options.single_search_timeout) = (Some(SEARCH_TIME), Some(SEARCH_TIME));
    // Left to itself, the system may send the search down a virtual link.
    if let Some(ip @ IpAddr::V4(_)) = from {
        options.bind_addr.set_ip(ip);
    }
    igd_next::search_gateway(options).map_err(|_| Refusal::NoRouter)
}

fn public_address(router: &Gateway) -> Result<IpAddr, Refusal> {
    match router.get_external_ip() {
        Ok(ip) if is_public(ip) => Ok(ip),
        Ok(_) => Err(Refusal::NoPublicAddress),
        Err(GetExternalIpError::ActionNotAuthorized) => Err(Refusal::NotAllowed),
        Err(GetExternalIpError::RequestError(error)) => Err(match error {
            // miniupnpd, which most routers run, leaves the address empty when it is a private one.
            RequestError::InvalidResponse(text) if text.contains("NewExternalIPAddress") => Refusal::NoPublicAddress,
            RequestError::ErrorCode(ACTION_FAILED, _) => Refusal::NoPublicAddress,
            RequestError::ErrorCode(code, _) => Refusal::Code(code),
            _ => Refusal::Unusable,
        }),
    }
}
