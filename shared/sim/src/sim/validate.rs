//! Checks a state that came from outside, so that stepping it can neither panic nor run away.

use std::collections::BTreeMap;

use super::Constants;
use super::colony::forage::expected_creatures;
use super::colony::nest::CRUMBS_PER_FOOD;
use super::colony::tunnel::most_raiders;
use crate::math::U;
use crate::rules::MAX_TICKS;
use crate::state::State;
use crate::{Ant, Caste, Colony, ColonyId, Countdown, Creature, Errand, Order, Setup};

/// Far more than any match reaches, and far from overflow.
const MAX_TALLY: u32 = 1 << 30;
const MAX_FIGHTS: usize = 1 << 16;
/// In one scenario's army.
const MAX_ANTS: u32 = 1 << 20;

/// A tick's work grows with the pairs of ants that share a square of 2 u. Ants on their way home climb over their
/// friends, so they can really heap up. This has room for eight of the largest colonies, each all in one square.
const MAX_PAIRS: u64 = 1 << 30;
/// Other ants keep apart, about five to a square. This is for each of them.
const MAX_SOLID_PAIRS: u64 = 256;

type Check = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Check {
    if holds { Ok(()) } else { Err(fault) }
}

pub(crate) fn validate(consts: &Constants, state: &State) -> Check {
    state.validate_parts(&consts.setup)?;
    validate_work(&state.ants)
}

fn validate_work(ants: &[Ant]) -> Check {
    let solid = ants.iter().filter(|ant| !ant.errand.is_homeward());
    let is_bounded = pairs(ants.iter()) <= MAX_PAIRS && pairs(solid) <= MAX_SOLID_PAIRS * ants.len() as u64;
    require(is_bounded, "its ants are packed so tightly that a tick would take too long")
}

fn pairs<'a>(ants: impl Iterator<Item = &'a Ant>) -> u64 {
    let square = |ant: &Ant| [ant.at.x, ant.at.y].map(|part| part.to_bits().div_euclid(2 * U));
    let mut squares: Vec<[i32; 2]> = ants.map(square).collect();
    squares.sort_unstable();
    squares.chunk_by(PartialEq::eq).map(|heap| (heap.len() as u64).pow(2)).sum()
}

impl State {
    fn validate_parts(&self, setup: &Setup) -> Check {
        let map = &setup.map;
        require(self.tick <= MAX_TICKS, "its tick is past any time limit")?;
        require(self.colonies.len() == map.nests.len(), "its colonies do not match the map's nests")?;
        require(self.sites.len() == map.sites.len(), "its food sites do not match the map's")?;
        require(self.sites.iter().all(|site| site.food < MAX_TALLY), "a site holds too much food")?;
        require(self.fights.len() <= MAX_FIGHTS, "it lists too many fights")?;
        require(self.fights.iter().all(|fight| map.contains(fight.at)), "a fight lies outside the field")?;
        let ledger = [self.food.made, self.food.upkeep, self.food.eggs, self.food.lost];
        require(ledger.iter().all(|&total| total < 1 << 60), "its food totals are too large")?;
        require(self.battle.is_none() == setup.has_nests(), "it is neither a match nor a scenario")?;
        let has_team = |countdown: Countdown| setup.has_nests() && setup.teams.contains(&countdown.team);
        require(self.countdown.is_none_or(has_team), "its countdown is for no team")?;
        let mut holders = self.sites.iter().filter_map(|site| site.holder);
        require(holders.all(|holder| holder.index() < self.colonies.len()), "a herd is held by no colony")?;
        self.validate_creatures(setup)?;
        self.ants.iter().try_for_each(|ant| self.validate_ant(ant, setup))?;
        for (colony, &team) in self.colonies.iter().zip(&setup.teams) {
            require(colony.team == team, "a colony is on the wrong team")?;
            self.validate_colony(colony, setup)?;
        }
        self.validate_counts(setup)
    }

    fn validate_creatures(&self, setup: &Setup) -> Check {
        let homes = |all: &[Creature]| Vec::from_iter(all.iter().map(|it| (it.site, it.kind)));
        let expected = if setup.has_nests() { expected_creatures(setup) } else { Vec::new() };
        require(homes(&self.creatures) == homes(&expected), "its creatures do not match the map's")?;
        let is_sound = |it: &Creature| {
            let is_inside = setup.map.contains(it.at) && setup.map.contains(it.was_at);
            is_inside && it.health <= setup.rules.of_creature(it.kind).health && it.arrives_at < MAX_TALLY
        };
        require(self.creatures.iter().all(is_sound), "a creature's figures are impossible")
    }

