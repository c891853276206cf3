//! Following one game: the server's log goes in, and the same world as the server's comes out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{ClientMessage, Control, Entry, GameId, SnapshotReason, Span, Standing};
use antfront_format::replay::{End, Note};
use antfront_sim::{ColonyId, StateHash, TICKS_PER_SECOND, World};

use super::io::{Output, Outputs};
use super::orders::Orders;
use super::pacer::Pacer;
use super::problem::garbled;
use super::recorder::Recorder;
use super::{ClientEvent, GameView, JoinOptions, Problem, autopilot};
use crate::playback::Sample;

/// Packets and commands are looked at between batches.
const MAX_TICKS_AT_ONCE: u32 = 30;
/// In seconds of real time. Further behind than the second, a snapshot is quicker than simulating.
const CATCHING_UP_SECONDS: f64 = 1.0;
const HOPELESS_SECONDS: f64 = 10.0;
const MAX_REPAIRS_IN_A_ROW: u32 = 3;

pub(super) struct Play {
    pub id: GameId,
    pub colony: Option<ColonyId>,
    pub speed: f64,
    pub standing: Standing,
    pub world: Arc<World>,
    /// The last tick run. A world that has gone wrong cannot be trusted to count.
    pub tick: u32,
    /// Every tick that has arrived and not yet run.
    pub ahead: VecDeque<Entry>,
    pub pacer: Pacer,
    pub orders: Orders,
    pub recorder: Recorder,
    /// The world stands still until the snapshot comes.
    pub awaiting: Option<SnapshotReason>,
    /// Since a hash last agreed.
    pub repairs: u32,
    /// As the server announced it. It becomes `result` when this client has got there and agrees.
    pub announced_end: Option<(End, Vec<Note>)>,
    pub result: Option<End>,
    pub history: Arc<Vec<Sample>>,
    pub ticked_at: Instant,
}

