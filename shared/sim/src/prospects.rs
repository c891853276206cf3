//! How a colony's gathering stands, for the window and the bots. Each answer counts every ant, so ask once and keep it.

use crate::sim::{self, Census, Outlook};
use crate::{Caste, ColonyId, Errand, Order, PerCaste, SiteId, World};

/// Workers who wait a tick or two for their turn at the door are not held.
const LEAST_HELD: usize = 5;

/// How the field looks to one colony's gatherers.
#[derive(Clone, Debug, Default)]
pub struct Prospects {
    /// In the order of the map's sites.
    pub sites: Vec<Outlook>,
    pub hold: Option<Hold>,
}

/// Why workers stay in though their door is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Raiders hold the door.
    Siege,
    /// Enemy guards hold food that they would go to.
    Guards,
    /// Their sisters are on the way to all the food that there is.
    NoFood,
}

impl World {
    pub fn prospects(&self, colony: ColonyId) -> Prospects {
        let (consts, mut census) = (&*self.consts, Census::default());
        census.take(consts, &self.state);
        let outlook = |site: u8| Outlook::of(consts, &self.state, &census, colony, SiteId(site));
        let sites: Vec<Outlook> = (0..self.sites().len() as u8).map(outlook).collect();

        let workers = &self.colony(colony).chambers[Caste::Worker];
        let hold = match workers.order {
            Order::Gather { site, .. } if consts.revision.gatherers_choose && workers.inside.len() >= LEAST_HELD => {
                let in_reach = || sim::spills_to(consts, colony, site).chain([site]).map(|site| sites[site.index()]);
                if census.is_besieged(consts, colony) {
                    Some(Hold::Siege)
                } else if in_reach().any(|outlook| !outlook.is_guarded && outlook.room() >= LEAST_HELD as i64) {
                    None
                } else if in_reach().any(|outlook| outlook.is_guarded) {
                    Some(Hold::Guards)
                } else {
                    Some(Hold::NoFood)
                }
            }
            _ => None,
        };
        Prospects { sites, hold }
    }

    /// More workers than this would find no more food, but for prey.
    pub fn workers_needed(&self, colony: ColonyId) -> u32 {
        sim::workers_needed(&self.consts, &self.state, colony)
    }

    /// The food that a colony's gatherers carry or have been sent for, by the chamber that it will feed.
    pub fn food_on_its_way(&self, colony: ColonyId) -> PerCaste<u32> {
        let mut coming = PerCaste::default();
        for ant in self.ants().iter().filter(|ant| ant.colony == colony) {
            coming[ant.feeds] += match ant.errand {
                Errand::Gather(site) => sim::load(self.rules(), self.map().sites[site.index()].kind),
                Errand::Carry | Errand::Flee => ant.load.into(),
                _ => 0,
            };
        }
        coming
    }

    /// What each caste of a colony will be worth once its eggs have hatched and the food on its way has come home.
    pub fn committed_food(&self, colony: ColonyId) -> PerCaste<u32> {
        let coming = self.food_on_its_way(colony);
        PerCaste::from_fn(|caste| {
            let chamber = &self.colony(colony).chambers[caste];
            (chamber.ants() + chamber.egg_count()) * self.rules().castes[caste].food + chamber.food + coming[caste]
        })
    }
}
