//! The client's own replay. It holds the server's log and hashes, so it is sound even if this client's world is not.

use antfront_format::protocol::{Entry, LogMark, Span};
use antfront_format::replay::{End, Header, Note, Replay, Writer};
use antfront_sim::World;

use super::io::{Keep, Outputs};

pub(super) struct Recorder {
    writer: Writer,
    mark: LogMark,
    /// A snapshot's tick and the ticks played since, which are kept back until the history before it has come.
    held: Option<(u32, Vec<Entry>)>,
}

impl Recorder {
    pub(super) fn new(header: &Header, world: &World, out: &mut Outputs) -> Self {
        out.keep(Keep::NewReplay);
        Self { writer: Writer::new(header, world), mark: LogMark::new(world.tick(), world.tick()), held: None }
    }

    /// Goes on with the replay that an earlier run left.
    pub(super) fn resume(replay: &Replay) -> Self {
        let mut mark = LogMark::new(replay.first_tick(), replay.last_tick());
        replay.commands().iter().for_each(|recorded| mark.add(recorded.tick, recorded.colony, recorded.command));
        Self { writer: Writer::resume(replay), mark, held: None }
    }

    pub(super) fn mark(&self) -> LogMark {
        self.mark
    }

    pub(super) fn await_history(&mut self, through: u32) {
        self.held = Some((through, Vec::new()));
    }

    pub(super) fn is_awaiting_history(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn awaits(&self, history: &Span) -> bool {
        history.after == self.mark.through && self.held.as_ref().is_some_and(|(tick, _)| *tick == history.through)
    }

    pub(super) fn fill_in(&mut self, history: Span) {
        let (_, held) = self.held.take().unwrap_or_default();
        history.into_ticks().chain(held).for_each(|entry| self.record(entry));
    }

    pub(super) fn record(&mut self, entry: Entry) {
        if let Some((_, held)) = &mut self.held {
            return held.push(entry);
        }
        entry.notes.into_iter().for_each(|note| self.writer.note(note));
        entry.inputs.commands.iter().for_each(|&(colony, command)| self.mark.add(entry.tick, colony, command));
        self.writer.tick(&entry.inputs, entry.hash);
        self.mark.through = entry.tick;
    }

    /// `world` has the server's hash, so it may be stored for seeking.
    pub(super) fn offer(&mut self, world: &World) {
        if self.writer.wants_snapshot() {
            self.writer.snapshot(world);
        }
    }

    pub(super) fn note(&mut self, note: Note) {
        self.writer.note(note);
    }

    pub(super) fn end(&mut self, end: End) {
        self.writer.end(end);
    }

    /// For a client that is leaving: the last part of a second is written too.
    pub(super) fn flush(&mut self) {
        self.writer.flush();
    }

    pub(super) fn write(&mut self, out: &mut Outputs) {
        let bytes = self.writer.take();
        if !bytes.is_empty() {
            out.keep(Keep::Append(bytes));
        }
    }
}
