//! Reads a replay as far as it is sound.

use std::io::{BufReader, Read};
use std::sync::Arc;

use super::chunk::{self, Break, Chunk, Frames, MAGIC, PREAMBLE_BYTES};
use super::{
    End, FORMAT_VERSION, Fault, FaultKind, Header, MAX_COMMANDS, MAX_COMMANDS_PER_TICK, MAX_NOTES, MAX_SNAPSHOTS,
    MAX_TICKS, Note, OpenError,
};
use crate::text::clean_chat;
use antfront_sim::{ColonyId, Command, Layout, RULES_REVISION, StateHash, TICKS_PER_SECOND, TeamId, TickInputs};

/// A recorded match. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Replay(Arc<Contents>);

/// A command, and the tick that the step holding it makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recorded {
    pub tick: u32,
    pub colony: ColonyId,
    pub command: Command,
}

/// How a file stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// With the match's result.
    Complete,
    /// Early, as after a crash. All that is there is sound.
    Cut,
    /// At a chunk that is not sound.
    Damaged(Fault),
}

#[derive(Debug)]
struct Contents {
    format_version: u16,
    header: Header,
    first_tick: u32,
    last_tick: u32,
    commands: Vec<Recorded>,
    hashes: Vec<(u32, StateHash)>,
    notes: Vec<(u32, Note)>,
    snapshots: Vec<(u32, Vec<u8>)>,
    end: Option<End>,
    tail: Tail,
    sound_bytes: u64,
}

impl Replay {
    /// Reads a replay and checks its checksums, without simulating. A cut or damaged file is read up to there,
    /// and [`verify`](Self::verify) tells which it is.
    pub fn read(source: impl Read) -> Result<Self, OpenError> {
        let mut source = BufReader::new(source);
        let format_version = read_preamble(&mut source)?;
        let mut frames = Frames::after_preamble(source);
        let mut contents = read_header(&mut frames, format_version)?;
        contents.tail = contents.read_chunks(&mut frames)?;
        if contents.tail == Tail::Cut && contents.lacks_start() {
            return Err(OpenError::CutHeader);
        }
        Ok(Self(Arc::new(contents)))
    }

    /// Each colony's player, in the order of their ids.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header().players.iter().map(|player| player.name.as_str())
    }

    /// Whether the file goes on to the match's result.
    pub fn is_complete(&self) -> bool {
        self.tail() == Tail::Complete
    }

    /// None in a draw, and in a file that stops before the result.
    pub fn winner(&self) -> Option<TeamId> {
        self.end()?.winner
    }

    /// Past 0 when the recording began in the middle of the match.
    pub fn first_tick(&self) -> u32 {
        self.0.first_tick
    }

    /// The last tick that can be played.
    pub fn last_tick(&self) -> u32 {
        self.0.last_tick
    }

    /// The inputs of the step that makes `tick`.
    pub fn inputs(&self, tick: u32) -> TickInputs {
        let later = &self.commands()[self.commands().partition_point(|recorded| recorded.tick < tick)..];
        let own = later.iter().take_while(|recorded| recorded.tick == tick);
        TickInputs { commands: own.map(|recorded| (recorded.colony, recorded.command)).collect() }
    }
}

/// What the game's own programs read besides.
impl Replay {
    pub fn format_version(&self) -> u16 {
        self.0.format_version
    }

    pub fn header(&self) -> &Header {
        &self.0.header
    }

    pub fn end(&self) -> Option<End> {
        self.0.end
    }

    pub fn tail(&self) -> Tail {
        self.0.tail
    }

    /// The file's length without a cut or damaged tail.
    pub fn sound_bytes(&self) -> u64 {
        self.0.sound_bytes
    }

    pub fn commands(&self) -> &[Recorded] {
        &self.0.commands
    }

    /// Each note, with the tick that it follows.
    pub fn notes(&self) -> &[(u32, Note)] {
        &self.0.notes
    }

    /// The hash that was stored for `tick`, if one was.
    pub fn hash_at(&self, tick: u32) -> Option<StateHash> {
        let index = self.0.hashes.binary_search_by_key(&tick, |&(tick, _)| tick).ok()?;
        Some(self.0.hashes[index].1)
    }

    pub(super) fn snapshots(&self) -> &[(u32, Vec<u8>)] {
        &self.0.snapshots
    }
}

