//! What the two ends of a line are, and what one can hear from the other.

use std::time::Instant;

use antfront_format::protocol::{Dismissal, MAX_CLIENT_FRAME_BYTES, MAX_SERVER_FRAME_BYTES, WireError};
use antfront_server_core::Throttle;

const PINGS_PER_SECOND: u32 = 20;
pub(super) const PING_BURST: u32 = 100;

pub(super) fn ping_throttle() -> Throttle {
    Throttle::per_second(PINGS_PER_SECOND, PING_BURST, Instant::now())
}

/// Each holds a payload, with no length or tag.
#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Frame(Vec<u8>),
    Datagram(Vec<u8>),
}

/// How the other end broke the rules of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error("too much came, too fast")]
    Flood,
}

impl From<Breach> for Dismissal {
    fn from(breach: Breach) -> Self {
        match breach {
            Breach::Wire(error) => error.into(),
            Breach::Flood => Self::Flood,
        }
    }
}

/// Which end of a line this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Server,
    Client,
}

impl Side {
    /// The largest frame that this end takes.
    pub(super) fn max_frame_bytes(self) -> usize {
        match self {
            Self::Server => MAX_CLIENT_FRAME_BYTES,
            Self::Client => MAX_SERVER_FRAME_BYTES,
        }
    }
}
