//! Opens the game's port for UDP and for TCP, and tells the host what TCP is used for.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener, UdpSocket};

use super::StartError;
use crate::config::Config;
use crate::net::listener;
use crate::web;

/// How many free UDP ports are tried for one that is free for TCP too.
const PORT_TRIES: usize = 32;

/// The UDP socket, and the TCP one at the same address, or a sentence that says why there is none.
pub(super) fn bind(
    config: &Config,
    metrics: Option<SocketAddr>,
) -> Result<(UdpSocket, Result<TcpListener, String>), StartError> {
    let bind_both = || {
        let udp = listener::bind(config.listen).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => StartError::PortInUse(config.listen),
            _ => StartError::Listen(config.listen, error),
        })?;
        let address = udp.local_addr()?;
        let port = address.port();
        let tcp = if !config.web {
            Err("Nothing is served over TCP, since `web` is off.".into())
        } else if metrics.is_some_and(|metrics| metrics.port() == port) {
            Err(format!("TCP port {port} is in use for the metrics."))
        } else {
            web::bind(address).map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => format!("TCP port {port} is in use by another program."),
                _ => format!("TCP port {port} cannot be opened: {error}."),
            })
        };
        Ok((udp, tcp))
    };
    let spare_tries = if config.web && config.listen.port() == 0 { PORT_TRIES } else { 0 };
    let mut tries = std::iter::repeat_with(bind_both).take(spare_tries);
    tries.find(|bound| !matches!(bound, Ok((_, Err(_))))).unwrap_or_else(bind_both)
}

pub(super) fn log_tcp(config: &Config, address: SocketAddr, trouble: Option<&String>) {
    match trouble {
        None if config.access.https.is_some() => tracing::info!("serving browsers on TCP {address}, by HTTPS"),
        None if config.access.public_url.is_some() && config.access.trusted_proxies.is_empty() => tracing::warn!(
            "no proxy is trusted, so all who come through one share its limits and bans. Name it with --trusted-proxy"
        ),
        None if config.access.public_url.is_some() => tracing::info!("serving a proxy on TCP {address}"),
        None => tracing::info!(
            "serving browsers on TCP {address}, by plain HTTP, which shows their seat tokens and password digests to \
             the network. --web=false turns it off"
        ),
        Some(why) if config.web => tracing::warn!("{why} Browsers cannot join, and the game needs UDP"),
        Some(_) => {}
    }
}
