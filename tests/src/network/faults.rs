//! A whole match under random faults, then healed and checked. All that happens follows from the seed.

use antfront_client_core::{ClientEvent, JoinOptions, Link, Problem};
use antfront_format::protocol::Request;
use antfront_format::replay::{Note, Replay};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, ColonyId, Command, MapPlan, Rules, SiteId, TICKS_PER_SECOND};

use super::conditions::{Conditions, Dice};
use super::simulated::{Crash, Network};

/// Faults and commands come on a beat of this length.
const BEAT_SECONDS: f64 = 0.2;
const LONGEST_FAULT_BEATS: u32 = 200;
/// With nothing in its way, a command has run long before this.
const LONGEST_WAIT_BEATS: u32 = 75;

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
    pub slow_links: usize,
    pub door_commands: usize,
    pub gather_commands: usize,
}

/// One client, as the storm sees it.
struct Victim {
    link: Conditions,
    colony: Option<ColonyId>,
    given: Vec<Given>,
    /// How many of them the server's crashes have taken from its replay.
    taken: usize,
    /// Those that were on their way when the client was last seen playing.
    pending: Vec<Command>,
    /// For how long nothing has been in the way of a command, and none has run.
    stuck_beats: u32,
    heals_at: Option<u32>,
}

struct Given {
    command: Command,
    /// The rules forbid it, or it was on its way when its client crashed or the match ended.
    may_be_lost: bool,
}

impl Victim {
    fn write_off_pending(&mut self) {
        // They need not be the latest, since a refusal overtakes the commands before it.
        for given in self.given.iter_mut().rev() {
            given.may_be_lost |= self.pending.pop_if(|last| *last == given.command).is_some();
        }
    }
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
    Storm::gather(seed).blow().check()
}