impl Play {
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
        let player = self.colony.and_then(|colony| self.standing.players.get(colony.index()));
        player.is_some_and(|player| player.control != Control::Resigned) && self.announced_end.is_none()
    }

    /// When the next tick should run, if it is here.
    pub(super) fn deadline(&self) -> Option<Instant> {
        (self.awaiting.is_none() && !self.ahead.is_empty()).then(|| self.pacer.due_at(self.tick + 1))
    }

    /// Runs the ticks that are due.
    pub(super) fn advance(&mut self, now: Instant, options: &JoinOptions, out: &mut Outputs) -> Result<(), Problem> {
        if self.is_behind_by(HOPELESS_SECONDS) && self.awaiting.is_none() {
            self.ask_for_snapshot(SnapshotReason::Behind, out)?;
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
                autopilot::steer(strategy, colony, &self.world, &mut self.orders, now);
            }
            self.run_tick(now, out)?;
            if options.corrupt_at.contains(&self.tick) {
                Arc::make_mut(&mut self.world).corrupt(self.id.0 ^ u64::from(self.tick));
            }
        }
        self.conclude(out)
    }

    fn run_tick(&mut self, now: Instant, out: &mut Outputs) -> Result<(), Problem> {
        let Some(entry) = self.ahead.pop_front() else { return Ok(()) };
        Arc::make_mut(&mut self.world).step(&entry.inputs);
        self.ticked_at = now;
        if !self.world.events().is_empty() {
            out.event(ClientEvent::World(self.world.events().to_vec()));
        }
        let Some(hash) = self.pass(now, entry) else { return Ok(()) };
        if hash != self.world.hash() {
            return self.ask_for_snapshot(SnapshotReason::Desync(self.tick), out);
        }
        self.repairs = 0;
        self.recorder.offer(&self.world);
        if self.tick.is_multiple_of(Sample::PERIOD_TICKS) {
            self.sample();
        }
        out.event(ClientEvent::Status { tick: self.tick, hash, input_delay: self.orders.input_delay });
        Ok(())
    }

    /// Puts a tick behind us, simulated or skipped, and gives the server's hash for it.
    fn pass(&mut self, now: Instant, entry: Entry) -> Option<StateHash> {
        self.confirm_orders(now, &entry);
        self.tick = entry.tick;
        let hash = entry.hash;
        self.recorder.record(entry);
        hash
    }

    pub(super) fn confirm_orders(&mut self, now: Instant, entry: &Entry) {
        let own = entry.inputs.commands.iter().filter(|(colony, _)| Some(*colony) == self.colony);
        own.for_each(|&(_, command)| self.orders.confirm(now, entry.tick, command));
    }

    fn conclude(&mut self, out: &mut Outputs) -> Result<(), Problem> {
        let is_there = |(end, _): &&(End, Vec<Note>)| end.tick == self.tick && self.awaiting.is_none();
        let Some((end, notes)) =
            self.announced_end.as_ref().filter(|_| self.result.is_none()).filter(is_there).cloned()
        else {
            return Ok(());
        };
        if end.hash != self.world.hash() {
            return self.ask_for_snapshot(SnapshotReason::Desync(self.tick), out);
        }
        notes.into_iter().for_each(|note| self.recorder.note(note));
        self.recorder.end(end);
        self.recorder.write(out);
        self.sample();
        self.orders.clear();
        self.result = Some(end);
        out.push(Output::Forget);
        out.send(ClientMessage::ResultSeen(self.id));
        out.event(ClientEvent::Ended(end));
        Ok(())
    }

    fn ask_for_snapshot(&mut self, reason: SnapshotReason, out: &mut Outputs) -> Result<(), Problem> {
        if reason != SnapshotReason::Behind && self.repairs >= MAX_REPAIRS_IN_A_ROW {
            return Err(Problem::KeepsDesyncing { repairs: self.repairs });
        }
        self.awaiting = Some(reason);
        out.send(ClientMessage::WantSnapshot(self.id, reason));
        Ok(())
    }

    /// Takes the server's world in place of ours. Ours is first brought to the same tick, to see where it went wrong.
    pub(super) fn repair(&mut self, now: Instant, servers: World, out: &mut Outputs) -> Result<(), Problem> {
        let is_awaited = (self.tick..=self.ticks_received()).contains(&servers.tick());
        let reason = self.awaiting.take().filter(|_| is_awaited && servers.setup() == self.world.setup());
        let reason = reason.ok_or_else(|| garbled("a snapshot that was not asked for"))?;
        let mut ours = std::mem::replace(&mut self.world, Arc::new(servers));
        while let Some(entry) = self.ahead.pop_front_if(|entry| entry.tick <= self.world.tick()) {
            if reason != SnapshotReason::Behind {
                Arc::make_mut(&mut ours).step(&entry.inputs);
            }
            self.pass(now, entry);
        }
        if reason != SnapshotReason::Behind {
            self.repairs += 1;
            let difference = ours.first_difference(&self.world).unwrap_or_else(|| "none is left by this tick".into());
            out.push(Output::SaveDesync { ours, servers: Arc::clone(&self.world), difference });
            out.event(ClientEvent::Repaired { tick: self.tick });
        }
        Ok(())
    }

    pub(super) fn sample(&mut self) {
        let sample = Sample::of(&self.world);
        let history = Arc::make_mut(&mut self.history);
        history.retain(|earlier| earlier.tick < sample.tick);
        history.push(sample);
    }

    fn is_behind_by(&self, seconds: f64) -> bool {
        self.ahead.len() as f64 > seconds * f64::from(TICKS_PER_SECOND) * self.speed.max(1.0)
    }

    pub(super) fn view(&self) -> GameView {
        GameView {
            id: self.id.0,
            world: Arc::clone(&self.world),
            colony: self.colony,
            players: self.standing.players.clone(),
            catching_up: self.awaiting.is_some() || self.is_behind_by(CATCHING_UP_SECONDS),
            pause: self.standing.pause.clone(),
            history: Arc::clone(&self.history),
            result: self.result,
            speed: self.speed,
            ticked_at: self.ticked_at,
        }
    }
}
