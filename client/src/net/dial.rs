//! Reaching a server: every address of its name is tried at once, and the first with the right certificate wins.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use antfront_client_core::Problem;
use antfront_format::protocol::{Dismissal, Fingerprint, Invite};
use quinn::{Connection, ConnectionError, Endpoint, TransportErrorCode};
use tokio::task::JoinSet;

use super::pinning::Pin;

const MAX_ADDRESSES: usize = 16;

/// A dial that nobody answers fails with no problem to name: the session dials again, or gives up.
pub(super) type Dialled = Result<(Connection, Fingerprint), Option<Problem>>;

/// Keeps one socket for each kind of address. They are bound to no interface, so they follow a change of network.
#[derive(Clone, Default)]
pub(super) struct Dialler(Arc<Mutex<BTreeMap<IpAddr, Endpoint>>>);

/// Dials once. The caller speaks the protocol.
pub async fn connect(invite: Invite) -> Result<Connection, Option<Problem>> {
    Ok(Dialler::default().dial(invite).await?.0)
}

impl Dialler {
    pub(super) async fn dial(self, invite: Invite) -> Dialled {
        let unknown = |cause: String| Problem::UnknownHost { host: invite.host.clone(), cause };
        let addresses = tokio::net::lookup_host((invite.host.as_str(), invite.port)).await;
        let addresses = addresses.map_err(|error| unknown(error.to_string()))?;
        self.race(addresses.take(MAX_ADDRESSES), invite.fingerprint).await
    }

    async fn race(&self, addresses: impl Iterator<Item = SocketAddr>, expected: Option<Fingerprint>) -> Dialled {
        let mut attempts: JoinSet<_> = addresses.map(|address| self.clone().attempt(address, expected)).collect();
        let mut problems = Vec::new();
        while let Some(attempt) = attempts.join_next().await {
            match attempt {
                Ok(Ok(connected)) => return Ok(connected),
                Ok(Err(problem)) => problems.push(problem),
                Err(_) => {}
            }
        }
        // A server's answer says the most. That one kind of address cannot be used here says the least.
        let rank = |problem: &Option<Problem>| match problem {
            Some(Problem::System(_)) => 0,
            None => 1,
            Some(_) => 2,
        };
        Err(problems.into_iter().max_by_key(rank).flatten())
    }

    async fn attempt(self, address: SocketAddr, expected: Option<Fingerprint>) -> Dialled {
        let pin = Pin::new(expected);
        let start = || Ok(self.endpoint_for(address)?.connect_with(pin.client_config()?, address, "antfront")?);
        let connecting = start().map_err(|error: Box<dyn std::error::Error>| Problem::System(error.to_string()))?;
        match (connecting.await, expected, pin.found()) {
            (Ok(connection), _, Some(found)) => Ok((confirmed(connection).await.ok_or(None)?, found)),
            (_, Some(expected), Some(found)) if expected != found => {
                Err(Some(Problem::WrongFingerprint { expected, found }))
            }
            (Err(ConnectionError::ConnectionClosed(close)), ..)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Err(Some(Dismissal::TooManyConnections.into()))
            }
            _ => Err(None),
        }
    }

    fn endpoint_for(&self, server: SocketAddr) -> std::io::Result<Endpoint> {
        // Staying on loopback keeps a firewall from asking about a game against a bot.
        let local: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let mut endpoints = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let endpoint = endpoints.get(&local).cloned().map_or_else(|| Endpoint::client((local, 0).into()), Ok)?;
        Ok(endpoints.entry(local).or_insert(endpoint).clone())
    }
}

/// Our side of a handshake is done before the server's, whose last step QUIC retries ever more slowly. Waiting for that
/// step costs a round trip, but on a bad link it lets a luckier dial win. quinn has no future for it.
async fn confirmed(connection: Connection) -> Option<Connection> {
    while connection.stats().frame_rx.handshake_done == 0 {
        if tokio::time::timeout(Duration::from_millis(2), connection.closed()).await.is_ok() {
            return None;
        }
    }
    Some(connection)
}

#[cfg(test)]
mod tests {
    use antfront_server::Server;
    use antfront_server::config::Config;

    use super::*;

    #[test]
    fn a_silent_address_and_a_stranger_do_not_hide_the_server_behind_them() {
        let folder = tempfile::tempdir().unwrap();
        let listen = (Ipv4Addr::LOCALHOST, 0).into();
        let start = |name| Server::start(Config { listen, data_dir: folder.path().join(name), ..Config::default() });
        let (stranger, server) = (start("stranger").unwrap(), start("server").unwrap());
        let silent = std::net::UdpSocket::bind(listen).unwrap();
        let addresses = [silent.local_addr().unwrap(), stranger.address(), server.address()];
        let reached = tokio::runtime::Runtime::new().unwrap().block_on(async {
            let dialled = Dialler::default().race(addresses.into_iter(), server.invite().fingerprint).await;
            dialled.unwrap().0.remote_address()
        });
        assert_eq!(reached, server.address());
    }
}
