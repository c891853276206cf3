//! What a game holds, and how its ticks are played.

use std::collections::BTreeMap;

use antfront_format::protocol::{
    Colours, Control, GameId, MatchCode, MemberId, ParkVote, Pause, Player, ReplayKey, ServerMessage, Standing,
};
use antfront_format::replay::{self, End, EndReason, Header, Note};
use antfront_sim::{ColonyId, Haste, Size, TickInputs, World};
use web_time::Instant;

use super::controller::{Controller, Entrant};
use super::follower::Follower;
use super::log::Log;
use super::metronome::Metronome;
use super::park_votes::ParkVotes;
use super::pause::PauseVote;
use super::result;
use super::waiting::Waiting;
use crate::limits::Limits;
use crate::output::{Outputs, RoomEvent, RoomWrite};
use crate::peer::PeerId;
use crate::time::seconds;

/// What a game needs besides its world.
pub(crate) struct GameSettings {
    pub(crate) id: GameId,
    pub(crate) speed: f64,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) colours: Colours,
    pub(crate) limits: Limits,
}

pub(crate) struct Game {
    pub(crate) id: GameId,
    pub(crate) speed: f64,
    pub(super) started_unix: i64,
    pub(super) limits: Limits,
    pub(super) world: World,
    pub(super) log: Log,
    pub(super) controllers: Vec<Controller>,
    pub(super) followers: BTreeMap<PeerId, Follower>,
    pub(super) pause: PauseVote,
    pub(super) park_votes: ParkVotes,
    pub(super) waiting: Option<Waiting>,
    /// Sentences for the room's chat.
    pub(super) news: Vec<String>,
    pub(super) end: Option<End>,
    pub(super) replay_key: Option<ReplayKey>,
    /// What is left of the countdown before the first tick, and when it ends.
    countdown: Option<(u32, Instant)>,
    metronome: Metronome,
    has_warned_of_speed: bool,
    /// The standing and the vote to park that the clients were last sent.
    announced: Option<(Standing, ParkVote)>,
}

impl Game {
    pub(crate) fn start(
        now: Instant,
        settings: GameSettings,
        code: &MatchCode,
        started_unix: i64,
        world: World,
    ) -> Self {
        let players = (settings.entrants.iter().zip((0..).map(ColonyId))).map(|(entrant, colony)| replay::Player {
            name: entrant.name(&world, colony),
            bot: matches!(entrant, Entrant::Bot(_)),
        });
        let header = Header::new(code, started_unix, players.collect(), world.setup().clone());
        let header = Header { colours: settings.colours, ..header };
        Self::new(now, settings, started_unix, Log::new(&header, &world), world)
    }

    pub(super) fn new(now: Instant, settings: GameSettings, started_unix: i64, log: Log, world: World) -> Self {
        let GameSettings { id, speed, entrants, limits, .. } = settings;
        let controllers: Vec<_> = (0..)
            .zip(entrants)
            .map(|(n, entrant)| Controller::new(ColonyId(n), entrant, &world, &limits, now))
            .collect();
        let people = controllers.iter().filter(|controller| controller.member.is_some()).count();
        Self {
            id,
            started_unix,
            speed,
            limits,
            world,
            log,
            metronome: Metronome::new(speed, now),
            pause: PauseVote::new((people > 1).then(|| seconds(limits.pause_seconds)), now),
            controllers,
            followers: BTreeMap::new(),
            park_votes: ParkVotes::default(),
            waiting: None,
            replay_key: None,
            countdown: None,
            has_warned_of_speed: false,
            announced: None,
            news: Vec::new(),
            end: None,
        }
    }

    /// A fast game counts down faster too.
    pub(crate) fn count_down(&mut self, now: Instant, from_seconds: u32) {
        let wait = seconds(from_seconds).div_f64(self.speed.max(1.0));
        self.countdown = (from_seconds > 0).then(|| (wait.as_secs_f64().ceil() as u32, now + wait));
    }

