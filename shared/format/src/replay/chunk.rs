//! The frame around each record, and each record's bytes.

use std::io::{self, Read};

use super::records::{End, Header, Note};
use crate::codec::{self, checksum};
use crate::colours::Colours;
use antfront_sim::record::InLayout;
use antfront_sim::{ColonyId, Command, Layout, StateHash, in_layout, snapshot};

pub(super) const MAGIC: &[u8; 10] = b"ANTREPLAY\0";
pub(super) const PREAMBLE_BYTES: usize = MAGIC.len() + 2;

const MAX_HEADER_BYTES: usize = 256 << 10;
/// For ticks, a note or the end.
pub(super) const MAX_RECORD_BYTES: usize = 4 << 10;
const MAX_BODY_BYTES: usize = snapshot::MAX_BYTES + 5;
const FRAME_BYTES: u64 = 16;

const HEADER: u8 = 0;
const TICKS: u8 = 1;
const NOTE: u8 = 2;
const SNAPSHOT: u8 = 3;
const END: u8 = 4;

pub(super) enum Chunk {
    /// With the tick that the replay starts at.
    Header(Box<Header>, u32),
    /// Every tick since the last such chunk, up to `tick`. Only that one may have commands.
    Ticks {
        tick: u32,
        commands: Vec<(ColonyId, Command)>,
        hash: Option<StateHash>,
    },
    Note(Note),
    Snapshot {
        tick: u32,
        bytes: Vec<u8>,
    },
    End(End),
}

impl Chunk {
    pub(super) fn encode(&self) -> Vec<u8> {
        match self {
            Self::Header(header, first_tick) => {
                let Header { setup, game_version, code, started_unix, players, colours } = &**header;
                let fields = in_layout!(Layout::of(setup.revision), N => {
                    let first = (InLayout::<N, _>(setup), game_version, code, started_unix, first_tick, players);
                    if N == 1 { codec::encode(&first) } else { codec::encode(&(first, colours)) }
                });
                [vec![HEADER], fields].concat()
            }
            Self::Ticks { tick, commands, hash } => {
                [vec![TICKS], codec::encode(&(tick, commands, hash.map(|hash| hash.0)))].concat()
            }
            Self::Note(note) => [vec![NOTE], codec::encode(note)].concat(),
            Self::Snapshot { tick, bytes } => [&[SNAPSHOT][..], &tick.to_le_bytes(), bytes].concat(),
            Self::End(end) => [vec![END], codec::encode(&(end.tick, end.hash.0, end.winner, end.by))].concat(),
        }
    }

    pub(super) fn decode(body: &[u8]) -> Option<Self> {
        let (&kind, rest) = body.split_first()?;
        Some(match kind {
            HEADER => in_layout!(Layout::of(rules_revision(body)?), N => {
                let (first, colours) = match N {
                    1 => (codec::decode::<_, MAX_HEADER_BYTES>(rest).ok()?, Colours::default()),
                    _ => codec::decode::<_, MAX_HEADER_BYTES>(rest).ok()?,
                };
                let (InLayout::<N, _>(setup), game_version, code, started_unix, first_tick, players) = first;
                let header = Header { setup, game_version, code, started_unix, players, colours };
                Self::Header(Box::new(header), first_tick)
            }),
            TICKS => {
                let (tick, commands, hash): (_, _, Option<u64>) = record(rest)?;
                Self::Ticks { tick, commands, hash: hash.map(StateHash) }
            }
            NOTE => Self::Note(record(rest)?),
            SNAPSHOT => {
                let (tick, bytes) = rest.split_first_chunk()?;
                Self::Snapshot { tick: u32::from_le_bytes(*tick), bytes: bytes.to_vec() }
            }
            END => {
                let (tick, hash, winner, by) = record(rest)?;
                Self::End(End { tick, hash: StateHash(hash), winner, by })
            }
            _ => return None,
        })
    }
}

fn record<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    codec::decode::<T, MAX_RECORD_BYTES>(bytes).ok()
}

/// The revision leads the header, so that it can be read whatever a later revision puts behind it.
pub(super) fn rules_revision(body: &[u8]) -> Option<u32> {
    codec::leading_number(body.strip_prefix(&[HEADER])?)
}

/// The length has a check of its own, so that a damaged one never passes for a cut. The check covers the chunk's
/// place in the file too, so that a chunk cannot go missing unnoticed.
fn lead(offset: u64, length: u32) -> [u8; 8] {
    let check = checksum(&[&offset.to_le_bytes()[..], &length.to_le_bytes()].concat()) as u32;
    (u64::from(check) << 32 | u64::from(length)).to_le_bytes()
}

pub(super) fn frame(offset: u64, body: &[u8]) -> Vec<u8> {
    [&lead(offset, body.len() as u32)[..], body, &checksum(body).to_le_bytes()].concat()
}

/// Why no further chunk could be read.
pub(super) enum Break {
    Cut,
    Damaged,
    OverLimit,
    Unreadable(io::Error),
}

/// Reads one checked body after another.
pub(super) struct Frames<R> {
    source: R,
    /// The end of the last whole chunk.
    pub offset: u64,
}

impl<R: Read> Frames<R> {
    pub(super) fn after_preamble(source: R) -> Self {
        Self { source, offset: PREAMBLE_BYTES as u64 }
    }

    pub(super) fn next_body(&mut self) -> Result<Vec<u8>, Break> {
        let stored = self.bytes(8)?;
        let length = u32::from_le_bytes([stored[0], stored[1], stored[2], stored[3]]);
        if stored != lead(self.offset, length) {
            return Err(Break::Damaged);
        }
        let end = self.offset + FRAME_BYTES + u64::from(length);
        if length as usize > MAX_BODY_BYTES || end > super::MAX_FILE_BYTES {
            return Err(Break::OverLimit);
        }
        let body = self.bytes(length as usize)?;
        if self.bytes(8)? != checksum(&body).to_le_bytes() {
            return Err(Break::Damaged);
        }
        self.offset = end;
        Ok(body)
    }

    pub(super) fn has_more(&mut self) -> bool {
        self.bytes(1).is_ok()
    }

    /// Grows with what is really there, not with what was claimed.
    fn bytes(&mut self, count: usize) -> Result<Vec<u8>, Break> {
        let mut bytes = Vec::new();
        (&mut self.source).take(count as u64).read_to_end(&mut bytes).map_err(Break::Unreadable)?;
        if bytes.len() < count { Err(Break::Cut) } else { Ok(bytes) }
    }
}
