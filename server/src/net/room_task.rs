//! One room's task: it feeds the state machine, and carries out what comes back.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use antfront_shared::protocol::{Dismissal, MatchCode};
use antfront_shared::replay::End;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout_at;
use tracing::Instrument;

use super::outbox::Outbox;
use super::switchboard::Switchboard;
use crate::ops::Event;
use crate::peer::PeerId;
use crate::room::{Opening, Room, RoomInput, RoomOutput, SavedGame, Surroundings, Tally};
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
    saved: Option<SavedMatch<SavedGame>>,
) -> RoomLine {
    let (line, mailbox) = mpsc::unbounded_channel();
    let code = opening.code.clone();
    let span = tracing::info_span!("match", %code);
    let outside = Surroundings {
        now: Instant::now(),
        unix_seconds: jiff::Timestamp::now().as_second(),
        entropy: RandomState::new().hash_one(&code),
    };
    let room = Room::new(opening, Arc::clone(&board.config), outside);
    runtime.spawn(
        RoomTask { board, code, room, clients: BTreeMap::new(), replay: None }.run(mailbox, saved).instrument(span),
    );
    line
}

impl RoomTask {
    async fn run(mut self, mut mailbox: mpsc::UnboundedReceiver<Mail>, saved: Option<SavedMatch<SavedGame>>) {
        let resumed = saved.is_none_or(|saved| self.guard(|task| task.resume(saved)) == Some(true));
        let mut mail = None;
        while resumed && self.guard(|task| task.turn(mail.take())).is_some() {
            mail = match timeout_at(self.room.deadline().into(), mailbox.recv()).await {
                Ok(Some(Mail::Close) | None) => return,
                Ok(mail) => mail,
                Err(_) => None,
            };
        }
        self.fail(mailbox);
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

    fn resume(&mut self, saved: SavedMatch<SavedGame>) -> bool {
        self.replay = Some(saved.file);
        let resumed = self.room.resume(Instant::now(), saved.seats, &saved.replay);
        resumed.inspect_err(|error| self.board.data_dir.set_match_aside(self.code.as_str(), error)).is_ok()
    }

    fn turn(&mut self, mail: Option<Mail>) {
        match mail {
            Some(Mail::Input(input, _permit)) => {
                match input {
                    RoomInput::Join(peer, ..) => {
                        self.clients.extend(self.board.outbox(peer).map(|outbox| (peer, outbox)))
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
        let Self { board, code, clients, replay, .. } = self;
        match output {
            RoomOutput::Send(peer, message) => clients.get(&peer).into_iter().for_each(|client| client.send(&message)),
            RoomOutput::Datagram(peer, bytes) => {
                if let Some(client) = clients.get(&peer) {
                    client.send_datagram(bytes);
                }
            }
            RoomOutput::Dismiss(peer, why) => clients.remove(&peer).into_iter().for_each(|client| client.dismiss(why)),
            RoomOutput::NewReplay => *replay = Some(ReplayFile::create(&board.data_dir.replays(), code.as_str())),
            RoomOutput::Append(bytes) => replay.iter_mut().for_each(|file| file.append(&bytes)),
            RoomOutput::Save(saved) => {
                replay.iter().for_each(|file| board.data_dir.save_match(code.as_str(), file.path(), &saved));
            }
            RoomOutput::Forget => board.data_dir.forget_match(code.as_str()),
            RoomOutput::Started => {
                board.metrics.matches_started.inc();
                board.emit(Event::MatchStarted { code: code.to_string() });
            }
            RoomOutput::Resumed { tick } => {
                board.metrics.matches_resumed.inc();
                board.emit(Event::MatchResumed { code: code.to_string(), tick });
            }
            RoomOutput::Ended(End { tick, hash, winner, .. }) => {
                let replay = replay.take().map(|file| file.path().to_owned()).unwrap_or_default();
                board.metrics.matches_ended.inc();
                board.emit(Event::MatchEnded { code: code.to_string(), tick, hash, winner, replay });
                board.data_dir.trim_replays(board.config.limits.replay_space_mb);
            }
            RoomOutput::Report(report) => board.with_hub(|hub| hub.handle_report(code, report)),
            RoomOutput::Tally(Tally::Refused(reason)) => board.metrics.refused(reason),
            RoomOutput::Tally(Tally::Rejoin) => _ = board.metrics.rejoins.inc(),
            RoomOutput::Tally(Tally::Repair) => _ = board.metrics.repairs.inc(),
            RoomOutput::Tally(Tally::LateTicks(ticks)) => _ = board.metrics.late_ticks.inc_by(ticks.into()),
        }
    }

    /// The game is forgotten, or it would bring the same fault back after every restart.
    fn fail(mut self, mut mailbox: mpsc::UnboundedReceiver<Mail>) {
        self.board.data_dir.forget_match(self.code.as_str());
        self.clients.values().for_each(|client| client.dismiss(Dismissal::Fault));
        self.replay = None;
        self.board.with_hub(|hub| hub.handle_failure(&self.code));
        while let Ok(mail) = mailbox.try_recv() {
            if let Mail::Input(RoomInput::Join(peer, ..), _) = mail {
                self.board.outbox(peer).into_iter().for_each(|client| client.dismiss(Dismissal::Fault));
            }
        }
    }
}