    pub(crate) fn share_replay(&mut self, key: ReplayKey, out: &mut Outputs) {
        self.replay_key = Some(key);
        self.followers.keys().for_each(|&peer| out.send(peer, ServerMessage::ReplayKey(key)));
    }

    pub(crate) fn tick(&self) -> u32 {
        self.world.tick()
    }

    pub(crate) fn revision(&self) -> u32 {
        self.world.setup().revision
    }

    pub(crate) fn is_heavy(&self) -> bool {
        self.world.size() > Size::Normal
    }

    /// Whether it has been resumed, and stands still for want of players.
    pub(crate) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub(crate) fn is_waiting_after_parking(&self) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.was_parked)
    }

    pub(crate) fn end(&self) -> Option<End> {
        self.end
    }

    pub(crate) fn deadline(&self) -> Instant {
        self.metronome.deadline()
    }

    pub(crate) fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub(crate) fn note(&mut self, note: Note) {
        self.log.note(note);
    }

    /// Runs the ticks that are due, writes them, and only then sends them.
    pub(crate) fn poll(&mut self, now: Instant, out: &mut Outputs) {
        let counting = self.countdown.filter(|&(_, ends_at)| now < ends_at && self.end.is_none());
        self.countdown = counting.map(|(_, ends_at)| ((ends_at - now).as_secs_f64().ceil() as u32, ends_at));
        let is_held = self.pause.is_paused() || self.is_waiting() || self.countdown.is_some();
        let is_running = self.end.is_none() && !is_held;
        let beat = self.metronome.beat(now, is_running, self.world.ants().len());
        if let Some(beat) = beat.as_ref().filter(|_| self.end.is_none()) {
            self.count_pause_votes(now, None);
            self.count_park_votes(now);
            for _ in 0..beat.ticks {
                self.play_tick(if beat.late { Haste::AllThreads } else { Haste::OneThread });
            }
            if beat.late {
                out.event(RoomEvent::LateTicks(beat.ticks));
                self.warn_if_overloaded(now);
            }
        }
        self.write(out);
        for follower in self.followers.values_mut() {
            if beat.is_some() && self.end.is_none() {
                follower.send_ticks(self.id, &self.log, out);
            }
            follower.serve_snapshot(now, &self.world, &self.log, out);
        }
        if beat.is_some() {
            self.announce_standing(out);
        }
    }

    /// Ends the game for a reason outside the world.
    pub(crate) fn stop(&mut self, by: EndReason) {
        self.conclude(End { tick: self.world.tick(), hash: self.world.hash(), winner: None, by });
    }

    /// Gives every client the rest of the log and the result, by the stream.
    pub(crate) fn announce_end(&mut self, end: End, out: &mut Outputs) {
        self.announce_standing(out);
        for (&peer, follower) in &mut self.followers {
            follower.send_backlog(&self.log, out);
            out.send(peer, ServerMessage::Ended(end, self.log.waiting_notes().to_vec()));
        }
    }

    fn play_tick(&mut self, haste: Haste) {
        if self.end.is_some() {
            return;
        }
        let mut inputs = TickInputs::default();
        for controller in &mut self.controllers {
            if controller.grace_is_over(self.world.tick()) {
                controller.control = Control::Bot;
                self.log.note(Note::TakenOver { colony: controller.colony });
                self.news.push(format!("A bot plays for {} until they return.", controller.name));
            }
            inputs.commands.extend(controller.commands(&self.world));
        }
        self.step(haste, inputs);
    }

    pub(super) fn step(&mut self, haste: Haste, inputs: TickInputs) {
        if self.end.is_none() && self.world.outcome().is_none() {
            self.world.step_at(haste, &inputs);
            self.log.push(inputs, &self.world);
        }
        self.end_if_decided();
    }

    pub(super) fn end_if_decided(&mut self) {
        if let Some(end) = result::decide(&self.world, &self.controllers) {
            self.conclude(end);
        }
    }

    fn warn_if_overloaded(&mut self, now: Instant) {
        if let Some(reached) = self.metronome.overloaded_speed(now).filter(|_| !self.has_warned_of_speed) {
            self.has_warned_of_speed = true;
            let asked = self.speed;
            tracing::warn!("the server cannot keep up with speed {asked}, so this match runs slower, at {reached:.1}");
            self.news.push(format!("The server cannot keep up with speed {asked}, so the match runs slower."));
        }
    }

    /// The players who are here, and have not resigned.
    pub(super) fn present(&self) -> Vec<MemberId> {
        let present = self.controllers.iter().filter(|controller| controller.control == Control::Person);
        present.filter_map(|controller| controller.member).collect()
    }

    pub(super) fn stop_expecting(&mut self, member: MemberId) {
        if let Some(waiting) = &mut self.waiting {
            waiting.stop_expecting(member);
        }
        self.stop_waiting_if_ready();
    }

    pub(super) fn stop_waiting_if_ready(&mut self) {
        let present = self.present();
        let can_come = self.controllers.iter().any(|one| one.member.is_some() && one.control != Control::Resigned);
        let waited = self.waiting.take_if(|waiting| !can_come || waiting.is_over(&present));
        if waited.is_some_and(|waited| waited.was_parked) && !self.pause.is_paused() {
            self.log.note(Note::Unpaused);
            self.news.push("The match goes on.".into());
        }
    }

    pub(super) fn count_park_votes(&mut self, now: Instant) {
        let voters: Vec<_> = self.still_playing().filter_map(|one| one.member).collect();
        self.park_votes.count(now, &voters);
    }

    /// The colonies that are alive, and that a person is playing.
    pub(super) fn still_playing(&self) -> impl Iterator<Item = &Controller> {
        self.controllers.iter().filter(|one| one.control == Control::Person && self.world.colony(one.colony).is_alive())
    }

    fn conclude(&mut self, end: End) {
        if self.end.is_none() {
            self.end = Some(end);
            self.log.end(end);
            // A result screen is not paused, and no vote is left to change a finished game's standing.
            self.pause = PauseVote::new(None, self.metronome.deadline());
            (self.park_votes, self.waiting, self.countdown) = (ParkVotes::default(), None, None);
        }
    }

    pub(crate) fn write(&mut self, out: &mut Outputs) {
        let bytes = self.log.take_unwritten();
        if !bytes.is_empty() {
            out.write(RoomWrite::Append(bytes));
        }
    }

    /// `voter` has just voted, and so is the one who paused if the vote now carries.
    pub(super) fn count_pause_votes(&mut self, now: Instant, voter: Option<ColonyId>) {
        let (note, news) = match self.pause.count(now, &self.present()) {
            None => return,
            Some(true) => (Note::Paused { colony: voter }, "The match is paused."),
            Some(false) if self.pause.is_spent() => (Note::Unpaused, "The time for pauses is used up."),
            Some(false) => (Note::Unpaused, "The match goes on."),
        };
        self.log.note(note);
        self.news.push(news.into());
    }

    /// Tells the clients what has changed beside the world. Returns the standing, which they all have now.
    pub(super) fn announce_standing(&mut self, out: &mut Outputs) -> Standing {
        let players = self.controllers.iter().zip(&self.world.setup().teams).map(|(controller, &team)| Player {
            name: controller.name.clone(),
            team,
            bot: controller.member.is_none(),
            control: controller.control,
        });
        let pause = match (&self.waiting, self.countdown) {
            (Some(waiting), _) => waiting.as_pause(&self.present()),
            (None, Some((left, _))) => Pause { paused: true, seconds_left: Some(left), ..Pause::default() },
            (None, None) => self.pause.state(),
        };
        let (standing, park_vote) = (Standing { players: players.collect(), pause }, self.park_votes.state());
        if let Some((old_standing, old_park_vote)) = self.announced.replace((standing.clone(), park_vote.clone())) {
            for &peer in self.followers.keys() {
                if standing != old_standing {
                    out.send(peer, ServerMessage::Standing(standing.clone()));
                }
                if park_vote != old_park_vote {
                    out.send(peer, ServerMessage::ParkVote(park_vote.clone()));
                }
            }
        }
        standing
    }
}
