//! One game between bots, and the figures that show what kind of game it was.

use std::path::Path;

use antfront_format::replay::{End, Header, Player, Writer};
use antfront_server::storage::ReplayFile;
use antfront_sim::bots::{self, Strategy};
use antfront_sim::pace::Lead;
use antfront_sim::{
    Caste, ColonyId, Ending, Event, MapPlan, Percent, Rules, Setup, Size, TICKS_PER_SECOND, TeamId, World,
};
use serde::Serialize;

use crate::failure::Failure;
use crate::tools::output;

/// A battle is over after this long without a fighter's death above ground.
const LULL_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A big battle kills fighters worth this much food in all, in a normal match.
const BIG_BATTLE_FOOD: u32 = 400;

#[derive(Clone, Debug)]
pub struct Fixture<'a> {
    /// In seat order.
    pub bots: Vec<Strategy>,
    pub map: &'a MapPlan,
    pub size: Size,
    pub handicaps: &'a [Percent],
    pub seed: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Game {
    pub bots: Vec<&'static str>,
    pub map: String,
    pub size: &'static str,
    pub seed: u64,
    pub winner: Option<TeamId>,
    pub ticks: u32,
    pub by: &'static str,
    /// It was won by harvest before time ran out.
    pub countdown: bool,
    /// The most ants above ground at once.
    pub peak_ants: usize,
    /// In a duel, the side that lost more in the first big battle.
    pub first_battle_loser: Option<TeamId>,
    pub lead: Option<Lead>,
    /// For each seat, in the order that they were dug.
    pub traits: Vec<Vec<&'static str>>,
    /// For each seat.
    pub creatures_killed: Vec<u32>,
    /// The team that killed a creature first.
    pub first_kill: Option<TeamId>,
}

#[derive(Default)]
struct FirstBattle {
    /// In food, for each seat.
    losses: [u32; 2],
    last_death_tick: u32,
    loser: Option<TeamId>,
}

impl Fixture<'_> {
    pub fn play(&self, rules: &Rules, record_in: Option<&Path>) -> Result<Game, Failure> {
        let teams = (1..=self.bots.len() as u8).map(TeamId).collect();
        let setup = Setup::generate(rules.clone(), self.map, teams, self.seed);
        let mut world = setup
            .and_then(|setup| World::new(setup.with_handicaps(self.handicaps)?.at_size(self.size)?))
            .map_err(Failure::input)?;
        let (mut battle, mut peak_ants, mut lead, mut first_kill) = (FirstBattle::default(), 0, None, None);
        let mut record = record_in.map(|folder| (self.writer(&world), ReplayFile::create(folder, &self.code())));
        let outcome = loop {
            if let Some(outcome) = world.outcome() {
                break outcome;
            }
            let inputs = bots::inputs(&self.bots, &world);
            world.step(&inputs);
            if let Some((writer, file)) = &mut record {
                writer.record(&inputs, &world);
                if let Some(end) = End::of(&world) {
                    writer.end(end);
                }
                file.append(&writer.take());
            }
            if self.bots.len() == 2 {
                battle.watch(&world);
            }
            lead = lead.or(Lead::in_world(&world));
            first_kill = first_kill.or(world.colonies().iter().find(|it| it.creatures_killed > 0).map(|it| it.team));
            peak_ants = peak_ants.max(world.ants().len());
        };
        if let Some((_, file)) = &record
            && let Some(error) = file.error()
        {
            return Err(output::cannot_write(file.path(), &error));
        }
        Ok(Game {
            bots: self.names(),
            map: self.map.name().into(),
            size: self.size.name(),
            seed: self.seed,
            winner: outcome.winner,
            ticks: world.tick(),
            by: outcome.by.name(),
            countdown: outcome.by == Ending::Countdown,
            peak_ants,
            first_battle_loser: battle.loser,
            lead,
            traits: (0..self.bots.len() as u8)
                .map(|seat| world.traits(ColonyId(seat)).iter().map(|it| it.name()).collect())
                .collect(),
            creatures_killed: world.colonies().iter().map(|colony| colony.creatures_killed).collect(),
            first_kill,
        })
    }

    fn names(&self) -> Vec<&'static str> {
        self.bots.iter().map(|bot| bot.name()).collect()
    }

    fn code(&self) -> String {
        match self.bots[..] {
            [first, second] => format!("{first}-v-{second}-{}", self.seed),
            _ => format!("{}-seats-{}", self.bots.len(), self.seed),
        }
    }

    fn writer(&self, world: &World) -> Writer {
        let players = self.bots.iter().map(|bot| Player { name: bot.to_string(), bot: true }).collect();
        Writer::new(
            &Header::new(self.code(), jiff::Timestamp::now().as_second(), players, world.setup().clone()),
            world,
        )
    }
}

impl FirstBattle {
    fn watch(&mut self, world: &World) {
        // When a queen dies her ants die too, but not in battle.
        for event in world.events().iter().filter(|_| world.outcome().is_none()) {
            if let Event::Death { caste, colony, .. } = *event
                && caste != Caste::Worker
            {
                self.losses[colony.index()] += world.rules().castes[caste].food;
                self.last_death_tick = world.tick();
            }
        }
        if world.tick() == self.last_death_tick + LULL_TICKS || world.outcome().is_some() {
            let [first, second] = std::mem::take(&mut self.losses);
            if self.loser.is_none() && first + second >= BIG_BATTLE_FOOD * world.size().ants() && first != second {
                self.loser = Some(TeamId(if first > second { 1 } else { 2 }));
            }
        }
    }
}
