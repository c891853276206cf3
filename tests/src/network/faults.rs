//! A whole match under random faults, then healed and checked. All that happens follows from the seed.

use antfront_client_core::{ClientEvent, JoinOptions, Link, Problem};
use antfront_format::protocol::Request;
use antfront_format::replay::{EndReason, Note, Replay};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, ColonyId, Command, MapKind, TICKS_PER_SECOND};

use super::conditions::{Conditions, Dice};
use super::simulated::{Crash, Network};

/// Faults and commands come on a beat of this length.
const BEAT_SECONDS: f64 = 0.2;
const LONGEST_FAULT_BEATS: u32 = 200;

/// What a run went through, to show that the faults really struck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Faults {
    pub partitions: u32,
    pub freezes: u32,
    pub client_crashes: u32,
    pub server_kills: u32,
    pub torn_writes: u32,
    pub power_cuts: u32,
    pub repairs: usize,
    pub rejoins: usize,
    pub takeovers: usize,
    pub commands: usize,
}

/// One client, as the storm sees it.
struct Victim {
    link: Conditions,
    colony: Option<ColonyId>,
    given: Vec<Command>,
    /// A crash takes the commands that were still on their way.
    crashed: bool,
    heals_at: Option<u32>,
}

struct Storm {
    net: Network,
    dice: Dice,
    victims: Vec<Victim>,
    server_heals_at: Option<u32>,
    faults: Faults,
}

/// Panics unless everyone ends on one result, with a sound replay, and no command applied twice or lost without cause.
pub fn survive_faults(seed: u64) -> Faults {
    let mut storm = Storm::gather(seed);
    // A power cut could take back a result that some have already seen, so the last seconds are spared.
    let last_faulty_tick = (storm.net.view(0).lobby.unwrap().time_limit_seconds - 5) * TICKS_PER_SECOND;
    let mut beat = 0;
    while storm.net.server_results().is_empty() && storm.net.server_tick().is_none_or(|tick| tick < last_faulty_tick) {
        storm.heal(beat);
        storm.strike(beat);
        storm.give_commands();
        storm.net.run(BEAT_SECONDS);
        beat += 1;
        assert!(beat < 100_000, "the match makes no progress");
    }
    storm.heal(u32::MAX);
    let clients = storm.victims.len();
    storm.end_any_pause();
    storm
        .net
        .run_until(120.0, |net| (0..clients).all(|who| !net[who].results().is_empty() || net.problem(who).is_some()));
    storm.check()
}

impl Storm {
    fn gather(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let (players, spectators) = (2 + dice.below(2) as u8, dice.below(3) as u8);
        let map = MapKind::ALL[dice.below(MapKind::ALL.len() as u32) as usize];
        let bots = vec![Strategy::Pulser; dice.below(2) as usize];
        let mut config = Config { players, bots, map, seed: Some(seed), ..Config::default() };
        // Some matches are long enough for a stored snapshot. A few ants do, since it is the protocol that is on trial.
        config.rules.time_limit_seconds = 50 + dice.below(90);
        let colony = &mut config.rules.colony;
        (colony.workers, colony.soldiers, colony.least_workers, colony.max_ants) = (2, 3, 2, 10);
        config.limits.grace_seconds = 10;
        let ticks = config.rules.time_limit_seconds * TICKS_PER_SECOND;
        let mut net = Network::new(config, dice.any());
        let links: Vec<_> = (0..players + spectators).map(|_| Conditions::graded(dice.below(101))).collect();
        for (number, &link) in (0..).zip(&links) {
            let corrupt_at = (0..dice.below(3)).map(|_| 1 + dice.below(ticks)).collect();
            net.join(
                JoinOptions { ready: true, watch: number >= players, corrupt_at, ..Network::options("Ant") },
                link,
            );
        }
        net.run_until(30.0, |net| (0..links.len()).all(|who| net.view(who).game.is_some()));
        let victims = links.into_iter().enumerate().map(|(who, link)| {
            let colony = net.view(who).game.unwrap().colony;
            Victim { link, colony, given: Vec::new(), crashed: false, heals_at: None }
        });
        Self { victims: victims.collect(), net, dice, server_heals_at: None, faults: Faults::default() }
    }

    fn strike(&mut self, beat: u32) {
        if !self.dice.chance(3) {
            return;
        }
        let who = self.dice.below(self.victims.len() as u32) as usize;
        // Short faults, which a connection outlives, are as likely as long ones.
        let longest = if self.dice.chance(50) { 25 } else { LONGEST_FAULT_BEATS };
        let heals_at = Some(beat + 1 + self.dice.below(longest));
        let Self { net, faults, victims, .. } = self;
        match self.dice.below(10) {
            // One fault at a time, so that nobody is cut off for longer than a client keeps dialling.
            _ if self.server_heals_at.is_some() => {}
            kind @ 0..3 => {
                let (crash, count) = match kind {
                    0 => (Crash::Kill, &mut faults.server_kills),
                    1 => (Crash::TornWrite, &mut faults.torn_writes),
                    _ => (Crash::PowerCut, &mut faults.power_cuts),
                };
                *count += 1;
                net.crash_server(crash);
                self.server_heals_at = Some(beat + 1 + self.dice.below(25));
            }
            _ if victims[who].heals_at.is_some() || net.view(who).link != Link::Online => {}
            3 => (0..victims.len()).for_each(|voter| {
                if net[voter].is_running() {
                    net.request(voter, Request::VotePause(true));
                }
            }),
            kind => {
                victims[who].heals_at = heals_at;
                match kind {
                    4..7 => (net[who].link, faults.partitions) = (Conditions::CUT, faults.partitions + 1),
                    7 => (net[who].frozen, faults.freezes) = (true, faults.freezes + 1),
                    _ => {
                        net.kill(who);
                        (victims[who].crashed, faults.client_crashes) = (true, faults.client_crashes + 1);
                    }
                }
            }
        }
    }