impl Storm {
    fn gather(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let (players, spectators) = (2 + dice.below(2) as u8, dice.below(3) as u8);
        let map = MapPlan::built_in()[dice.below(MapPlan::built_in().len() as u32) as usize].clone();
        let bots = vec![Strategy::Pulser; dice.below(2) as usize];
        let mut config = Config { players, bots, map, seed: Some(seed), ..Config::default() };
        // Some matches are long enough for a stored snapshot. A few ants do, since it is the protocol that is on trial.
        let seconds = 50 + dice.below(90);
        config.rules.set_time_limit(seconds);
        config.rules.change(|Rules { colony, .. }| {
            (colony.workers, colony.soldiers, colony.least_workers, colony.max_ants) = (2, 3, 2, 10);
        });
        config.limits.grace_seconds = 10;
        let ticks = seconds * TICKS_PER_SECOND;
        let mut net = Network::new(config, dice.any());
        let mut any_link = || Conditions {
            kilobits_per_second: dice.chance(30).then(|| 48 + dice.below(200)),
            ..Conditions::graded(dice.below(101))
        };
        let links: Vec<_> = (0..players + spectators).map(|_| any_link()).collect();
        let slow_links = links.iter().filter(|link| link.kilobits_per_second.is_some()).count();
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
            Victim { link, colony, given: Vec::new(), taken: 0, pending: Vec::new(), stuck_beats: 0, heals_at: None }
        });
        Self {
            victims: victims.collect(),
            net,
            dice,
            server_heals_at: None,
            faults: Faults { slow_links, ..Faults::default() },
        }
    }

    fn blow(mut self) -> Self {
        // A power cut could take back a result that some have already seen, so the last seconds are spared.
        let last_faulty_tick = (self.net.view(0).lobby.unwrap().time_limit_seconds - 5) * TICKS_PER_SECOND;
        let mut beat = 0;
        while self.net.server_results().is_empty() && self.net.server_tick().is_none_or(|tick| tick < last_faulty_tick)
        {
            self.heal(beat);
            self.strike(beat);
            self.give_commands();
            self.run_a_beat();
            beat += 1;
            assert!(beat < 100_000, "the match makes no progress");
        }
        self.heal(u32::MAX);
        let is_done = |net: &Network, who: usize| !net[who].results().is_empty() || net.problem(who).is_some();
        for _ in 0..(120.0 / BEAT_SECONDS) as u32 {
            if (0..self.victims.len()).all(|who| is_done(&self.net, who)) {
                self.victims.iter_mut().for_each(Victim::write_off_pending);
                return self;
            }
            self.end_any_pause();
            self.run_a_beat();
        }
        panic!("some never learned the result");
    }

    fn run_a_beat(&mut self) {
        self.net.run(BEAT_SECONDS);
        for (who, victim) in self.victims.iter_mut().enumerate() {
            let view = self.net.view(who);
            let Some(game) = view.game.filter(|game| game.result.is_none()) else { continue };
            let is_hindered = victim.heals_at.is_some() || !self.net.server_is_up() || view.link != Link::Online;
            let has_moved = view.pending.is_empty() || view.pending.len() < victim.pending.len();
            victim.stuck_beats = if has_moved || is_hindered || game.pause.paused { 0 } else { victim.stuck_beats + 1 };
            assert!(victim.stuck_beats < LONGEST_WAIT_BEATS, "client {who}: a command is stuck");
            victim.pending = view.pending;
        }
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
                let stored = |net: &Network| net.server_replays().remove(0);
                let before = stored(net);
                net.crash_server(crash);
                let after = stored(net);
                for victim in victims {
                    let count = |replay| victim.colony.map_or(0, |colony| commands_of_player(replay, colony).len());
                    victim.taken += count(&before) - count(&after);
                }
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
                        victims[who].write_off_pending();
                        faults.client_crashes += 1;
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
        for who in 0..self.victims.len() {
            if self.net.view(who).game.is_some_and(|game| game.pause.paused) {
                self.net.request(who, Request::VotePause(false));
            }
        }
    }

    fn give_commands(&mut self) {
        for (who, victim) in self.victims.iter_mut().enumerate() {
            let view = self.net.view(who);
            let Some((game, colony)) = view.game.filter(|game| game.result.is_none()).zip(victim.colony) else {
                continue;
            };
            if game.pause.paused {
                if self.dice.chance(5) {
                    self.net.request(who, Request::VotePause(false));
                }
            } else if !self.net[who].frozen && view.pending.len() < 20 && self.dice.chance(40) {
                let command = any_command(&mut self.dice, colony);
                let is_too_late = !self.net.server_results().is_empty();
                victim
                    .given
                    .push(Given { command, may_be_lost: is_too_late || game.world.check(colony, command).is_err() });
                victim.pending.push(command);
                self.net.command(who, command);
            }
        }
    }

    fn check(mut self) -> Faults {
        let [replay] = &self.net.server_replays()[..] else { panic!("one match must leave one replay") };
        let end = replay.end().expect("the server's replay is not complete");
        assert_eq!(replay.verify().unwrap().hash(), end.hash);
        assert!(end.by.is_played_out(), "{end:?}");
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
                let lost =
                    fewest_lost(&victim.given, &applied).unwrap_or_else(|| panic!("client {who}: one was repeated"));
                let excused = victim.taken;
                assert!(lost <= excused, "client {who}: {lost} commands were lost, and only {excused} have a cause");
                let doors = applied.iter().filter(|command| matches!(command, Command::Door { .. })).count();
                self.faults.door_commands += doors;
                self.faults.gather_commands += applied.len() - doors;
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

/// How many commands that had to arrive did not, at the least. None if `applied` is not a part of `given`, in order.
fn fewest_lost(given: &[Given], applied: &[Command]) -> Option<usize> {
    // For each count of applied commands, the fewest that are lost in explaining those.
    let mut lost = vec![None; applied.len() + 1];
    lost[0] = Some(0);
    for Given { command, may_be_lost } in given {
        for count in (0..lost.len()).rev() {
            let skipped = lost[count].map(|lost| lost + usize::from(!may_be_lost));
            let matched = count.checked_sub(1).filter(|&last| applied[last] == *command).and_then(|last| lost[last]);
            lost[count] = skipped.into_iter().chain(matched).min();
        }
    }
    lost[applied.len()]
}

fn any_command(dice: &mut Dice, colony: ColonyId) -> Command {
    let mut caste = |first: usize| Caste::ALL[first + dice.below(5 - first as u32) as usize];
    let (fighters, any, feeds) = (caste(1), caste(0), caste(0));
    match dice.below(5) {
        0 => Command::Door { chamber: fighters, toward: None },
        1 => Command::Door { chamber: fighters, toward: Some(colony) },
        2 => Command::Door { chamber: fighters, toward: Some(ColonyId(u8::from(colony.0 == 0))) },
        _ => Command::Gather { chamber: any, site: SiteId(dice.below(4) as _), feeds },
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_command_that_never_reaches_the_server_fails_the_run() {
        let is_missed = |&seed: &u64| {
            let mut storm = Storm::gather(seed).blow();
            let player = storm.victims.iter_mut().find(|victim| victim.colony.is_some()).unwrap();
            let command = Command::Gather { chamber: Caste::Worker, site: SiteId(9), feeds: Caste::Worker };
            player.given.insert(0, Given { command, may_be_lost: false });
            let failure = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| storm.check())).err();
            !failure.is_some_and(|words| words.downcast_ref::<String>().unwrap().contains("commands were lost"))
        };
        assert_eq!((0..10).filter(is_missed).collect::<Vec<_>>(), [0; 0]);
    }
}
