//! What a bot reads from the world. All of it is on a player's screen too.

use std::cmp::Reverse;

use crate::math::U;
use crate::{Caste, Colony, ColonyId, Errand, Order, Point, SiteId, TICKS_PER_SECOND, World};

/// Raiders this near are at the door by the time that a sally has left it.
const NEAR_DOOR: i32 = 50 * U;
/// Ants this near to their nest can defend it against a raid that sets out now.
const NEAR_HOME: i32 = 150 * U;
/// Prey and herds any farther than this are not worth the walk.
const FARTHEST_SITE: i32 = 160 * U;

/// Ants outside are counted by their strength: what they cost to hatch, times how hard their wave makes them bite.
pub(super) struct Sense<'a> {
    pub world: &'a World,
    pub id: ColonyId,
    pub us: &'a Colony,
    /// The enemy that it has to reckon with first.
    pub rival: ColonyId,
    /// In the order of the map's sites.
    pub sites: Vec<AtSite>,
    /// All the raiders that are bound for this nest.
    pub raiders_coming: u32,
    /// Those of them that are near it, or down its tunnel.
    pub raiders_near: u32,
    /// Its own raiders that are bound for the rival.
    pub raiders_sent: u32,
    /// Enemy raiders that are bound for each other nest.
    pub raiders_at: [u32; crate::MAX_COLONIES],
    /// Its own guards round its nest.
    pub home_guards: u32,
    /// Its own fighters that will be home before a raid that sets out now.
    pub returning: u32,
    /// The rival's fighters outside that a raid would still have to beat.
    pub rivals_in_the_way: u32,
}

/// Who is at a site, or on their way there.
#[derive(Clone, Copy, Default)]
pub(super) struct AtSite {
    pub enemy_gatherers: u32,
    pub enemy_guards: u32,
    /// Those that will still be there when a wave that leaves now arrives.
    pub friendly_guards: u32,
}

impl<'a> Sense<'a> {
    /// None if there is nothing to command, or nobody to fight.
    pub fn new(world: &'a World, id: ColonyId) -> Option<Self> {
        let is_scripted = world.setup().scripted_rival() == Some(id);
        let us = world.colonies().get(id.index()).filter(|colony| colony.is_alive() && !is_scripted)?;
        let in_tunnel =
            us.tunnel.iter().map(|raider| furious(world.rules().castes[raider.caste].food, raider.fury)).sum();
        let mut sense = Self {
            world,
            id,
            us,
            rival: choose_rival(world, id)?,
            sites: vec![AtSite::default(); world.sites().len()],
            raiders_coming: in_tunnel,
            raiders_near: in_tunnel,
            raiders_sent: 0,
            raiders_at: Default::default(),
            home_guards: 0,
            returning: 0,
            rivals_in_the_way: 0,
        };
        sense.count_ants();
        Some(sense)
    }

    fn count_ants(&mut self) {
        let (world, nest) = (self.world, self.nest());
        let stays_until = world.rules().colony.guard_seconds * TICKS_PER_SECOND / 2;
        for ant in world.ants() {
            let (cost, is_enemy) = (self.cost(ant.caste), world.colony(ant.colony).team != self.us.team);
            let strength = furious(cost, ant.fury);
            match ant.errand {
                Errand::Gather(site) if is_enemy => self.sites[site.index()].enemy_gatherers += 1,
                Errand::GuardSite(site) if is_enemy => self.sites[site.index()].enemy_guards += strength,
                Errand::GuardSite(site) if u32::from(ant.errand_ticks) < stays_until => {
                    self.sites[site.index()].friendly_guards += strength;
                }
                Errand::Raid(target) if target == self.id => {
                    self.raiders_coming += strength;
                    self.raiders_near += strength * u32::from(ant.at.is_within(world.size().distance(NEAR_DOOR), nest));
                }
                Errand::Raid(target) if ant.colony == self.id && target == self.rival => self.raiders_sent += strength,
                Errand::Raid(target) if is_enemy => self.raiders_at[target.index()] += strength,
                Errand::GuardNest(target) if target == self.id => self.home_guards += strength,
                _ => {}
            }
            let is_in_the_way = match ant.errand {
                Errand::Raid(target) => target == self.id,
                Errand::GuardNest(target) => target == self.rival,
                Errand::GuardSite(_) => u32::from(ant.errand_ticks) >= stays_until,
                Errand::Return => ant.at.is_within(world.size().distance(NEAR_HOME), ant.goal),
                _ => false,
            };
            self.returning += strength * u32::from(ant.colony == self.id && is_in_the_way);
            self.rivals_in_the_way += strength * u32::from(ant.colony == self.rival && is_in_the_way);
        }
    }

