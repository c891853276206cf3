//! The one reader of `HOST` and `HOST:PORT`, for invites and for a server's settings.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use super::typing;

const MAX_HOST_BYTES: usize = 253;
/// The longest name of a network interface.
const MAX_ZONE_BYTES: usize = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name or an IP address, in lower case and without brackets.
    pub host: String,
    pub port: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("the host is neither a name, such as ants.example.org, nor an IP address")]
    Host,
    #[error("the port is not a number up to 65535")]
    Port,
}

impl Address {
    /// None for a name, and for an IPv6 address with a zone.
    pub fn ip(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = typing::plain(text).to_ascii_lowercase();
        let (host, port) = split(text.trim()).ok_or(AddressError::Host)?;
        let number = |port: &str| port.parse().ok().filter(|_| !port.starts_with('+')).ok_or(AddressError::Port);
        Ok(Self { host: host.to_owned(), port: port.map(number).transpose()? })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = &self.host;
        if host.contains(':') { write!(f, "[{host}]") } else { f.write_str(host) }?;
        if let Some(port) = self.port {
            write!(f, ":{port}")?;
        }
        Ok(())
    }
}

fn split(text: &str) -> Option<(&str, Option<&str>)> {
    if let Some(bracketed) = text.strip_prefix('[') {
        let (host, rest) = bracketed.split_once(']').filter(|(host, _)| is_ipv6(host))?;
        return Some((host, if rest.is_empty() { None } else { Some(rest.strip_prefix(':')?) }));
    }
    if is_ipv6(text) {
        return Some((text, None));
    }
    let (host, port) = text.split_once(':').map_or((text, None), |(host, port)| (host, Some(port)));
    let is_name = host.len() <= MAX_HOST_BYTES && host.strip_suffix('.').unwrap_or(host).split('.').all(is_label);
    is_name.then_some((host, port))
}

fn is_ipv6(host: &str) -> bool {
    let (ip, zone) = host.split_once('%').map_or((host, None), |(ip, zone)| (ip, Some(zone)));
    let is_zone = |zone: &str| zone.len() <= MAX_ZONE_BYTES && zone.split('.').all(is_label);
    ip.parse::<Ipv6Addr>().is_ok() && zone.is_none_or(is_zone)
}

fn is_label(label: &str) -> bool {
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}
