//! Open, verify and step a replay. `docs/replay-format.md` describes the file.

mod chunk;
mod cursor;
#[deny(missing_docs)]
mod error;
mod reader;
mod records;
mod sharing;
mod writer;

pub use self::cursor::Cursor;
pub use self::error::{Fault, FaultKind, OpenError};
pub use self::reader::{Recorded, Replay, Tail};
pub use self::records::{End, EndReason, Header, Note, Player};
pub use self::sharing::public_copy;
pub use self::writer::Writer;
pub use antfront_sim::rules::MAX_TICKS;
use antfront_sim::{Layout, RULES_REVISION};

/// What a replay's file name ends in.
pub const EXTENSION: &str = "antreplay";
/// The newest file format. A match is written in that of its revision, so that the release which had it can open it.
const FORMAT_VERSION: u16 = Layout::of(RULES_REVISION) as u16;

/// The most of a file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most commands in one tick.
pub const MAX_COMMANDS_PER_TICK: usize = 256;
/// The most commands in a replay.
const MAX_COMMANDS: usize = 4_000_000;
/// The most notes in a replay.
pub const MAX_NOTES: usize = 50_000;
/// The most snapshots in a replay.
const MAX_SNAPSHOTS: usize = 256;