    fn heal(&mut self, beat: u32) {
        if self.server_heals_at.take_if(|at| *at <= beat).is_some() {
            self.net.restart_server();
        }
        for (who, victim) in self.victims.iter_mut().enumerate() {
            if self.server_heals_at.is_none() && victim.heals_at.take_if(|at| *at <= beat).is_some() {
                (self.net[who].link, self.net[who].frozen) = (victim.link, false);
                if !self.net[who].is_running() {
                    self.net.restart(who);
                }
            }
            // A player whose new process found no server starts it once more.
            if matches!(self.net.problem(who), Some(Problem::NoAnswer { .. })) {
                self.net.restart(who);
            }
        }
    }

    /// A vote can carry just as the faults stop, and a pause may rightly outlast the wait for the result.
    fn end_any_pause(&mut self) {
        for _ in 0..30 {
            for who in 0..self.victims.len() {
                if self.net.view(who).game.is_some_and(|game| game.pause.paused) {
                    self.net.request(who, Request::VotePause(false));
                }
            }
            self.net.run(BEAT_SECONDS);
        }
    }

    fn give_commands(&mut self) {
        for (who, victim) in self.victims.iter_mut().enumerate() {
            let view = self.net.view(who);
            let Some((game, colony)) = view.game.zip(victim.colony) else { continue };
            if game.pause.paused {
                if self.dice.chance(5) {
                    self.net.request(who, Request::VotePause(false));
                }
            } else if !self.net[who].frozen && view.pending.len() < 20 && self.dice.chance(40) {
                let chamber = Caste::ALL[1 + self.dice.below(4) as usize];
                let toward = [None, Some(colony), Some(ColonyId(u8::from(colony.0 == 0)))][self.dice.below(3) as usize];
                victim.given.push(Command::Door { chamber, toward });
                self.net.command(who, Command::Door { chamber, toward });
            }
        }
    }

    fn check(mut self) -> Faults {
        let [replay] = &self.net.server_replays()[..] else { panic!("one match must leave one replay") };
        let end = replay.end().expect("the server's replay is not complete");
        assert_eq!(replay.verify().unwrap().hash(), end.hash);
        assert!(matches!(end.by, EndReason::Harvest | EndReason::Queen), "{end:?}");
        for (who, victim) in self.victims.iter().enumerate() {
            let client = &self.net[who];
            assert_eq!((client.results(), self.net.problem(who)), (vec![end], None), "client {who}");
            let own = client.replay();
            assert_eq!(
                (own.first_tick(), own.end(), own.commands()),
                (0, Some(end), replay.commands()),
                "client {who}"
            );
            assert!((0..=end.tick).all(|tick| own.hash_at(tick) == replay.hash_at(tick)), "client {who}");
            if self.faults.power_cuts == 0 {
                assert_eq!(client.replay_count(), 1, "client {who} did not keep to one replay");
            }
            if let Some(colony) = victim.colony {
                let applied = commands_of_player(replay, colony);
                let mut given = victim.given.iter();
                assert!(
                    applied.iter().all(|command| given.any(|other| other == command)),
                    "client {who}: one was repeated"
                );
                let may_lose = victim.crashed || self.faults.power_cuts > 0 || !client.notices().is_empty();
                assert!(may_lose || victim.given.starts_with(&applied), "client {who}: a command was lost");
                self.faults.commands += applied.len();
            }
            self.faults.repairs +=
                client.events.iter().filter(|event| matches!(event, ClientEvent::Repaired { .. })).count();
            self.faults.rejoins += client.rejoins();
        }
        self.faults.takeovers =
            replay.notes().iter().filter(|(_, note)| matches!(note, Note::TakenOver { .. })).count();
        self.faults
    }
}

/// A colony's commands, less those from while a bot stood in.
fn commands_of_player(replay: &Replay, colony: ColonyId) -> Vec<Command> {
    let is_handover = |note: &Note| [Note::TakenOver { colony }, Note::Rejoined { colony }].contains(note);
    let handovers: Vec<_> = replay.notes().iter().filter(|(_, note)| is_handover(note)).collect();
    let is_bots =
        |tick: u32| matches!(handovers.iter().rfind(|(after, _)| *after < tick), Some((_, Note::TakenOver { .. })));
    let own = replay.commands().iter().filter(|recorded| recorded.colony == colony && !is_bots(recorded.tick));
    own.map(|recorded| recorded.command).collect()
}