    fn validate_ant(&self, ant: &Ant, setup: &Setup) -> Check {
        let has_errand = match ant.errand {
            Errand::Stand | Errand::Rally => !setup.has_nests(),
            Errand::Raid(nest) | Errand::GuardNest(nest) => nest.index() < self.colonies.len(),
            Errand::GuardSite(site) | Errand::Gather(site) => setup.has_nests() && site.index() < self.sites.len(),
            Errand::Return | Errand::Carry | Errand::Flee => setup.has_nests(),
        };
        require(has_errand && ant.colony.index() < setup.teams.len(), "an ant has no colony, or no errand")?;
        let places = [ant.at, ant.goal, ant.sighting.at];
        require(places.iter().all(|&place| setup.map.contains(place)), "an ant is outside the field")?;
        let is_sound = ant.health > 0 && i32::from(ant.speed) < U && (-1..=1).contains(&ant.side);
        require(is_sound && ant.sighting.tick <= self.tick, "an ant's figures are impossible")
    }

    fn validate_colony(&self, colony: &Colony, setup: &Setup) -> Check {
        let tallies = [colony.hatched, colony.lost, colony.kills, colony.food_this_second, colony.seed_gatherers];
        let mut tallies = tallies.into_iter().chain(colony.dug.0).chain([colony.creatures_killed]);
        require(tallies.all(|tally| tally < MAX_TALLY), "a colony's totals are too large")?;
        require(u64::from(colony.crumbs) < CRUMBS_PER_FOOD, "a colony has too many crumbs")?;
        let finished = colony.ranks.iter().filter(|(_, rank)| **rank > 0).count();
        let is_in_order = colony.enlarged().count() == finished && finished <= setup.rules.digging.chambers as usize;
        require(is_in_order, "a colony has enlarged chambers that it cannot have")?;
        require(colony.queen_health <= setup.rules.raid.queen_health, "a queen has too much health")?;
        require(colony.reserve <= setup.rules.reserve.food, "a queen has too large a reserve")?;
        let (limits, free) = (&setup.rules.colony, 2 * setup.rules.raid.emergency_soldiers);
        let held =
            colony.chambers.iter().map(|(_, room)| (room.inside.len() + room.eggs.len()) as u64 + u64::from(room.out));
        let most = limits.max_ants.max(limits.workers + limits.soldiers) + free;
        require(held.sum::<u64>() <= u64::from(most), "a colony is overfull")?;
        require(colony.tunnel.len() <= most_raiders(setup), "a tunnel is overfull")?;
        let are_real =
            colony.tunnel.iter().all(|raider| raider.colony.index() < self.colonies.len() && raider.health > 0);
        require(are_real, "a raider has no colony, or no health")?;
        colony.chambers.iter().try_for_each(|(caste, chamber)| {
            let has_target = |order: Order| match order {
                Order::Shut => true,
                Order::Fight { toward } => toward.index() < self.colonies.len(),
                Order::Gather { site, .. } => site.index() < self.sites.len(),
            };
            require(has_target(chamber.order) && has_target(chamber.wave_order), "an order leads nowhere")?;
            require(chamber.food < setup.rules.castes[caste].food, "a chamber holds too much food")?;
            let are_sound = chamber.inside.iter().all(|ant| ant.health > 0 && ant.since_tick <= self.tick);
            require(are_sound, "a resting ant's figures are impossible")
        })
    }

    /// The counts that the rules keep must agree with the ants themselves.
    fn validate_counts(&self, setup: &Setup) -> Check {
        const FAULT: &str = "its counts do not match its ants";
        let mut out: BTreeMap<(ColonyId, Caste), u32> = BTreeMap::new();
        let raiders =
            self.colonies.iter().flat_map(|colony| &colony.tunnel).map(|raider| (raider.colony, raider.caste));
        for kind in self.ants.iter().map(|ant| (ant.colony, ant.caste)).chain(raiders) {
            *out.entry(kind).or_default() += 1;
        }
        let mut take = |colony: u8, caste: Caste| out.remove(&(ColonyId(colony), caste)).unwrap_or(0);
        for (id, colony) in (0..).zip(&self.colonies) {
            require(colony.chambers.iter().all(|(caste, chamber)| chamber.out == take(id, caste)), FAULT)?;
        }
        if let Some(battle) = &self.battle {
            require(battle.armies.len() == setup.teams.len(), FAULT)?;
            require(battle.last_tick <= MAX_TICKS, "it lasts too long")?;
            for (id, army) in (0..).zip(&battle.armies) {
                require(army.waiting <= MAX_ANTS && army.alive == army.waiting + take(id, army.caste), FAULT)?;
                let is_inside = army.goal.into_iter().chain([army.hole]).all(|place| setup.map.contains(place));
                require(is_inside && army.health > 0, "an army's figures are impossible")?;
            }
        }
        require(out.is_empty(), FAULT)
    }
}
