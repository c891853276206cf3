//! A match that a test plays through the two commands.

use antfront_sim::{
    Caste, ColonyId, Event, Figures, MapKind, MapPlan, Order, RULES_REVISION, Rulebook, Rules, Setup, SiteId, SiteKind,
    TeamId, TickInputs, World,
};

pub const US: ColonyId = ColonyId(0);
pub const THEM: ColonyId = ColonyId(1);
pub const RAID: Order = Order::Fight { toward: THEM };

pub struct Match {
    pub world: World,
    pub events: Vec<Event>,
}

impl Match {
    pub fn new(change: impl FnOnce(&mut Rules)) -> Self {
        Self::of(&[1, 2], change)
    }

    pub fn of(teams: &[u8], change: impl FnOnce(&mut Rules)) -> Self {
        Self::on(MapKind::Meadow, teams, change)
    }

    pub fn on(map: impl Into<MapPlan>, teams: &[u8], change: impl FnOnce(&mut Rules)) -> Self {
        Self::under(RULES_REVISION, map, teams, change)
    }

    pub fn of_revision_1(change: impl FnOnce(&mut Rules)) -> Self {
        Self::under(1, MapKind::Meadow, &[1, 2], change)
    }

    fn under(revision: u32, map: impl Into<MapPlan>, teams: &[u8], change: impl FnOnce(&mut Rules)) -> Self {
        let mut rules = Rulebook::default().of(revision);
        change(&mut rules);
        let setup = Setup::generate_for(revision, rules, map, teams.iter().copied().map(TeamId).collect(), 1);
        Self { world: World::new(setup.unwrap()).unwrap(), events: Vec::new() }
    }

    pub fn order(&mut self, colony: ColonyId, caste: Caste, order: Order) -> &mut Self {
        self.world.step(&TickInputs { commands: vec![(colony, order.command(caste))] });
        self
    }

    pub fn wait(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds * 30 {
            self.world.step(&TickInputs::default());
            self.events.extend(self.world.events());
        }
        self
    }

    /// Opens a door for long enough to empty a chamber of up to 120.
    pub fn send(&mut self, colony: ColonyId, caste: Caste, order: Order) -> &mut Self {
        self.order(colony, caste, order).wait(4).order(colony, caste, Order::Shut)
    }

    pub fn gather(&self, kind: SiteKind, feeds: Caste) -> Order {
        Order::Gather {
            site: SiteId(self.world.map().sites.iter().position(|site| site.kind == kind).unwrap() as u8),
            feeds,
        }
    }

    pub fn figures(&self, colony: ColonyId) -> Figures {
        self.world.figures(colony)
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }
}

/// Soldiers only, and no food.
pub fn barracks(soldiers: u32) -> impl Fn(&mut Rules) {
    move |rules| (rules.colony.workers, rules.colony.soldiers, rules.colony.queen_food) = (0, soldiers, 0)
}

pub fn map(name: &str) -> MapPlan {
    name.parse().unwrap()
}
