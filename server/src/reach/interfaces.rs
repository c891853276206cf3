//! This machine's own addresses.

use std::net::IpAddr;

/// Name prefixes of the links that containers and virtual machines bring, which no friend can reach.
const VIRTUAL_LINKS: [&str; 6] = ["docker", "br-", "virbr", "vboxnet", "vmnet", "vEthernet"];

/// The address of this machine that others are most likely to reach. Nothing is sent to find it.
pub(crate) fn local_address() -> Option<IpAddr> {
    let links = if_addrs::get_if_addrs().ok()?.into_iter();
    let best = links.filter(|link| !link.is_loopback() && !link.is_link_local()).min_by_key(|link| {
        let is_virtual = VIRTUAL_LINKS.iter().any(|prefix| link.name.starts_with(prefix));
        (!link.is_oper_up(), is_virtual, link.ip().is_ipv6(), !is_public(link.ip()), link.is_p2p())
    });
    best.map(|link| link.ip())
}

/// Whether the address can be reached from the internet.
pub(super) fn is_public(ip: IpAddr) -> bool {
    let is_inside = match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let is_carriers = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_private() || ip.is_link_local() || is_carriers
        }
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    !(is_inside || ip.is_loopback() || ip.is_unspecified())
}
