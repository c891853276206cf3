//! What every request is answered from, and who is asking.

use std::net::SocketAddr;
use std::sync::Arc;

use antfront_format::protocol::Invite;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_rustls::TlsAcceptor;

use super::https::{Certificate, Challenges};
use super::page::{Files, Page};
use super::visitors::{Visit, Visitors};
use crate::net::certificates::BriefCertificate;
use crate::net::line::Meter;
use crate::net::switchboard::Switchboard;

/// The most that all downloads of replays hold in memory at once, and so also the largest that is served.
pub(super) const MOST_REPLAY_BYTES: usize = 128 << 20;

pub(crate) struct Site {
    pub(super) board: Arc<Switchboard>,
    pub(super) invite: Invite,
    pub(super) link: Invite,
    pub(super) visitors: Visitors,
    pub(super) tls: Tls,
    pub(super) files: Option<Files>,
    /// A permit for each byte.
    pub(super) replay_memory: Arc<Semaphore>,
}

/// The server's three certificates, each for its own kind of client.
pub(crate) struct Tls {
    /// For browsers, by HTTPS.
    pub certificate: Certificate,
    /// What an authority asks for before it gives that certificate.
    pub challenges: Challenges,
    /// For native clients without UDP. It has the lasting certificate, which QUIC shows too.
    pub pinned: TlsAcceptor,
    /// For browsers, by WebTransport. None if they may not come that way.
    pub brief: Option<Arc<BriefCertificate>>,
}

impl Site {
    pub(crate) fn new(
        board: Arc<Switchboard>,
        invite: Invite,
        link: Invite,
        tls: Tls,
        page: Option<&'static Page>,
    ) -> Self {
        Self {
            visitors: Visitors::new(&board.config.limits),
            board,
            invite,
            link,
            tls,
            files: page.map(Files::of),
            replay_memory: Semaphore::new(MOST_REPLAY_BYTES).into(),
        }
    }
}

/// One TCP connection, or one request that a trusted proxy has passed on.
pub(super) struct Caller {
    pub address: SocketAddr,
    /// Nobody between the visitor and the host can read it.
    pub is_private: bool,
    pub is_forwarded: bool,
    pub meter: Arc<Meter>,
    pub visit: Visit,
    /// Its share of the files that the process may have open.
    pub file: Arc<OwnedSemaphorePermit>,
}
