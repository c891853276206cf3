//! Turns a running match into a replay's bytes. The caller stores them.

use super::chunk::{self, Chunk, MAGIC, MAX_RECORD_BYTES};
use super::{End, Header, MAX_FILE_BYTES, MAX_NOTES, MAX_SNAPSHOTS, Note, Replay};
use antfront_sim::{ColonyId, Command, Layout, StateHash, TICKS_PER_SECOND, TickInputs, World};

/// Snapshots shorten seeking and a server's restart, so they come as often as the file's size allows.
const SHORTEST_SNAPSHOT_GAP_TICKS: u32 = 30 * TICKS_PER_SECOND;
const LONGEST_SNAPSHOT_GAP_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// 1.1 MB in 15 minutes.
const BUDGET_BYTES_PER_TICK: u64 = 40;
/// 15 MB in 15 minutes. Past it, as in a vast match, there is no snapshot until the ticks have caught up.
const CEILING_BYTES_PER_TICK: u64 = 550;
/// Notes and snapshots stop here, so that the ticks always have room.
const EXTRAS_END_AT_BYTES: u64 = MAX_FILE_BYTES / 2;

#[derive(Clone, Debug)]
pub struct Writer {
    ready: Vec<u8>,
    file_bytes: u64,
    last_tick: u32,
    /// The ticks after this one are all empty, and in no chunk yet.
    written_tick: u32,
    snapshot_tick: u32,
    snapshots: usize,
    notes: usize,
    ended: bool,
}

impl Writer {
    /// A world past tick 0 makes the replay start from a snapshot.
    pub fn new(header: &Header, world: &World) -> Self {
        let mut writer = Self::at(world.tick(), chunk::PREAMBLE_BYTES as u64);
        let format = Layout::of(header.setup.revision) as u16;
        writer.ready = [&MAGIC[..], &format.to_le_bytes()].concat();
        writer.push(&Chunk::Header(Box::new(header.clone()), world.tick()));
        if world.tick() > 0 {
            writer.push_snapshot(world);
        }
        writer
    }

    /// Goes on after a replay's last tick. The file must first be cut to [`Replay::sound_bytes`].
    pub fn resume(replay: &Replay) -> Self {
        Self {
            snapshot_tick: replay.snapshots().last().map_or(0, |&(tick, _)| tick),
            snapshots: replay.snapshots().len(),
            notes: replay.notes().len(),
            ended: replay.end().is_some(),
            ..Self::at(replay.last_tick(), replay.sound_bytes())
        }
    }

    fn at(tick: u32, file_bytes: u64) -> Self {
        Self {
            ready: Vec::new(),
            file_bytes,
            last_tick: tick,
            written_tick: tick,
            snapshot_tick: tick,
            snapshots: 0,
            notes: 0,
            ended: false,
        }
    }

    pub fn last_tick(&self) -> u32 {
        self.last_tick
    }

    /// Records the step that has just made `world`, with a hash each second and a snapshot when one is due.
    pub fn record(&mut self, inputs: &TickInputs, world: &World) {
        // A world that has its outcome stands still.
        if world.tick() == self.last_tick {
            return;
        }
        self.tick(inputs, world.tick().is_multiple_of(TICKS_PER_SECOND).then(|| world.hash()));
        if self.wants_snapshot() {
            self.snapshot(world);
        }
    }

    /// Records the next tick. It is written at once if it has commands or ends a second.
    pub fn tick(&mut self, inputs: &TickInputs, hash: Option<StateHash>) {
        self.last_tick += 1;
        if !inputs.commands.is_empty() || self.last_tick.is_multiple_of(TICKS_PER_SECOND) {
            self.push_ticks(inputs.commands.clone(), hash);
        }
    }

    pub fn wants_snapshot(&self) -> bool {
        let has_room = self.file_bytes < u64::from(self.last_tick) * BUDGET_BYTES_PER_TICK;
        let gap = if has_room { SHORTEST_SNAPSHOT_GAP_TICKS } else { LONGEST_SNAPSHOT_GAP_TICKS };
        let is_within_bounds = self.file_bytes < u64::from(self.last_tick) * CEILING_BYTES_PER_TICK;
        // On the second, where there is a hash to check it against.
        is_within_bounds
            && self.last_tick - self.snapshot_tick >= gap
            && self.last_tick.is_multiple_of(TICKS_PER_SECOND)
    }

    /// Stores `world` for seeking, if it is at [`last_tick`](Self::last_tick).
    pub fn snapshot(&mut self, world: &World) {
        let is_new = world.tick() == self.last_tick && world.tick() > self.snapshot_tick;
        if is_new && self.snapshots < MAX_SNAPSHOTS && self.file_bytes < EXTRAS_END_AT_BYTES {
            self.flush();
            self.push_snapshot(world);
        }
    }

    /// Records a note after the last tick. One that is past the format's limits is left out.
    pub fn note(&mut self, note: Note) {
        let chunk = Chunk::Note(note);
        let fits = chunk.encode().len() <= MAX_RECORD_BYTES;
        if fits && self.notes < MAX_NOTES && self.file_bytes < EXTRAS_END_AT_BYTES {
            self.notes += 1;
            self.flush();
            self.push(&chunk);
        }
    }

    /// Completes the replay. A result for another tick than the last leaves it incomplete, but sound.
    pub fn end(&mut self, end: End) {
        self.flush();
        if end.tick == self.last_tick {
            self.push(&Chunk::End(end));
        }
        self.ended = true;
    }

    /// Writes the empty ticks that were waiting for the end of their second.
    pub fn flush(&mut self) {
        if self.written_tick < self.last_tick {
            self.push_ticks(Vec::new(), None);
        }
    }

    /// The bytes to append to the file since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.ready)
    }

    fn push_ticks(&mut self, commands: Vec<(ColonyId, Command)>, hash: Option<StateHash>) {
        self.written_tick = self.last_tick;
        self.push(&Chunk::Ticks { tick: self.last_tick, commands, hash });
    }

    fn push_snapshot(&mut self, world: &World) {
        self.snapshot_tick = world.tick();
        self.snapshots += 1;
        self.push(&Chunk::Snapshot { tick: world.tick(), bytes: world.snapshot() });
    }

    fn push(&mut self, chunk: &Chunk) {
        if !self.ended {
            let framed = chunk::frame(self.file_bytes, &chunk.encode());
            self.file_bytes += framed.len() as u64;
            self.ready.extend(framed);
        }
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::{MapKind, Rules, Setup, TeamId};

    use super::*;
    use crate::replay::Player;

    #[test]
    fn fifteen_minutes_of_the_largest_snapshots_stay_under_20_mb() {
        let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
        let players = vec![Player { name: "Ada".into(), bot: false }; 2];
        let mut writer = Writer::new(&Header::new("main", 0, players, setup.clone()), &World::new(setup).unwrap());
        let mut snapshots = 0;
        for tick in 1..=900 * TICKS_PER_SECOND {
            writer.tick(&TickInputs::default(), None);
            if writer.wants_snapshot() {
                // That of 180,000 ants.
                (writer.snapshot_tick, writer.file_bytes) = (tick, writer.file_bytes + 4_500_000);
                snapshots += 1;
            }
        }
        assert!(snapshots >= 3 && writer.file_bytes < 20_000_000, "{snapshots} in {} bytes", writer.file_bytes);
    }
}
