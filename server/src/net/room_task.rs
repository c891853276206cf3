//! One room's task: it feeds the state machine, and carries out what comes back.

use std::collections::BTreeMap;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{Dismissal, MatchCode, ReplayLink};
use antfront_format::replay::{End, EndReason, Replay, Writer};
use antfront_server_core::{Opening, PeerId, Room, RoomEvent, RoomInput, RoomOutput, RoomWrite, Source};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout_at;
use tracing::Instrument;

use super::outbox::Outbox;
use super::switchboard::{Switchboard, surroundings};
use crate::report::Event;
use crate::storage::{ReplayFile, SavedMatch};

/// Bounded by its senders: a client needs a permit for each piece of mail.
pub(super) type RoomLine = mpsc::UnboundedSender<Mail>;

pub(crate) enum Mail {
    Input(RoomInput, Option<OwnedSemaphorePermit>),
    Close,
    /// Stands in for a bug, to show that it stays in its room.
    Panic,
}

struct RoomTask {
    board: Arc<Switchboard>,
    code: MatchCode,
    room: Room,
    clients: BTreeMap<PeerId, Outbox>,
    replay: Option<ReplayFile>,
}

pub(super) fn spawn(
    board: Arc<Switchboard>,
    runtime: &Handle,
    opening: Opening,
    saved: Option<SavedMatch>,
) -> RoomLine {
    let (line, mailbox) = mpsc::unbounded_channel();
    let code = opening.code.clone();
    let span = tracing::info_span!("match", %code);
    let source = opening.source;
    let room = Room::new(Instant::now(), opening, surroundings());
    let task = RoomTask { board, code, room, clients: BTreeMap::new(), replay: None };
    runtime.spawn(task.run(mailbox, source, saved).instrument(span));
    line
}

/// Long work first hands this thread's other rooms to another thread, so that they keep their time.
fn block_in_place_if<T>(is_long: bool, work: impl FnOnce() -> T) -> T {
    if is_long { tokio::task::block_in_place(work) } else { work() }
}

impl RoomTask {
    async fn run(mut self, mut mailbox: mpsc::UnboundedReceiver<Mail>, source: Source, saved: Option<SavedMatch>) {
        let is_resumed = saved.is_some() || matches!(source, Source::Parked { .. });
        let resumed = block_in_place_if(is_resumed, || self.guard(|task| task.resume(source, saved)));
        let resumed = resumed.unwrap_or_else(|| Err("resuming it met a bug".into()));
        if let Err(cause) = resumed {
            self.board.data_dir.set_match_aside(&self.code, &cause);
            return self.fail(mailbox, false);
        }
        let mut mail = None;
        while block_in_place_if(self.room.is_heavy(), || self.guard(|task| task.turn(mail.take()))).is_some() {
            mail = match timeout_at(self.room.deadline().into(), mailbox.recv()).await {
                Ok(Some(Mail::Close) | None) => return,
                Ok(mail) => mail,
                Err(_) => None,
            };
        }
        // Kept, the game would bring the same fault back after every restart.
        self.board.data_dir.forget_match(&self.code);
        let was_playing = self.replay.is_some();
        if let Some(end) = block_in_place_if(true, || self.guard(Self::end_by_fault)).flatten() {
            self.report_end(end);
        }
        self.fail(mailbox, was_playing);
    }