fn read_preamble(source: impl Read) -> Result<u16, OpenError> {
    let mut preamble = Vec::new();
    source.take(PREAMBLE_BYTES as u64).read_to_end(&mut preamble)?;
    let wrong_bytes = preamble.iter().zip(MAGIC).filter(|(found, wanted)| found != wanted).count();
    let version = preamble.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).copied().map(u16::from_le_bytes);
    match (wrong_bytes, version) {
        _ if preamble.is_empty() => Err(OpenError::Empty),
        (0, None) => Err(OpenError::CutHeader),
        (0, Some(known @ 1..=FORMAT_VERSION)) => Ok(known),
        (0, Some(0)) | (1, Some(_)) => Err(OpenError::DamagedHeader),
        (0, Some(newer)) => Err(OpenError::NewerFormat(newer)),
        _ => Err(OpenError::NotAReplay),
    }
}

fn read_header(frames: &mut Frames<impl Read>, format_version: u16) -> Result<Contents, OpenError> {
    let body = frames.next_body().map_err(|cause| match cause {
        Break::Cut => OpenError::CutHeader,
        Break::Damaged | Break::OverLimit => OpenError::DamagedHeader,
        Break::Unreadable(error) => error.into(),
    })?;
    if let Some(newer) = chunk::rules_revision(&body).filter(|&revision| revision > RULES_REVISION) {
        return Err(OpenError::NewerRules(newer));
    }
    let Some(Chunk::Header(mut header, first_tick)) = Chunk::decode(&body) else {
        return Err(OpenError::DamagedHeader);
    };
    let setup = &header.setup;
    let is_playable = setup.has_nests() && setup.validate().is_ok() && header.players.len() == setup.teams.len();
    if !is_playable || first_tick > MAX_TICKS || Layout::of(setup.revision) as u16 != format_version {
        return Err(OpenError::DamagedHeader);
    }
    let names = header.players.iter_mut().map(|player| &mut player.name);
    names.chain([&mut header.code, &mut header.game_version]).for_each(make_printable);
    Ok(Contents {
        format_version,
        header: *header,
        first_tick,
        last_tick: first_tick,
        commands: Vec::new(),
        hashes: Vec::new(),
        notes: Vec::new(),
        snapshots: Vec::new(),
        end: None,
        tail: Tail::Cut,
        sound_bytes: frames.offset,
    })
}

/// A file may come from anyone, and its text goes to terminals.
fn make_printable(text: &mut String) {
    *text = clean_chat(text);
}

impl Contents {
    fn read_chunks(&mut self, frames: &mut Frames<impl Read>) -> Result<Tail, OpenError> {
        while self.end.is_none() {
            let added = match frames.next_body() {
                Ok(body) => Chunk::decode(&body).ok_or(FaultKind::Damaged).and_then(|chunk| self.add(chunk)),
                Err(Break::Cut) => return Ok(Tail::Cut),
                Err(Break::Damaged) => Err(FaultKind::Damaged),
                Err(Break::OverLimit) => Err(FaultKind::OverLimit),
                Err(Break::Unreadable(error)) => return Err(error.into()),
            };
            if let Err(kind) = added {
                return Ok(Tail::Damaged(kind.at(self.last_tick)));
            }
            self.sound_bytes = frames.offset;
        }
        Ok(if frames.has_more() { Tail::Damaged(FaultKind::Damaged.at(self.last_tick)) } else { Tail::Complete })
    }

    fn lacks_start(&self) -> bool {
        self.first_tick > 0 && self.snapshots.is_empty()
    }

    fn add(&mut self, chunk: Chunk) -> Result<(), FaultKind> {
        let within = |is_within: bool| if is_within { Ok(()) } else { Err(FaultKind::OverLimit) };
        let now = self.last_tick;
        match chunk {
            Chunk::Snapshot { tick, bytes } if tick == now && self.snapshots.last().is_none_or(|last| last.0 < now) => {
                within(self.snapshots.len() < MAX_SNAPSHOTS)?;
                self.snapshots.push((tick, bytes));
            }
            _ if self.lacks_start() => return Err(FaultKind::Damaged),
            Chunk::Ticks { tick, commands, hash } if tick > now => {
                within(tick <= MAX_TICKS.min(now + TICKS_PER_SECOND))?;
                within(commands.len() <= MAX_COMMANDS_PER_TICK.min(MAX_COMMANDS - self.commands.len()))?;
                self.commands.extend(commands.into_iter().map(|(colony, command)| Recorded { tick, colony, command }));
                self.hashes.extend(hash.map(|hash| (tick, hash)));
                self.last_tick = tick;
            }
            Chunk::Note(mut note) => {
                within(self.notes.len() < MAX_NOTES)?;
                match &mut note {
                    Note::Chat { name, text, .. } => [name, text].into_iter().for_each(make_printable),
                    Note::Joined { name, .. } => make_printable(name),
                    _ => {}
                }
                self.notes.push((now, note));
            }
            Chunk::End(end) if end.tick == now => self.end = Some(end),
            _ => return Err(FaultKind::Damaged),
        }
        Ok(())
    }
}
