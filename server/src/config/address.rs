//! Addresses as a host types them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU16;

use antfront_format::protocol::DEFAULT_PORT;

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

/// The host that invites name, and its port if one is given.
pub(crate) fn advertised(text: &str) -> Result<(String, Option<u16>), String> {
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if ip(text).is_none() => (host, Some(port)),
        _ => (text, None),
    };
    let host = match ip(host) {
        Some(ip) => (!ip.is_unspecified()).then(|| ip.to_string()),
        None => host_name(host),
    };
    match (host, port.map(str::parse::<NonZeroU16>).transpose()) {
        (Some(host), Ok(port)) => Ok((host, port.map(u16::from))),
        _ => {
            Err(format!("must be the HOST or HOST:PORT that players can reach, such as ants.example.org, not {text:?}"))
        }
    }
}

fn host_name(text: &str) -> Option<String> {
    let name = text.strip_suffix('.').unwrap_or(text);
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    (name.len() <= 253 && name.split('.').all(is_label)).then(|| name.to_ascii_lowercase())
}
