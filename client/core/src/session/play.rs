//! Following one game: the server's log goes in, and the same world as the server's comes out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::{
    ClientMessage, Colours, Control, Entrance, Entry, GameId, ParkVote, Pause, Player, ReplayKey, SnapshotReason, Span,
};
use antfront_format::replay::{End, Note};
use antfront_sim::{ColonyId, Haste, StateHash, TICKS_PER_SECOND, World};
use web_time::Instant;

use super::autopilot;
use super::commands::PendingCommands;
use super::io::{Keep, Outputs};
use super::pacer::Pacer;
use super::recorder::Recorder;
use crate::event::ClientEvent;
use crate::options::JoinOptions;
use crate::problem::{Problem, garbled};
use crate::spares::Spares;
use crate::story::Chronicler;
use crate::view::GameView;

/// Between batches, packets and commands are looked at, and a page draws.
const MAX_TICKS_AT_ONCE: u32 = 4;
/// In real time. Further behind than this, the view says so, and the autopilot waits.
const CATCHING_UP_SECONDS: f64 = 1.0;
/// Further behind than this, a snapshot is quicker than simulating.
const HOPELESS_SECONDS: f64 = 10.0;
/// Further behind than this, every core helps.
const HURRYING_SECONDS: f64 = 0.3;
const MAX_REPAIRS_IN_A_ROW: u32 = 3;

pub(super) struct Play {
    pub id: GameId,
    pub colony: Option<ColonyId>,
    pub speed: f64,
    pub players: Arc<[Player]>,
    pub pause: Arc<Pause>,
    pub park_vote: Arc<ParkVote>,
    /// It is stepped in place and never shared, so that it keeps its buffers.
    world: World,
    /// What views get. None once the world has moved on.
    shown: Option<Arc<World>>,
    copies: Spares<World>,
    /// The last tick run. A world that has gone wrong cannot be trusted to count.
    pub tick: u32,
    /// Every tick that has arrived and not yet run.
    ahead: VecDeque<Entry>,
    pub pacer: Pacer,
    pub commands: PendingCommands,
    pub recorder: Recorder,
    /// Why a snapshot was asked for, and when. The world stands still until it comes.
    awaiting: Option<(SnapshotReason, Instant)>,
    /// How long the last snapshot took to come.
    pub download_time: Duration,
    /// How many there have been since a hash last agreed.
    repairs: u32,
    /// As the server announced it. It becomes `result` when this client has got there and agrees.
    pub announced_end: Option<(End, Vec<Note>)>,
    pub result: Option<End>,
    pub chronicler: Chronicler,
    pub colours: Colours,
    started_unix: i64,
    pub replay_key: Option<ReplayKey>,
    ticked_at: Instant,
}

impl Play {
    pub(super) fn new(
        now: Instant,
        entrance: Entrance,
        world: World,
        commands: PendingCommands,
        recorder: Recorder,
    ) -> Self {
        Self {
            id: entrance.game,
            colony: entrance.colony,
            speed: entrance.speed,
            players: entrance.standing.players.into(),
            pause: Arc::new(entrance.standing.pause),
            park_vote: Arc::default(),
            tick: world.tick(),
            chronicler: Chronicler::new(&world),
            world,
            shown: None,
            copies: Spares::default(),
            ahead: VecDeque::new(),
            pacer: Pacer::new(entrance.speed, now),
            commands,
            recorder,
            awaiting: None,
            download_time: Duration::ZERO,
            repairs: 0,
            announced_end: None,
            result: None,
            colours: Colours::default(),
            started_unix: entrance.started_unix,
            replay_key: None,
            ticked_at: now,
        }
    }

    pub(super) fn ticks_received(&self) -> u32 {
        self.tick + self.ahead.len() as u32
    }

    /// Takes what is new in `span`. One that starts beyond what we have is dropped, since it will come again.
    pub(super) fn receive(&mut self, now: Instant, span: Span) {
        let received = self.ticks_received();
        if span.after <= received && span.through > received {
            self.pacer.arrived(now, received, span.through);
            self.ahead.extend(span.into_ticks().filter(|entry| entry.tick > received));
        }
    }

    pub(super) fn is_in_control(&self) -> bool {
        let player = self.colony.and_then(|colony| self.players.get(colony.index()));
        player.is_some_and(|player| player.control != Control::Resigned) && self.announced_end.is_none()
    }

    /// When the next tick should run, if it is here.
    pub(super) fn deadline(&self) -> Option<Instant> {
        (self.awaiting.is_none() && !self.ahead.is_empty()).then(|| self.pacer.due_at(self.tick + 1))
    }

    /// Runs the ticks that are due.
    pub(super) fn advance(&mut self, now: Instant, options: &JoinOptions, out: &mut Outputs) -> Result<(), Problem> {
        // The match goes on while a snapshot comes. On a slow link, another would only leave us as far behind again.
        let hopeless_seconds = HOPELESS_SECONDS + 2.0 * self.download_time.as_secs_f64();
        if self.is_behind_by(hopeless_seconds) && self.awaiting.is_none() {
            self.ask_for_snapshot(now, SnapshotReason::Behind, out)?;
        }
        let last = self.pacer.due(now).min(self.tick + MAX_TICKS_AT_ONCE);
        self.run_through(last, now, options, out)
    }

