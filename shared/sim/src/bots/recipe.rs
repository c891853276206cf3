//! Every bot plays by the same reasoning, and a recipe is the numbers that it reasons with.

use serde::{Deserialize, Serialize};

use super::sense::Sense;
use super::{economy, errands, tactics};
use crate::{Caste, ColonyId, Command, Order, Size, World};

/// Forces are in food: what the ants cost to hatch. Odds are its own force as a percentage of the one that it would
/// meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// It looks at the world once in this many ticks.
    pub reaction_ticks: u32,

    /// Workers come first up to this many.
    pub first_workers: u32,
    /// After that they share the food with the army, up to this many.
    pub workers: u32,
    /// Fighters come first while its army is worth less than this percentage of the rival's.
    pub parity_percent: u32,
    /// Whether its workers go beyond their own seeds.
    pub roams: bool,
    pub takes_prey: bool,
    /// The share of the army's food for each caste, in the order of [`Caste::FIGHTERS`].
    pub mix: [u32; 4],
    /// Up to this many more shares go to whatever beats the rival's castes.
    pub answers: u32,

    /// The least that it sends out. With 0, it never shuts a door.
    pub wave: u32,
    /// What it adds to that each minute.
    pub wave_growth: u32,
    /// It sends no guards out while the enemy's guards at all the sites are this percentage of its force.
    pub outmatched_percent: Option<u32>,
    /// It leaves home no sooner than this.
    pub calm_seconds: u32,
    /// The odds at which it raids.
    pub raid_odds: Option<u32>,
    /// The odds, of its whole army against the rival's, at which it calls all home for one great raid.
    pub finish_odds: Option<u32>,
    /// The odds at which it drives an enemy's guards from its food, however small its own wave is.
    pub free_odds: Option<u32>,
    /// The odds at which it guards a food site, to hunt the enemy's gatherers.
    pub guard_odds: Option<u32>,
    /// The odds at which it comes out against raiders at its door.
    pub sally_odds: Option<u32>,
    /// The odds at which it marches out to meet a raid half-way, which keeps the fight from its workers.
    pub meet_odds: Option<u32>,
    /// It stays home while raiders on their way are worth this percentage of its force.
    pub wary_percent: Option<u32>,
    /// It guards nothing while the fighters in the rival's nest are this percentage of what it would leave at home.
    pub caution_percent: Option<u32>,
    /// It gives up guarding while it has lost this percentage of the ants that the rival has lost.
    pub losses_percent: Option<u32>,
    /// The castes that stay home to hold the tunnel, in the order of [`Caste::FIGHTERS`].
    pub garrison: [bool; 4],
    /// Whether it risks all to break an enemy's countdown.
    pub minds_countdown: bool,
    /// Whether it stays home when its own countdown is near, to meet the last raid.
    pub holds_lead: bool,
    /// How many chambers it enlarges.
    pub chambers: u32,
    /// It starts on the first no sooner than this.
    pub dig_seconds: u32,
    /// And on each further one this much later.
    pub dig_period_seconds: u32,
    /// With none, it draws one from the seed, so that no two matches are alike.
    pub first_chamber: Option<Caste>,
    /// The shares that a caste gains in the mix with its trait.
    pub trait_shares: u32,
    /// It runs no errand until this percentage of its army is at home. An army that is split up is beaten in parts.
    pub together_percent: u32,
    /// The odds, against the fighters in the rival's nest, at which it leaves home to hunt a creature.
    pub hunt_odds: Option<u32>,
    /// The same, to take a herd.
    pub herd_odds: Option<u32>,
}

impl Recipe {
    pub(super) fn keeps_home(&self) -> impl Iterator<Item = Caste> {
        Caste::FIGHTERS.into_iter().zip(self.garrison).filter_map(|(caste, stays)| stays.then_some(caste))
    }

    /// Its numbers are for a normal match.
    fn at(mut self, size: Size) -> Self {
        for amount in [&mut self.first_workers, &mut self.workers, &mut self.wave, &mut self.wave_growth] {
            *amount *= size.ants();
        }
        Self { dig_seconds: size.per_trip(self.dig_seconds), ..self }
    }

    /// The commands for the next step. Call it before every step: it acts only on some ticks.
    pub fn commands(&self, world: &World, colony: ColonyId) -> Vec<Command> {
        let is_due = world.tick().is_multiple_of(self.reaction_ticks);
        let Some(sense) = is_due.then(|| Sense::new(world, colony)).flatten() else { return Vec::new() };
        let sized = self.at(world.size());
        let (workers, fighters) = (economy::order(&sized, &sense), tactics::order(&sized, &sense));
        let order = |caste: Caste| match caste {
            Caste::Worker => workers,
            _ if self.keeps_home().any(|kept| kept == caste) && fighters != sense.defend() => Order::Shut,
            _ if errands::is_left_out(&sense, fighters, caste) => Order::Shut,
            _ => fighters,
        };
        let changed = Caste::ALL.into_iter().filter(|&caste| order(caste) != sense.us.chambers[caste].order);
        let mut commands: Vec<Command> = changed.map(|caste| order(caste).command(caste)).collect();

        // A wave leaves whatever its doors do, so they can be shut behind it at once.
        let opened: Vec<Caste> = Caste::FIGHTERS.into_iter().filter(|&caste| order(caste) != Order::Shut).collect();
        if self.wave > 0 && world.has_wave(colony, &opened) {
            commands.extend(opened.into_iter().map(|caste| Order::Shut.command(caste)));
        }
        commands
    }
}
