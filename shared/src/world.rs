//! The offered face of the simulation's world.

use std::fmt;

use antfront_sim::{
    Ant, Caste, Colony, ColonyId, Command, Countdown, Creature, Figures, Map, MapPlan, Outcome, PerCaste, Refusal,
    Rules, Setup, Site, SiteId, StateHash, TeamId, TickInputs, Trait,
};
use bytemuck::TransparentWrapper;

/// The whole state of a match. Only [`World::step`] changes it, and the same steps give the same bits everywhere.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct World(pub(crate) antfront_sim::World);

/// Why a match cannot be started, in words for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl StartError {
    fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl World {
    /// A match at tick 0 under the newest rules, on a built-in map such as `meadow`. `teams` has the team of each of 2
    /// to 8 colonies. Within one release, the same arguments give the same world.
    pub fn start(map: &str, teams: &[TeamId], seed: u64) -> Result<Self, StartError> {
        let map: MapPlan = map.parse().map_err(StartError::new)?;
        let setup = Setup::generate(Rules::default(), map, teams.to_vec(), seed);
        setup.and_then(antfront_sim::World::new).map(Self).map_err(StartError::new)
    }

    /// Runs one tick. Commands that [`World::check`] refuses are ignored, and so is every step after the outcome.
    pub fn step(&mut self, inputs: &TickInputs) {
        self.0.step(inputs);
    }

    /// Whether the next step would obey this command.
    pub fn check(&self, colony: ColonyId, command: Command) -> Result<(), Refusal> {
        self.0.check(colony, command)
    }

    /// How many steps have been run.
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// None while the match goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// Equal for equal worlds, on every machine.
    pub fn hash(&self) -> StateHash {
        self.0.hash()
    }

    /// The ground, which never changes.
    pub fn map(&self) -> &Map {
        self.0.map()
    }

    /// The ants above ground. Their order changes from tick to tick.
    pub fn ants(&self) -> &[Ant] {
        self.0.ants()
    }

    /// In the order of their ids, the dead included.
    pub fn colonies(&self) -> &[Colony] {
        self.0.colonies()
    }

    /// Panics if there is no such colony.
    pub fn colony(&self, id: ColonyId) -> &Colony {
        self.0.colony(id)
    }

    /// In the order of [`Map::sites`].
    pub fn sites(&self) -> &[Site] {
        self.0.sites()
    }

    /// Whether a site has food, or is growing some, or has prey announced.
    pub fn site_yields(&self, site: SiteId) -> bool {
        self.0.site_yields(site)
    }

    /// All zeros if there is no such colony.
    pub fn figures(&self, id: ColonyId) -> Figures {
        self.0.figures(id)
    }

    /// How many in a chamber would leave with the bonus for rest. 0 if there is no such colony.
    pub fn rested(&self, colony: ColonyId, caste: Caste) -> u32 {
        self.0.rested(colony, caste)
    }

    /// The enemies that are down a colony's tunnel, and so not among [`World::ants`].
    pub fn raiders_in(&self, colony: ColonyId) -> PerCaste<u32> {
        self.0.raiders_in(colony)
    }

    /// The food that hatches one ant of a caste in this match.
    pub fn price(&self, caste: Caste) -> u32 {
        self.0.rules().castes[caste].food
    }

    /// Doors that open on fighters worth this much food send a wave, whose ants are stronger on that trip.
    pub fn wave_price(&self) -> u32 {
        self.0.rules().colony.wave_food
    }

    /// The countdown that is running, if a team is far ahead in the harvest.
    pub fn countdown(&self) -> Option<Countdown> {
        self.0.countdown()
    }

    /// One for each site where one lives, whether or not it is there now.
    pub fn creatures(&self) -> &[Creature] {
        self.0.creatures()
    }

    /// The trait that enlarging this chamber would give. None if nothing can be dug in this match.
    pub fn offered_trait(&self, chamber: Caste) -> Option<Trait> {
        self.0.offered_trait(chamber)
    }

    /// Those that a colony has dug for, in that order. Empty if there is no such colony.
    pub fn traits(&self, colony: ColonyId) -> Vec<Trait> {
        self.0.traits(colony)
    }

    /// The loads of soil that are still to come out of a chamber. 0 if it cannot be dug.
    pub fn loads_to_dig(&self, colony: ColonyId, chamber: Caste) -> u32 {
        self.0.loads_to_dig(colony, chamber)
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Keeps this world's memory, which makes it the cheaper way to look ahead again and again.
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
