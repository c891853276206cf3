//! Addresses as a host types them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use antfront_shared::protocol::DEFAULT_PORT;

/// A port alone listens on every address.
pub(super) fn listen(text: &str) -> Result<SocketAddr, String> {
    local(text, Ipv6Addr::UNSPECIFIED.into(), DEFAULT_PORT)
}

/// A port alone stays on this machine, since the pages ask for no password.
pub(super) fn metrics(text: &str) -> Result<SocketAddr, String> {
    local(text, Ipv4Addr::LOCALHOST.into(), DEFAULT_PORT + 1)
}

fn local(text: &str, default_ip: IpAddr, default_port: u16) -> Result<SocketAddr, String> {
    let written = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
    let ip_alone = || ip(&written).map(|ip| SocketAddr::new(ip, default_port));
    let port_alone = || Some(SocketAddr::new(default_ip, written.strip_prefix(':').unwrap_or(&written).parse().ok()?));
    written.parse().ok().or_else(ip_alone).or_else(port_alone).ok_or_else(|| {
        format!("must be an IP address of this machine and a port, such as 0.0.0.0:{default_port}, not {text:?}")
    })
}

fn ip(text: &str) -> Option<IpAddr> {
    text.trim_matches(['[', ']']).parse().ok()
}

pub(super) fn check_advertised(text: &str) -> Result<(), String> {
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if ip(text).is_none() => (host, Some(port)),
        _ => (text, None),
    };
    let is_name =
        (1..=253).contains(&host.len()) && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let is_reachable = ip(host).map_or(is_name, |ip| !ip.is_unspecified());
    if is_reachable && port.is_none_or(|port| port.parse::<u16>().is_ok_and(|port| port > 0)) {
        return Ok(());
    }
    Err(format!("must be the HOST or HOST:PORT that players can reach, such as ants.example.org, not {text:?}"))
}
