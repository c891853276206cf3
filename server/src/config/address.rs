//! What each setting that holds an address accepts.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use antfront_format::protocol::{Address, DEFAULT_PORT};

use super::unquoted::unquoted;

/// A port alone listens on every address.
pub(super) fn listen(text: &str) -> Result<SocketAddr, String> {
    local(text, Ipv6Addr::UNSPECIFIED.into(), DEFAULT_PORT)
}

/// A port alone stays on this machine, since the pages ask for no password.
pub(super) fn metrics(text: &str) -> Result<SocketAddr, String> {
    local(text, Ipv4Addr::LOCALHOST.into(), DEFAULT_PORT + 1)
}

fn local(text: &str, default_ip: IpAddr, default_port: u16) -> Result<SocketAddr, String> {
    let written = unquoted(text);
    let port_alone = || Some(SocketAddr::new(default_ip, written.strip_prefix(':').unwrap_or(written).parse().ok()?));
    let with_host = || {
        let address: Address = written.parse().ok()?;
        let ip = address.ip().or((address.host == "localhost").then_some(Ipv4Addr::LOCALHOST.into()))?;
        Some(SocketAddr::new(ip, address.port.unwrap_or(default_port)))
    };
    // Only the first of these keeps an IPv6 zone.
    written.parse().ok().or_else(port_alone).or_else(with_host).ok_or_else(|| {
        format!("must be an IP address of this machine and a port, such as 0.0.0.0:{default_port}, not {text:?}")
    })
}

/// The host that invites name, and its port if one is given.
pub(crate) fn advertised(text: &str) -> Result<(String, Option<u16>), String> {
    let is_reachable =
        |address: &Address| address.port != Some(0) && !address.ip().is_some_and(|ip| ip.is_unspecified());
    let address = unquoted(text).parse().ok().filter(is_reachable).ok_or_else(|| {
        format!("must be the HOST or HOST:PORT that players can reach, such as ants.example.org, not {text:?}")
    })?;
    let host = address.ip().map_or_else(|| address.host.trim_end_matches('.').to_owned(), |ip| ip.to_string());
    Ok((host, address.port))
}