    pub(super) fn run_through(
        &mut self,
        last: u32,
        now: Instant,
        options: &JoinOptions,
        out: &mut Outputs,
    ) -> Result<(), Problem> {
        while self.awaiting.is_none() && self.tick < last && !self.ahead.is_empty() {
            if let Some((strategy, colony)) = options.autopilot.zip(self.colony)
                && self.is_in_control()
                && !self.is_behind_by(CATCHING_UP_SECONDS)
            {
                autopilot::steer(strategy, colony, &self.world, &mut self.commands, now);
            }
            self.run_tick(now, options.is_unseen, out)?;
            if options.corrupt_at.contains(&self.tick) {
                self.world.corrupt(self.id.0 ^ u64::from(self.tick));
            }
        }
        self.conclude(now, out)
    }

    fn run_tick(&mut self, now: Instant, is_unseen: bool, out: &mut Outputs) -> Result<(), Problem> {
        let Some(entry) = self.ahead.pop_front() else { return Ok(()) };
        let haste = if self.is_behind_by(HURRYING_SECONDS) { Haste::AllThreads } else { Haste::OneThread };
        self.world.step_at(haste, &entry.inputs);
        self.ticked_at = now;
        if !is_unseen {
            self.shown = None;
            self.chronicler.watch(&self.world);
            self.world.events().iter().for_each(|&event| out.event(ClientEvent::World(event)));
        }
        let Some(hash) = self.pass(now, entry) else { return Ok(()) };
        if hash != self.world.hash() {
            return self.ask_for_snapshot(now, SnapshotReason::Desync(self.tick), out);
        }
        self.repairs = 0;
        self.recorder.offer(&self.world);
        out.event(ClientEvent::Status { tick: self.tick, hash, input_delay: self.commands.input_delay });
        Ok(())
    }

    /// Puts a tick behind us, simulated or skipped, and gives the server's hash for it.
    fn pass(&mut self, now: Instant, entry: Entry) -> Option<StateHash> {
        self.confirm_commands(now, &entry);
        self.tick = entry.tick;
        let hash = entry.hash;
        self.recorder.record(entry);
        hash
    }

    pub(super) fn confirm_commands(&mut self, now: Instant, entry: &Entry) {
        let own = entry.inputs.commands.iter().filter(|(colony, _)| Some(*colony) == self.colony);
        own.for_each(|&(_, command)| self.commands.confirm(now, entry.tick, command));
    }

    fn conclude(&mut self, now: Instant, out: &mut Outputs) -> Result<(), Problem> {
        let is_there = |(end, _): &&(End, Vec<Note>)| end.tick == self.tick && self.awaiting.is_none();
        let Some((end, notes)) =
            self.announced_end.as_ref().filter(|_| self.result.is_none()).filter(is_there).cloned()
        else {
            return Ok(());
        };
        if end.hash != self.world.hash() {
            return self.ask_for_snapshot(now, SnapshotReason::Desync(self.tick), out);
        }
        notes.into_iter().for_each(|note| self.recorder.note(note));
        self.recorder.end(end);
        self.recorder.write(out);
        self.chronicler.conclude(&self.world);
        self.shown = None;
        self.commands.clear();
        self.result = Some(end);
        out.keep(Keep::Forget);
        out.send(ClientMessage::ResultSeen(self.id));
        out.event(ClientEvent::Ended(end));
        Ok(())
    }

    fn ask_for_snapshot(&mut self, now: Instant, reason: SnapshotReason, out: &mut Outputs) -> Result<(), Problem> {
        if reason != SnapshotReason::Behind && self.repairs >= MAX_REPAIRS_IN_A_ROW {
            return Err(Problem::KeepsDesyncing { repairs: self.repairs });
        }
        self.awaiting = Some((reason, now));
        out.send(ClientMessage::WantSnapshot(self.id, reason));
        Ok(())
    }

    /// Takes the server's world in place of ours. Ours is first brought to the same tick, to see where it went wrong.
    pub(super) fn repair(&mut self, now: Instant, servers: World, out: &mut Outputs) -> Result<(), Problem> {
        let is_awaited = (self.tick..=self.ticks_received()).contains(&servers.tick());
        let asked = self.awaiting.take().filter(|_| is_awaited && servers.setup() == self.world.setup());
        let (reason, asked_at) = asked.ok_or_else(|| garbled("a snapshot that was not asked for"))?;
        (self.shown, self.download_time) = (None, now.saturating_duration_since(asked_at));
        let mut ours = std::mem::replace(&mut self.world, servers);
        while let Some(entry) = self.ahead.pop_front_if(|entry| entry.tick <= self.world.tick()) {
            if reason != SnapshotReason::Behind {
                ours.step(&entry.inputs);
            }
            self.pass(now, entry);
        }
        if reason != SnapshotReason::Behind {
            self.repairs += 1;
            let difference = ours.first_difference(&self.world).unwrap_or_else(|| "none is left by this tick".into());
            out.keep(Keep::Desync { worlds: Box::new((ours, self.world.clone())), difference });
            out.event(ClientEvent::Repaired { tick: self.tick });
        }
        Ok(())
    }

    fn is_behind_by(&self, seconds: f64) -> bool {
        self.ahead.len() as f64 > seconds * self.pacer.real_ticks_per_second().max(TICKS_PER_SECOND.into())
    }

    pub(super) fn view(&mut self) -> GameView {
        GameView {
            id: self.id.0,
            world: Arc::clone(self.shown.get_or_insert_with(|| self.copies.copy(&self.world))),
            colony: self.colony,
            players: Arc::clone(&self.players),
            catching_up: self.awaiting.is_some() || self.is_behind_by(CATCHING_UP_SECONDS),
            pause: Arc::clone(&self.pause),
            park_vote: Arc::clone(&self.park_vote),
            story: self.chronicler.story(),
            colours: self.colours,
            started_unix: self.started_unix,
            replay_key: self.replay_key,
            result: self.result,
            speed: self.speed,
            ticked_at: self.ticked_at,
        }
    }
}
