//! Why a replay cannot be opened, or cannot be played past some tick.

use std::fmt::{self, Display};

use super::FORMAT_VERSION;
use antfront_sim::RULES_REVISION;
use antfront_sim::clock::Clock;

/// Nothing in the file can be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The source failed.
    #[error("the file cannot be read: {0}. Check the path")]
    Unreadable(#[from] std::io::Error),
    /// The file has no bytes.
    #[error("the file is empty, so nothing is playable. Ask another player or the host for their copy")]
    Empty,
    /// It does not begin as a replay does.
    #[error("this is not an Antfront replay. Choose a file that the game saved as .antreplay")]
    NotAReplay,
    #[error(
        "the replay is in format {0}, which is newer than this program's format {FORMAT_VERSION}. Update Antfront \
         (if this version wrote the file, it is damaged at 0:00)"
    )]
    /// A later release wrote it, in this format.
    NewerFormat(u16),
    #[error(
        "the replay needs rules revision {0}, which is newer than this program's {RULES_REVISION}. Update Antfront"
    )]
    /// It was played under this later revision of the rules.
    NewerRules(u32),
    /// It stops before the first tick.
    #[error("the file is cut off in its header, so nothing is playable. Ask another player or the host for their copy")]
    CutHeader,
    /// What it says of the match fails its checks.
    #[error("the header is damaged, so nothing is playable from 0:00. Ask another player or the host for their copy")]
    DamagedHeader,
}

/// The replay cannot be trusted past `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// The last that can be played.
    pub tick: u32,
    /// What is wrong there.
    pub kind: FaultKind,
}

/// What is wrong with a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A chunk fails its checksum, or makes no sense where it stands.
    Damaged,
    /// The file claims more than the format's limits allow.
    OverLimit,
    /// The simulation does not give the stored hash.
    WrongHash,
    /// A stored snapshot is not the world that the commands lead to.
    WrongSnapshot,
    /// The simulation does not end as the file says.
    WrongResult,
}

impl FaultKind {
    pub(super) fn at(self, tick: u32) -> Fault {
        Fault { tick, kind: self }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.kind {
            FaultKind::Damaged => "is damaged",
            FaultKind::OverLimit => "goes past the format's limits",
            FaultKind::WrongHash => "holds a hash that its commands do not give",
            FaultKind::WrongSnapshot => "holds a snapshot that its commands do not give",
            FaultKind::WrongResult => "holds a result that its commands do not give",
        };
        let (time, tick) = (Clock(self.tick), self.tick);
        write!(f, "the replay {cause} at {time} (tick {tick}), and plays only up to there. ")?;
        f.write_str("Ask another player or the host for their copy")
    }
}
