//! Many games between the same players, on every core.

use antfront_sim::challenge::{ChallengePlan, Standing};
use antfront_sim::pace::Lead;
use antfront_sim::{
    ColonyId, Ending, Event, MapPlan, Outcome, Percent, Rules, Setup, Size, TeamId, TickInputs, Trait, World,
};
use rayon::prelude::*;

use crate::{Player, percent};

/// What games are played under.
#[derive(Clone, Debug, Default)]
pub struct Venue {
    pub rules: Rules,
    /// Each further game adds 1.
    pub first_seed: u64,
    /// The games that count as played already. It decides the next seed and map.
    pub rounds_played: u32,
    /// Played in turn. With none, all the built-in maps are.
    pub maps: Vec<MapPlan>,
    /// Offered whatever the seed.
    pub traits: Vec<Trait>,
    /// That of the first player of a duel.
    pub handicap: Percent,
    pub size: Size,
    /// Played in place of the maps and the rules.
    pub challenge: Option<ChallengePlan>,
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// The winner's team. Seat 0 is team 1.
    pub winner: Option<TeamId>,
    pub ticks: u32,
    pub by: Ending,
    pub lead: Option<Lead>,
    pub countdowns_broken: u32,
    /// Its place among the maps that are played in turn.
    pub map: usize,
    /// The team that first killed a creature.
    pub first_kill: Option<TeamId>,
    /// The traits that the first two seats dug first.
    pub first_traits: [Option<Trait>; 2],
    /// Whether each of those seats ever gave an order to dig.
    pub has_dug: [bool; 2],
    pub herds_taken: u32,
    /// Above ground at once.
    pub peak_ants: usize,
    pub standing: Option<Standing>,
}

/// Duels in which the first player has the first seat in every second game.
#[derive(Clone, Debug)]
pub struct Series(pub Vec<Game>);

impl Venue {
    /// The same, for games that follow this many others and so have other seeds.
    pub fn after(&self, rounds: u32) -> Self {
        Self { rounds_played: self.rounds_played + rounds, ..self.clone() }
    }
    /// Swaps sides each game, and changes map every second game.
    pub fn duels(&self, first: Player, second: Player, games: u32) -> Series {
        let seats = |round: u32| if round.is_multiple_of(2) { [first, second] } else { [second, first] };
        Series((0..games).into_par_iter().with_max_len(1).map(|round| self.play(&seats(round), round)).collect())
    }

    /// Each for itself, always in the same seats.
    pub fn free_for_all(&self, players: &[Player], games: u32) -> Vec<Game> {
        (0..games).into_par_iter().with_max_len(1).map(|round| self.play(players, round)).collect()
    }

    pub fn maps(&self) -> &[MapPlan] {
        if self.maps.is_empty() { MapPlan::built_in() } else { &self.maps }
    }

    fn map_of(&self, round: u32) -> usize {
        (self.rounds_played + round) as usize / 2 % self.maps().len()
    }

    pub fn world(&self, seats: usize, round: u32) -> World {
        let mut handicaps = vec![Percent::EVEN; seats];
        handicaps[round as usize % seats] = self.handicap;
        let (map, seed) = (&self.maps()[self.map_of(round)], self.first_seed + u64::from(self.rounds_played + round));
        let setup = match &self.challenge {
            Some(challenge) => challenge.setup(seats, seed),
            None => Setup::generate(self.rules.clone(), map, (1..=seats as u8).map(TeamId).collect(), seed)
                .and_then(|setup| setup.at_size(self.size)),
        };
        let mut setup = setup.and_then(|setup| setup.with_handicaps(&handicaps)).expect("the venue has been checked");
        setup.offer = self.traits.iter().fold(setup.offer, |offer, &wanted| offer.with(wanted));
        World::new(setup).expect("a generated setup makes a world")
    }

    fn play(&self, players: &[Player], round: u32) -> Game {
        let (mut world, mut inputs, mut lead) = (self.world(players.len(), round), TickInputs::default(), None);
        let (mut countdowns_broken, mut first_kill, mut has_dug, mut herds_taken) = (0, None, [false; 2], 0);
        let mut peak_ants = 0;
        loop {
            if let Some(Outcome { winner, by }) = world.outcome() {
                let first_traits = [0, 1].map(|seat| world.traits(ColonyId(seat)).first().copied());
                let (ticks, standing, map) = (world.tick(), world.standing(), self.map_of(round));
                return Game {
                    winner,
                    ticks,
                    by,
                    lead,
                    countdowns_broken,
                    map,
                    first_kill,
                    first_traits,
                    has_dug,
                    herds_taken,
                    peak_ants,
                    standing,
                };
            }
            inputs.commands.clear();
            for (player, colony) in players.iter().zip((0..).map(ColonyId)) {
                inputs.commands.extend(player.commands(&world, colony).into_iter().map(|command| (colony, command)));
            }
            world.step(&inputs);
            for event in world.events() {
                match *event {
                    Event::CountdownBroken { .. } => countdowns_broken += 1,
                    Event::HerdTaken { .. } => herds_taken += 1,
                    Event::CreatureKilled { by, .. } => first_kill = first_kill.or(Some(world.colony(by).team)),
                    _ => {}
                }
            }
            has_dug = [0, 1].map(|seat| has_dug[usize::from(seat)] || world.digging(ColonyId(seat)).is_some());
            peak_ants = peak_ants.max(world.ants().len());
            lead = lead.or(Lead::in_world(&world));
        }
    }
}

impl Series {
    /// With the games on other maps taken out. Sides still swap each game, since each map is played twice running.
    pub fn on_map(&self, map: usize) -> Self {
        Self(self.0.chunks(2).filter(|pair| pair.iter().all(|game| game.map == map)).flatten().copied().collect())
    }

    pub fn wins(&self) -> usize {
        self.won_by([1, 2])
    }

    pub fn losses(&self) -> usize {
        self.won_by([2, 1])
    }

    fn won_by(&self, teams: [u8; 2]) -> usize {
        self.0.iter().zip(teams.into_iter().cycle()).filter(|(game, team)| game.winner == Some(TeamId(*team))).count()
    }

    /// The percentage that the first player won.
    pub fn percent(&self) -> usize {
        percent(self.wins(), self.0.len())
    }
}
