//! Many games between the same players, on every core.

use antfront_sim::pace::Lead;
use antfront_sim::{ColonyId, Ending, Event, MapKind, Rules, Setup, TeamId, TickInputs, World};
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
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// The winner's team. Seat 0 is team 1.
    pub winner: Option<TeamId>,
    pub ticks: u32,
    pub by: Ending,
    pub lead: Option<Lead>,
    pub countdowns_broken: u32,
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

    pub fn world(&self, seats: usize, round: u32) -> World {
        let round = self.rounds_played + round;
        let (map, teams) = (MapKind::ALL[round as usize / 2 % MapKind::ALL.len()], (1..=seats as u8).map(TeamId));
        let setup = Setup::generate(self.rules.clone(), map, teams.collect(), self.first_seed + u64::from(round));
        setup.and_then(World::new).expect("the rules were checked when they were read")
    }

    fn play(&self, players: &[Player], round: u32) -> Game {
        let (mut world, mut inputs, mut lead) = (self.world(players.len(), round), TickInputs::default(), None);
        let mut countdowns_broken = 0;
        loop {
            if let Some(outcome) = world.outcome() {
                return Game { winner: outcome.winner, ticks: world.tick(), by: outcome.by, lead, countdowns_broken };
            }
            inputs.commands.clear();
            for (player, colony) in players.iter().zip((0..).map(ColonyId)) {
                inputs.commands.extend(player.commands(&world, colony).into_iter().map(|command| (colony, command)));
            }
            world.step(&inputs);
            countdowns_broken +=
                u32::from(world.events().iter().any(|event| matches!(event, Event::CountdownBroken { .. })));
            lead = lead.or(Lead::in_world(&world));
        }
    }
}

impl Series {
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
