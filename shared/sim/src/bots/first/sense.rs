//! What a bot reads from the world. All of it is on a player's screen too.

use crate::math::U;
use crate::{Ant, Caste, Colony, ColonyId, Errand, Order, PerCaste, Point, SiteId, TICKS_PER_SECOND, World};

/// Forces are in food: what the ants cost to hatch.
pub(super) struct Sense<'a> {
    pub world: &'a World,
    pub id: ColonyId,
    pub us: &'a Colony,
    /// The nearest enemy with a queen.
    pub rival_id: ColonyId,
    pub rival: &'a Colony,
}

impl<'a> Sense<'a> {
    /// None if there is nothing to command, or nobody to fight.
    pub fn new(world: &'a World, id: ColonyId) -> Option<Self> {
        let us = world.colonies().get(id.index()).filter(|colony| colony.is_alive())?;
        let (nests, count) = (&world.map().nests, world.colonies().len());
        // Counted on from its own seat, so that every seat breaks a tie alike.
        let others = (1..count).map(|step| ColonyId(((id.index() + step) % count) as u8));
        let enemies = others.filter(|&other| world.colony(other).is_alive() && world.colony(other).team != us.team);
        let rival_id = enemies.min_by_key(|other| nests[id.index()].distance(nests[other.index()]).round())?;
        Some(Self { world, id, us, rival_id, rival: world.colony(rival_id) })
    }

    pub fn seconds(&self) -> u32 {
        self.world.tick() / TICKS_PER_SECOND
    }

    pub fn nest(&self) -> Point {
        self.world.map().nests[self.id.index()]
    }

    pub fn site(&self, site: SiteId) -> Point {
        self.world.map().sites[site.index()].at
    }

    pub fn cost(&self, caste: Caste) -> u32 {
        self.world.rules().castes[caste].food
    }

    /// With eggs.
    pub fn brood(&self, colony: &Colony) -> PerCaste<u32> {
        PerCaste::from_fn(|caste| colony.chambers[caste].ants() + colony.chambers[caste].eggs.len() as u32)
    }

    fn force(&self, count: impl Fn(Caste) -> u32) -> u32 {
        Caste::FIGHTERS.into_iter().map(|caste| count(caste) * self.cost(caste)).sum()
    }

    pub fn inside(&self, colony: &Colony) -> u32 {
        self.force(|caste| colony.chambers[caste].inside.len() as u32)
    }

    pub fn out(&self, colony: &Colony) -> u32 {
        self.force(|caste| colony.chambers[caste].out)
    }

    pub fn army(&self, colony: &Colony) -> u32 {
        self.inside(colony) + self.out(colony)
    }

    /// The force of the enemy fighters above ground for which `counts` holds.
    pub fn enemies(&self, counts: impl Fn(&Ant) -> bool) -> u32 {
        let hostile = |ant: &&Ant| !ant.errand.is_peaceful() && self.world.colony(ant.colony).team != self.us.team;
        self.world.ants().iter().filter(hostile).filter(|ant| counts(ant)).map(|ant| self.cost(ant.caste)).sum()
    }

    /// The raiders bound for this nest that are within `distance` u of it, or down its tunnel.
    pub fn raiders_within(&self, distance: i32) -> u32 {
        let below: u32 = self.us.tunnel.iter().map(|raider| self.cost(raider.caste)).sum();
        below + self.enemies(|ant| ant.errand == Errand::Raid(self.id) && ant.at.is_within(distance * U, self.nest()))
    }

    /// Whether the raiders come as a body that will pass, and not as a stream that will never end.
    pub fn is_wave_coming(&self) -> bool {
        self.raiders_within(130) * 5 >= self.raiders_within(4000) * 4
            && self.raiders_within(130) > 2 * self.raiders_within(25)
    }

    /// The enemy fighters at a site, or on their way to guard it.
    pub fn danger_at(&self, site: SiteId) -> u32 {
        self.enemies(|ant| ant.errand == Errand::GuardSite(site) || ant.at.is_within(25 * U, self.site(site)))
    }

    /// Where a colony's workers are sent.
    pub fn gathering_site(colony: &Colony) -> Option<SiteId> {
        match colony.chambers[Caste::Worker].order {
            Order::Gather { site, .. } => Some(site),
            _ => None,
        }
    }

    /// The order of a wave that is still filing out of its doors.
    pub fn leaving(&self) -> Option<Order> {
        let mut chambers = Caste::FIGHTERS.into_iter().map(|caste| &self.us.chambers[caste]);
        chambers.find(|chamber| chamber.order != Order::Shut && chamber.inside.len() > 3).map(|chamber| chamber.order)
    }

    pub fn attack(&self) -> Order {
        Order::Fight { toward: self.rival_id }
    }

    pub fn defend(&self) -> Order {
        Order::Fight { toward: self.id }
    }
}
