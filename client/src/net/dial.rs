//! Reaching a server. Every address of its name is tried at once, and the first with the right certificate wins. QUIC
//! has a head start on TCP, which is only for networks that block UDP.

use std::net::SocketAddr;
use std::time::Duration;

use antfront_client_core::Problem;
use antfront_format::protocol::{Fingerprint, Invite};
use antfront_server::net::line::{Line, Side};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::pinning::Proved;
use super::quic::Endpoints;
use super::websocket;

const MAX_ADDRESSES: usize = 16;
const QUIC_HEAD_START: Duration = Duration::from_millis(500);
/// TCP has connected, so the link is up. If QUIC's first try met an outage, its second needs only this long.
const QUIC_SECOND_CHANCE: Duration = Duration::from_millis(250);
/// The system would go on trying for minutes, and the session dials afresh long before.
const TCP_PATIENCE: Duration = Duration::from_secs(8);

pub(super) type Dialled = Proved<Line>;

#[derive(Clone, Default)]
pub(super) struct Dialler(Endpoints);

impl Dialler {
    pub(super) async fn dial(self, invite: Invite) -> Dialled {
        let unknown = |cause: String| Problem::UnknownHost { host: invite.host.clone(), cause };
        let addresses = tokio::net::lookup_host((invite.host.as_str(), invite.port)).await;
        let addresses = addresses.map_err(|error| unknown(error.to_string()))?;
        self.race(addresses.take(MAX_ADDRESSES), &invite).await
    }

    async fn race(&self, addresses: impl Iterator<Item = SocketAddr>, invite: &Invite) -> Dialled {
        let mut by_address: JoinSet<_> =
            addresses.map(|address| self.clone().attempt(address, invite.clone())).collect();
        let mut problems = Vec::new();
        while let Some(attempt) = by_address.join_next().await {
            match attempt {
                Ok(Ok(connected)) => return Ok(connected),
                Ok(Err(problem)) => problems.push(problem),
                Err(_) => {}
            }
        }
        Err(problems.into_iter().max_by_key(weight).flatten())
    }

    /// What the server says on either transport settles it. Silence on one leaves it to the other.
    async fn attempt(self, address: SocketAddr, invite: Invite) -> Dialled {
        let quic = self.over_quic(address, invite.fingerprint);
        let tcp = async { timeout(TCP_PATIENCE, self.fall_back(address, &invite)).await.unwrap_or(Err(None)) };
        tokio::pin!(quic, tcp);
        let (first, other) = tokio::select! {
            first = &mut quic => if is_answer(&first) { return first } else { (first, tcp.await) },
            first = &mut tcp => if is_answer(&first) { return first } else { (first, quic.await) },
        };
        other.map_err(|problem| std::cmp::max_by_key(first.err().flatten(), problem, weight))
    }

    async fn over_quic(&self, address: SocketAddr, expected: Option<Fingerprint>) -> Dialled {
        let (connection, server) = self.0.clone().dial(address, expected).await?;
        let stream = connection.open_bi().await.map_err(|_| None)?;
        Ok((Line::over_quic(Side::Client, connection, stream), server))
    }

    async fn fall_back(&self, address: SocketAddr, invite: &Invite) -> Dialled {
        sleep(QUIC_HEAD_START).await;
        let stream = TcpStream::connect(address).await.map_err(|_| None)?;
        let tcp = async {
            sleep(QUIC_SECOND_CHANCE).await;
            websocket::open(stream, invite).await
        };
        tokio::select! {
            Ok(connected) = self.over_quic(address, invite.fingerprint) => Ok(connected),
            dialled = tcp => dialled,
        }
    }
}

fn is_answer(dialled: &Dialled) -> bool {
    !matches!(dialled, Err(None | Some(Problem::System(_))))
}

/// Of several failures, the heaviest is reported: a server's answer, then silence, then an address that this machine
/// cannot use.
fn weight(problem: &Option<Problem>) -> u8 {
    match problem {
        Some(Problem::System(_)) => 0,
        None => 1,
        Some(_) => 2,
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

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
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let reached = runtime.block_on(Dialler::default().race(addresses.into_iter(), &server.invite()));
        assert_eq!(reached.ok().map(|(_, fingerprint)| fingerprint), server.invite().fingerprint);
    }
}
