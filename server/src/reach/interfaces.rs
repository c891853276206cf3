//! This machine's own addresses.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// Addresses that nobody holds, so that only a default route leads to them.
const FAR_AWAY: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::new(192, 88, 99, 1)), IpAddr::V6(Ipv6Addr::new(0x3fff, 0, 0, 0, 0, 0, 0, 1))];

/// How the names begin of the links that containers and virtual machines bring, which no friend can reach.
const VIRTUAL_LINKS: [&str; 8] = ["docker", "br-", "virbr", "vboxnet", "vmnet", "vEthernet", "VMware", "VirtualBox"];

/// The address of this machine that others are most likely to reach: the one that its default route leaves from.
pub(crate) fn local_address(with_ipv6: bool) -> Option<IpAddr> {
    let is_usable = |ip: &IpAddr| can_be_dialled(*ip) && (with_ipv6 || ip.is_ipv4());
    let routed = FAR_AWAY.into_iter().find_map(|far| source_toward(SocketAddr::new(far, 9)).ok());
    routed.filter(is_usable).or_else(|| likeliest_link(is_usable))
}

/// The address that packets to `destination` would come from. Connecting a UDP socket picks it, and sends nothing.
pub(super) fn source_toward(destination: SocketAddr) -> io::Result<IpAddr> {
    let any: IpAddr = if destination.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0))?;
    socket.connect(destination)?;
    Ok(socket.local_addr()?.ip())
}

/// With no default route, friends can only be on a local network, and that is most likely a private one.
fn likeliest_link(is_usable: impl Fn(&IpAddr) -> bool) -> Option<IpAddr> {
    let links = if_addrs::get_if_addrs().ok()?.into_iter();
    let best = links.filter(|link| is_usable(&link.ip())).min_by_key(|link| {
        let is_virtual = VIRTUAL_LINKS.iter().any(|prefix| link.name.starts_with(prefix));
        (!link.is_oper_up(), is_virtual, link.ip().is_ipv6(), link.is_p2p(), is_public(link.ip()))
    });
    best.map(|link| link.ip())
}

fn can_be_dialled(ip: IpAddr) -> bool {
    let stays_on_this_machine = match ip {
        // Proxy programs route everything into a link of their own in 198.18.0.0/15.
        IpAddr::V4(ip) => ip.is_link_local() || matches!(ip.octets(), [198, 18 | 19, ..] | [192, 0, 0, _]),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    !(stays_on_this_machine || ip.is_loopback() || ip.is_unspecified())
}

/// Whether the address can be reached from the internet.
pub(super) fn is_public(ip: IpAddr) -> bool {
    let is_inside = match ip.to_canonical() {
        // The second range is the one that providers use behind their own routers.
        IpAddr::V4(ip) => ip.is_private() || matches!(ip.octets(), [100, 64..128, ..]),
        IpAddr::V6(ip) => ip.is_unique_local(),
    };
    can_be_dialled(ip.to_canonical()) && !is_inside
}
