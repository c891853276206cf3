//! One game, from its first tick to its result. The server's world is the truth; clients follow its log.

mod clients;
mod feed;
mod helm;
mod log;
mod metronome;
mod pause;
mod resume;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use antfront_format::protocol::{Control, GameId, MatchCode, Player, ServerMessage, Standing};
use antfront_format::replay::{self, End, EndReason, Header, Note};
use antfront_sim::{ColonyId, TeamId, TickInputs, World};

use self::feed::Feed;
use self::helm::Helm;
pub(crate) use self::helm::Pilot;
use self::log::Log;
use self::metronome::Metronome;
use self::pause::PauseVote;
use crate::config::Limits;
use crate::gate::PeerId;
use crate::room::{Outputs, RoomOutput, Tally};
use crate::throttle::seconds;

/// What a game needs besides its world.
pub(crate) struct Terms {
    pub id: GameId,
    pub speed: f64,
    pub pilots: Vec<Pilot>,
    pub limits: Limits,
}

pub(crate) struct Game {
    pub id: GameId,
    started_unix: i64,
    pub speed: f64,
    limits: Limits,
    world: World,
    log: Log,
    metronome: Metronome,
    pause: PauseVote,
    helms: Vec<Helm>,
    feeds: BTreeMap<PeerId, Feed>,
    /// As the clients last heard it.
    standing: Option<Standing>,
    /// Sentences for the room's chat.
    news: Vec<String>,
    end: Option<End>,
}

impl Game {
    pub(crate) fn start(now: Instant, terms: Terms, code: &MatchCode, started_unix: i64, world: World) -> Self {
        let players = terms.pilots.iter().map(|pilot| match pilot {
            Pilot::Person { name, .. } => replay::Player { name: name.clone(), bot: false },
            Pilot::Bot(strategy) => replay::Player { name: strategy.name().into(), bot: true },
        });
        let header = Header::new(code, started_unix, players.collect(), world.setup().clone());
        Self::new(now, terms, started_unix, Log::new(&header, &world), world)
    }

    fn new(now: Instant, terms: Terms, started_unix: i64, log: Log, world: World) -> Self {
        let Terms { id, speed, pilots, limits } = terms;
        let helms: Vec<_> = (0..).zip(pilots).map(|(n, pilot)| Helm::new(ColonyId(n), pilot, &limits, now)).collect();
        let people = helms.iter().filter(|helm| helm.member.is_some()).count();
        Self {
            id,
            started_unix,
            speed,
            limits,
            world,
            log,
            metronome: Metronome::new(speed, now),
            pause: PauseVote::new((people > 1).then(|| seconds(limits.pause_seconds)), now),
            helms,
            feeds: BTreeMap::new(),
            standing: None,
            news: Vec::new(),
            end: None,
        }
    }

    pub(crate) fn tick(&self) -> u32 {
        self.world.tick()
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
        let beat = self.metronome.beat(now, self.end.is_none() && !self.pause.is_paused());
        if let Some(beat) = beat.as_ref().filter(|_| self.end.is_none()) {
            self.count_pause_votes(now, None);
            for _ in 0..beat.ticks {
                self.play_tick();
            }
            if beat.late {
                out.push(RoomOutput::Tally(Tally::LateTicks(beat.ticks)));
            }
        }
        self.write(out);
        for feed in self.feeds.values_mut() {
            if beat.is_some() && self.end.is_none() {
                feed.send_ticks(self.id, &self.log, out);
            }
            feed.serve_snapshot(now, &self.world, &self.log, out);
        }
        if beat.is_some() {
            self.announce_standing(out);
        }
    }

    /// Ends the game for a reason outside the world.
    pub(crate) fn stop(&mut self, by: EndReason, winner: Option<TeamId>) {
        self.conclude(End { tick: self.world.tick(), hash: self.world.hash(), winner, by });
    }

    /// Gives every client the rest of the log and the result, by the stream.
    pub(crate) fn announce_end(&mut self, end: End, out: &mut Outputs) {
        self.announce_standing(out);
        for (&peer, feed) in &mut self.feeds {
            feed.send_backlog(&self.log, out);
            out.send(peer, ServerMessage::Ended(end, self.log.waiting_notes().to_vec()));
        }
    }

    fn play_tick(&mut self) {
        if self.end.is_some() {
            return;
        }
        let mut inputs = TickInputs::default();
        for helm in &mut self.helms {
            if helm.grace_is_over(self.world.tick()) {
                helm.control = Control::Bot;
                self.log.note(Note::TakenOver { colony: helm.colony });
                self.news.push(format!("A bot plays for {} until they return.", helm.name));
            }
            inputs.commands.extend(helm.commands(&self.world));
        }
        self.step(inputs);
        self.end_if_uncontested();
    }

    fn step(&mut self, inputs: TickInputs) {
        if self.world.outcome().is_none() {
            self.world.step(&inputs);
            self.log.push(inputs, &self.world);
        }
        if let Some(end) = End::of(&self.world) {
            self.conclude(end);
        }
    }

    /// A team that has resigned no longer stands in the way, even though a bot keeps its queens alive.
    fn end_if_uncontested(&mut self) {
        if self.end.is_some() || self.helms.iter().all(|helm| helm.control != Control::Resigned) {
            return;
        }
        let playing = self.helms.iter().filter(|helm| helm.control != Control::Resigned);
        let colonies = playing.map(|helm| self.world.colony(helm.colony)).filter(|colony| colony.is_alive());
        let teams: BTreeSet<u8> = colonies.map(|colony| colony.team.0).collect();
        if teams.len() <= 1 {
            self.stop(EndReason::Resignation, teams.first().copied().map(TeamId));
        }
    }

    fn conclude(&mut self, end: End) {
        if self.end.is_none() {
            self.end = Some(end);
            self.log.end(end);
            // A result screen is not paused, and no vote is left to change a finished game's standing.
            self.pause = PauseVote::new(None, self.metronome.deadline());
        }
    }

    pub(crate) fn write(&mut self, out: &mut Outputs) {
        let bytes = self.log.take_unwritten();
        if !bytes.is_empty() {
            out.push(RoomOutput::Append(bytes));
        }
    }

    /// `voter` has just voted, and so is the one who paused if the vote now carries.
    fn count_pause_votes(&mut self, now: Instant, voter: Option<ColonyId>) {
        let present = self.helms.iter().filter(|helm| helm.control == Control::Person);
        let present: Vec<_> = present.filter_map(|helm| helm.member).collect();
        let (note, news) = match self.pause.count(now, &present) {
            None => return,
            Some(true) => (Note::Paused { colony: voter }, "The match is paused."),
            Some(false) if self.pause.is_spent() => (Note::Unpaused, "The time for pauses is used up."),
            Some(false) => (Note::Unpaused, "The match goes on."),
        };
        self.log.note(note);
        self.news.push(news.into());
    }

    /// Returns the standing, which every client now has.
    fn announce_standing(&mut self, out: &mut Outputs) -> Standing {
        let players = self.helms.iter().zip(&self.world.setup().teams).map(|(helm, &team)| Player {
            name: helm.name.clone(),
            team,
            bot: helm.member.is_none(),
            control: helm.control,
        });
        let standing = Standing { players: players.collect(), pause: self.pause.state() };
        if self.standing.as_ref() != Some(&standing) {
            self.feeds.keys().for_each(|&peer| out.send(peer, ServerMessage::Standing(standing.clone())));
            self.standing = Some(standing.clone());
        }
        standing
    }
}