    pub fn seconds(&self) -> u32 {
        self.world.tick() / TICKS_PER_SECOND
    }

    pub fn nest(&self) -> Point {
        self.world.map().nests[self.id.index()]
    }

    pub fn cost(&self, caste: Caste) -> u32 {
        self.world.rules().castes[caste].food
    }

    /// The fighters that wait in a nest, without a wave that is already leaving it.
    pub fn inside(&self, colony: ColonyId) -> u32 {
        Caste::FIGHTERS.into_iter().map(|caste| self.waiting(colony, caste)).sum()
    }

    /// The strength of ants that are worth this much, if they fight as one wave.
    pub fn as_wave(&self, worth: u32) -> u32 {
        furious(worth, self.world.rules().wave_fury(worth))
    }

    pub fn army(&self, colony: ColonyId) -> u32 {
        Caste::FIGHTERS
            .into_iter()
            .map(|caste| self.world.colony(colony).chambers[caste].ants() * self.cost(caste))
            .sum()
    }

    /// With its eggs and the food on its way.
    pub fn committed_army(&self, colony: ColonyId) -> u32 {
        let worth = self.world.committed_food(colony);
        Caste::FIGHTERS.into_iter().map(|caste| worth[caste]).sum()
    }

    pub fn waiting(&self, colony: ColonyId, caste: Caste) -> u32 {
        let chamber = &self.world.colony(colony).chambers[caste];
        (chamber.inside.len() as u32).saturating_sub(chamber.wave_left) * self.cost(caste)
    }

    /// The sites of which `is_wanted` holds and that are about as near as the nearest of them. Those on its left come
    /// first, so that every seat chooses alike.
    pub fn nearby(&self, is_wanted: impl Fn(SiteId) -> bool) -> Vec<SiteId> {
        let at = |site: SiteId| self.world.map().sites[site.index()].at;
        let mut sites: Vec<SiteId> = (0..self.sites.len() as u8).map(SiteId).filter(|&site| is_wanted(site)).collect();
        let distance = |site: SiteId| self.nest().to(at(site)).length();
        let nearest = sites.iter().map(|&site| distance(site)).min().unwrap_or(0);
        sites.retain(|&site| distance(site) <= nearest + 4 * U);
        self.left_first(sites)
    }

    pub fn is_in_range(&self, site: SiteId) -> bool {
        self.nest().is_within(self.world.size().distance(FARTHEST_SITE), self.world.map().sites[site.index()].at)
    }

    pub fn left_first(&self, mut sites: Vec<SiteId>) -> Vec<SiteId> {
        sites.sort_by_key(|&site| self.nest().offset().cross(self.world.map().sites[site.index()].at.offset()));
        sites
    }

    /// Whether its lead has started a countdown, or will have brought out the rival's last brood before guards who
    /// leave now are back.
    pub fn awaits_last_raid(&self) -> bool {
        let (world, team) = (self.world, self.us.team);
        let gain = i64::from(world.figures(self.id).income) - i64::from(world.figures(self.rival).income);
        let lead_soon = world.lead(team).map(|lead| lead + gain / 2);
        let is_near =
            lead_soon.zip(world.lead_to_start(team)).is_some_and(|(lead, needed)| 10 * lead >= 9 * i64::from(needed));
        world.countdown().is_some_and(|countdown| countdown.team == team)
            || (is_near && !world.colony(self.rival).had_last_brood)
    }

    pub fn attack(&self) -> Order {
        Order::Fight { toward: self.rival }
    }

    pub fn defend(&self) -> Order {
        Order::Fight { toward: self.id }
    }
}

fn furious(worth: u32, fury: u8) -> u32 {
    worth * (10 + u32::from(fury)) / 10
}

/// The nearest enemy with a queen, and of two neighbours the richer. While an enemy's countdown runs, the nearest of
/// that team.
fn choose_rival(world: &World, id: ColonyId) -> Option<ColonyId> {
    let (nests, count) = (&world.map().nests, world.colonies().len());
    // Counted on from its own seat, so that every seat breaks a tie alike.
    let others = (1..count).map(|step| ColonyId(((id.index() + step) % count) as u8));
    let is_enemy =
        |&other: &ColonyId| world.colony(other).is_alive() && world.colony(other).team != world.colony(id).team;
    others.filter(is_enemy).min_by_key(|&other| {
        let is_leader = world.countdown().is_some_and(|countdown| countdown.team == world.colony(other).team);
        (!is_leader, nests[id.index()].distance(nests[other.index()]).round(), Reverse(world.colony(other).harvest))
    })
}
