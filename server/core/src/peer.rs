//! Connections, and where they come from.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Quic,
    /// The native client's way round a network that blocks UDP.
    PinnedTcp,
    /// A browser, over plain HTTP.
    WebSocket,
    /// A browser, over HTTPS.
    SecureWebSocket,
    /// A browser, over QUIC.
    WebTransport,
    /// The client and the server are one program.
    InProcess,
}

impl Transport {
    pub(crate) fn is_from_browser(self) -> bool {
        matches!(self, Self::WebSocket | Self::SecureWebSocket | Self::WebTransport)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub address: SocketAddr,
    pub transport: Transport,
}

impl Origin {
    pub fn local() -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, 0).into(), transport: Transport::InProcess }
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.address.ip().to_canonical().is_loopback()
    }

    /// Loopback proves nothing over TCP: a proxy's players come from there, and so can any page in a local browser.
    pub(crate) fn is_this_machine(&self) -> bool {
        self.is_loopback() && matches!(self.transport, Transport::Quic | Transport::InProcess)
    }
}

/// An IPv4 address, or an IPv6 network: one customer usually has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Household(IpAddr);

impl Household {
    pub fn of(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_is_an_ipv4_address_or_an_ipv6_network() {
        let of = |address: &str| Household::of(address.parse().unwrap());
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert_ne!(of("192.0.2.1"), of("192.0.2.2"));
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
    }
}