    /// None after a panic. The room is not used again then, so nobody sees what state it was left in.
    fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        if outcome.is_err() {
            tracing::error!("the match was stopped by a bug; its replay is kept, and other matches go on");
            self.board.metrics.panics.inc();
        }
        outcome.ok()
    }

    /// Takes up the game that the room was opened for, if there is one.
    fn resume(&mut self, source: Source, saved: Option<SavedMatch>) -> Result<(), String> {
        let saved = match (source, saved) {
            (Source::Parked { game, .. }, _) => self.board.data_dir.unpark(game, &self.code)?,
            (_, Some(saved)) => saved,
            (_, None) => return Ok(()),
        };
        self.room.resume(Instant::now(), saved.game, &saved.replay).map_err(|cause| cause.to_string())?;
        self.share(&saved.file);
        self.replay = saved.replay.end().is_none().then_some(saved.file);
        Ok(())
    }

    fn share(&mut self, replay: &ReplayFile) {
        if let Some(sharing) = &self.board.sharing {
            self.room.share_replay(sharing.keys.of(&replay.name()));
        }
    }

    fn turn(&mut self, mail: Option<Mail>) {
        match mail {
            Some(Mail::Input(input, _permit)) => {
                match input {
                    RoomInput::Join(peer, ..) => {
                        if let Some(outbox) = self.board.outbox(peer) {
                            self.clients.insert(peer, outbox);
                        }
                    }
                    RoomInput::Disconnected(peer) => drop(self.clients.remove(&peer)),
                    _ => {}
                }
                self.room.handle(Instant::now(), input);
            }
            Some(Mail::Panic) => panic!("a panic was asked for"),
            Some(Mail::Close) | None => {}
        }
        let (started, tick_before) = (Instant::now(), self.room.tick());
        self.room.poll(started);
        if let Some(ticks) = self.room.tick().zip(tick_before).map(|(after, before)| after - before) {
            let each = started.elapsed() / ticks.max(1);
            (0..ticks).for_each(|_| self.board.metrics.tick_took(each));
        }
        while let Some(output) = self.room.next_output() {
            self.carry_out(output);
        }
    }

    fn carry_out(&mut self, output: RoomOutput) {
        match output {
            RoomOutput::Send(peer, message) => {
                if let Some(client) = self.clients.get(&peer) {
                    client.send(&message);
                }
            }
            RoomOutput::Datagram(peer, bytes) => {
                if let Some(client) = self.clients.get(&peer) {
                    client.send_datagram(bytes);
                }
            }
            RoomOutput::Dismiss(peer, why) => {
                if let Some(client) = self.clients.remove(&peer) {
                    client.dismiss(why);
                }
            }
            RoomOutput::Write(write) => self.write(write),
            RoomOutput::Event(event) => self.report(event),
            RoomOutput::Report(report) => self.board.with_hub(|hub| hub.handle_report(&self.code, report)),
        }
    }

    fn write(&mut self, write: RoomWrite) {
        let (data_dir, code) = (&self.board.data_dir, &self.code);
        match (write, &mut self.replay) {
            (RoomWrite::NewReplay, _) => {
                let file = ReplayFile::create(&data_dir.replays(), code.as_str());
                self.share(&file);
                self.replay = Some(file);
            }
            (RoomWrite::Append(bytes), Some(file)) => file.append(&bytes),
            (RoomWrite::Save(game), Some(file)) => data_dir.save_match(code, file, game),
            (RoomWrite::Park(parked), Some(file)) => {
                data_dir.park_match(file, parked);
                self.replay = None;
            }
            (RoomWrite::Forget, _) => data_dir.forget_match(code),
            (RoomWrite::Append(_) | RoomWrite::Save(_) | RoomWrite::Park(_), None) => {}
        }
    }

    fn report(&mut self, event: RoomEvent) {
        let (board, code) = (&self.board, self.code.clone());
        match event {
            RoomEvent::Started => {
                board.metrics.matches_started.inc();
                board.emit(Event::MatchStarted { code });
            }
            RoomEvent::Resumed { tick } => {
                board.metrics.matches_resumed.inc();
                board.emit(Event::MatchResumed { code, tick });
            }
            RoomEvent::Parked { tick } => board.emit(Event::MatchParked { code, tick }),
            RoomEvent::Ended(end) => self.report_end(end),
            RoomEvent::Refused(reason) => board.metrics.refused(reason),
            RoomEvent::Rejoin => _ = board.metrics.rejoins.inc(),
            RoomEvent::Repair => _ = board.metrics.repairs.inc(),
            RoomEvent::LateTicks(ticks) => _ = board.metrics.late_ticks.inc_by(ticks.into()),
        }
    }

    fn report_end(&mut self, end: End) {
        let shared = self.board.sharing.as_ref().zip(self.replay.as_ref());
        let link = shared.map(|(sharing, file)| ReplayLink::new(&sharing.server, sharing.keys.of(&file.name())));
        if let Some(file) = &self.replay
            && let Some(result) = self.room.line_up().listed_result(end, jiff::Timestamp::now().as_second())
        {
            let mut results = self.board.results();
            results.add(file.name(), result);
            self.board.data_dir.save_results(&results);
        }
        let replay = self.replay.take().map(|file| file.path().to_owned()).unwrap_or_default();
        self.board.metrics.matches_ended.inc();
        self.board.emit(Event::MatchEnded {
            code: self.code.clone(),
            end,
            replay,
            link,
            line_up: self.room.line_up().clone(),
        });
        self.board.data_dir.trim_replays(self.board.with_hub(|hub| hub.settings().limits.replay_space_mb));
    }

    /// The room cannot be trusted after a panic, so the result is worked out from the replay alone.
    fn end_by_fault(&mut self) -> Option<End> {
        let file = self.replay.as_mut().filter(|file| file.error().is_none())?;
        let replay = Replay::read(File::open(file.path()).ok()?).ok()?;
        let world = replay.world_at(replay.last_tick()).ok()?;
        let by_fault = End { tick: world.tick(), hash: world.hash(), winner: None, by: EndReason::Fault };
        let end = replay.end().or(End::of(&world)).unwrap_or(by_fault);
        let mut writer = Writer::resume(&replay);
        writer.end(end);
        file.append(&writer.take());
        Some(end)
    }

    fn fail(self, mut mailbox: mpsc::UnboundedReceiver<Mail>, ended_a_game: bool) {
        self.clients.values().for_each(|client| client.dismiss(Dismissal::Fault));
        self.board.with_hub(|hub| hub.handle_failure(&self.code, ended_a_game));
        while let Ok(mail) = mailbox.try_recv() {
            if let Mail::Input(RoomInput::Join(peer, ..), _) = mail
                && let Some(client) = self.board.outbox(peer)
            {
                client.dismiss(Dismissal::Fault);
            }
        }
    }
}
