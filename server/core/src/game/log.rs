//! A game's tick log: kept in memory for the clients, and written out as the replay.

use antfront_format::protocol::{Entry, HASH_PERIOD_TICKS, LogMark, Past, Span};
use antfront_format::replay::{End, Header, Note, Replay, Writer};
use antfront_sim::{TickInputs, World, codec};

/// Past this, notes no longer go to clients' replays.
const MAX_NOTES: usize = 4096;

pub(super) struct Log {
    entries: Vec<Entry>,
    first_tick: u32,
    /// Notes since the last tick. They travel with the next.
    waiting_notes: Vec<Note>,
    notes: usize,
    replay: Writer,
}

impl Log {
    pub(super) fn new(header: &Header, world: &World) -> Self {
        Self::writing_to(Writer::new(header, world), world.tick())
    }

    pub(super) fn resume(replay: &Replay) -> Self {
        let mut log = Self::writing_to(Writer::resume(replay), replay.first_tick());
        let mut notes = replay.notes().iter().filter(|(_, note)| is_for_everyone(note)).peekable();
        for tick in replay.first_tick()..=replay.last_tick() {
            if tick > replay.first_tick() {
                let notes = std::mem::take(&mut log.waiting_notes);
                log.keep(Entry { tick, notes, inputs: replay.inputs(tick), hash: replay.hash_at(tick) });
            }
            while let Some((_, note)) = notes.next_if(|(after, _)| *after == tick) {
                log.keep_note(note.clone());
            }
        }
        log
    }

    fn writing_to(replay: Writer, first_tick: u32) -> Self {
        Self { entries: Vec::new(), first_tick, waiting_notes: Vec::new(), notes: 0, replay }
    }

    pub(super) fn last_tick(&self) -> u32 {
        self.replay.last_tick()
    }

    /// Adds the step that has just made `world`.
    pub(super) fn push(&mut self, inputs: TickInputs, world: &World) {
        let hash = world.tick().is_multiple_of(HASH_PERIOD_TICKS).then(|| world.hash());
        self.replay.tick(&inputs, hash);
        if self.replay.wants_snapshot() {
            self.replay.snapshot(world);
        }
        let notes = std::mem::take(&mut self.waiting_notes);
        self.keep(Entry { tick: world.tick(), notes, inputs, hash });
    }

    pub(super) fn note(&mut self, note: Note) {
        self.replay.note(note.clone());
        if is_for_everyone(&note) {
            self.keep_note(note);
        }
    }

    pub(super) fn waiting_notes(&self) -> &[Note] {
        &self.waiting_notes
    }

    pub(super) fn end(&mut self, end: End) {
        self.replay.end(end);
    }

    /// Empty ticks are otherwise written only with whatever comes after them.
    pub(super) fn flush(&mut self) {
        self.replay.flush();
    }

    /// What must be appended to the replay before any more of the log is sent.
    pub(super) fn take_unwritten(&mut self) -> Vec<u8> {
        self.replay.take()
    }

    /// Everything after tick `after`.
    pub(super) fn since(&self, after: u32) -> Span {
        Span { after, through: self.last_tick(), entries: self.entries_after(after).to_vec() }
    }

    /// What a client needs for a whole replay, given the log that it has. If that is over `max_bytes` it gets none, and
    /// its replay starts at the snapshot.
    pub(super) fn history(&self, has: Option<LogMark>, max_bytes: usize) -> (Past, Option<Span>) {
        let (past, span) = match has.filter(|&mark| self.agrees_with(mark)) {
            Some(mark) => (Past::Missed, self.since(mark.through)),
            None if self.first_tick == 0 && self.last_tick() > 0 => (Past::Whole, self.since(0)),
            None => return (Past::None, None),
        };
        if codec::encode(&span).len() <= max_bytes { (past, Some(span)) } else { (Past::None, None) }
    }

    /// False for a client that saw commands which a power cut then took from the server.
    fn agrees_with(&self, theirs: LogMark) -> bool {
        let mut ours = LogMark::new(theirs.after, theirs.through);
        for entry in self.entries_after(theirs.after).iter().take_while(|entry| entry.tick <= theirs.through) {
            entry.inputs.commands.iter().for_each(|&(colony, command)| ours.add(entry.tick, colony, command));
        }
        ours == theirs && [self.first_tick, theirs.after, theirs.through, self.last_tick()].is_sorted()
    }

    fn entries_after(&self, tick: u32) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.tick <= tick)..]
    }

    fn keep(&mut self, entry: Entry) {
        if !entry.is_empty() {
            self.entries.push(entry);
        }
    }

    fn keep_note(&mut self, note: Note) {
        if self.notes < MAX_NOTES {
            self.notes += 1;
            self.waiting_notes.push(note);
        }
    }
}

/// Chat and pings may be for one team, so they reach their hearers by the stream and stay out of the shared log.
/// Spectators may come without end, and would crowd out the notes that a client needs.
fn is_for_everyone(note: &Note) -> bool {
    !matches!(note, Note::Chat { .. } | Note::Ping { .. } | Note::Joined { .. })
}
