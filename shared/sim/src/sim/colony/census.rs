//! What a gatherer at the door can know of the field: which food its sisters have claimed, and where enemies stand.

use crate::sim::Constants;
use crate::state::State;
use crate::{ColonyId, Errand, SiteId};

/// Counted from the ants when it is first needed in a tick. It is no part of the state.
#[derive(Clone, Default)]
pub(crate) struct Census {
    /// For each colony, a row with each site and then each nest. Empty until it is taken.
    rows: Vec<Presence>,
    sites: usize,
    places: usize,
}

/// One colony's ants at one place.
#[derive(Clone, Copy, Default)]
struct Presence {
    /// Gatherers on their way there.
    bound: u32,
    /// What its guards or raiders there are worth, in food. At its own nest, the fighters inside count too.
    force: u32,
}

impl Census {
    pub(super) fn forget(&mut self) {
        self.rows.clear();
    }

    pub(crate) fn take(&mut self, consts: &Constants, state: &State) {
        if !self.rows.is_empty() {
            return;
        }
        let (rules, map) = (consts.rules(), &consts.setup.map);
        (self.sites, self.places) = (map.sites.len(), map.sites.len() + map.nests.len());
        self.rows.resize(self.places * map.nests.len(), Presence::default());
        for (index, colony) in state.colonies.iter().enumerate() {
            self.rows[index * self.places + self.sites + index].force = colony.garrison(rules);
        }
        for ant in &state.ants {
            let row = &mut self.rows[ant.colony.index() * self.places..];
            let (place, at) = match ant.errand {
                Errand::Gather(site) => {
                    row[site.index()].bound += 1;
                    continue;
                }
                Errand::GuardSite(site) => (site.index(), map.sites[site.index()].at),
                Errand::Raid(nest) | Errand::GuardNest(nest) => (self.sites + nest.index(), consts.nest(nest)),
                _ => continue,
            };
            if ant.at.is_within(rules.shelter.radius.bits(), at) {
                row[place].force += rules.castes[ant.caste].food;
            }
        }
    }

    pub(crate) fn bound_for(&self, colony: ColonyId, site: SiteId) -> u32 {
        self.rows[colony.index() * self.places + site.index()].bound
    }

    pub(crate) fn is_guarded_against(&self, consts: &Constants, colony: ColonyId, site: SiteId) -> bool {
        self.is_overrun(consts, colony, site.index())
    }

    pub(crate) fn is_besieged(&self, consts: &Constants, colony: ColonyId) -> bool {
        self.is_overrun(consts, colony, self.sites + colony.index())
    }

    /// Whether enough enemies are at a place to scare gatherers, and they outweigh the friends there.
    fn is_overrun(&self, consts: &Constants, colony: ColonyId, place: usize) -> bool {
        let (mut friends, mut enemies) = (0, 0);
        for (row, &team) in self.rows.chunks(self.places).zip(&consts.setup.teams) {
            *if team == consts.team(colony) { &mut friends } else { &mut enemies } += row[place].force;
        }
        enemies >= consts.rules().shelter.food && enemies > friends
    }
}
