//! Wounds and deaths. All of a tick's bites land, even those of ants that die of the others.

use super::deed::DeedKind;
use super::{Constants, Event, Tick};
use crate::rng::Luck;
use crate::{Ant, AntState, Caste, ColonyId, Errand, Raider, Sighting};

/// One bite, and all that makes it harder or softer.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub by: Caste,
    pub is_rested: bool,
    pub fury: u8,
    pub on: Caste,
    pub is_scalded: bool,
    pub is_at_home: bool,
    pub is_in_wave: bool,
}

impl Blow {
    pub fn damage(self, consts: &Constants, luck: Luck) -> u16 {
        let rules = consts.rules();
        let (armour, scald) = match consts.bodies[self.by].sprays {
            true => (0, 0),
            false => (rules.castes[self.on].armour, rules.swarm.scald_percent * u32::from(self.is_scalded)),
        };
        let force = force_percent(consts, self.by, self.is_rested) * (100 + scald) / 100;
        let shield = |applies: bool, percent: u32| u64::from(100 - percent * u32::from(applies));
        let millionths = u64::from(force.saturating_sub(100 * armour))
            * shield(self.is_at_home, rules.colony.home_shield_percent)
            * shield(self.is_in_wave, rules.colony.wave_shield_percent)
            * (10 + u64::from(self.fury))
            / 10;
        // A fraction of a point is rounded by chance, so that small bonuses count for what they say.
        ((millionths + u64::from(luck.below(1_000_000))) / 1_000_000).clamp(1, u16::MAX.into()) as u16
    }
}

/// A bite's damage before armour and shields, times 100.
pub(super) fn force_percent(consts: &Constants, caste: Caste, is_rested: bool) -> u32 {
    let rules = consts.rules();
    rules.castes[caste].damage * (100 + rules.colony.rest_bonus_percent * u32::from(is_rested))
}

pub(super) fn land_bites(tick: &mut Tick) {
    for index in 0..tick.scratch.deeds.len() {
        let deed = tick.scratch.deeds[index];
        let doer = tick.state.ants[deed.slot as usize];
        match deed.kind {
            DeedKind::Bite { victim } => land(tick, &doer, victim as usize, deed.luck.with(0)),
            DeedKind::Leap => tick.events.push(Event::Leap { at: doer.was_at(), colony: doer.colony }),
            DeedKind::Arrive => {}
        }
    }
}

fn land(tick: &mut Tick, biter: &Ant, slot: usize, luck: Luck) {
    let (consts, victim) = (tick.consts, &mut tick.state.ants[slot]);
    // Where the biter found it: it may have leapt since.
    let at = biter.at + tick.scratch.grid.neighbour(biter.at, slot).offset;
    tick.events.push(Event::Bite { from: biter.at, at, caste: biter.caste, colony: biter.colony });
    if victim.health == 0 {
        return;
    }
    let home = consts.setup.map.nests.get(victim.colony.index()).copied();
    let is_at_home = home.is_some_and(|nest| victim.at.is_within(consts.rules().colony.home_radius.bits(), nest));
    let blow = Blow {
        by: biter.caste,
        is_rested: biter.rested,
        fury: biter.fury,
        on: victim.caste,
        is_scalded: victim.scald_ticks > 0,
        is_at_home,
        is_in_wave: victim.in_wave,
    };
    victim.health = victim.health.saturating_sub(blow.damage(consts, luck));
    if victim.health == 0 {
        return kill(tick, slot, Some(biter.colony));
    }
    if consts.bodies[biter.caste].sprays {
        victim.scald_ticks = consts.rules().swarm.scald_ticks as u8;
    }
    // Acid comes from beyond its sight, and tells it where to go.
    if victim.state < AntState::Chase && victim.sighting.tick < tick.state.tick {
        victim.sighting = Sighting { at: biter.at, tick: tick.state.tick, enemies: victim.sighting.enemies.max(1) };
    }
    match (victim.errand, home) {
        (Errand::Gather(_), Some(nest)) => victim.head_for(Errand::Flee, nest),
        (Errand::Carry, _) => victim.errand = Errand::Flee,
        _ => {}
    }
}

pub(super) fn kill(tick: &mut Tick, slot: usize, killer: Option<ColonyId>) {
    let ant = tick.remove(slot);
    tick.events.push(Event::Death { at: ant.at, facing: ant.facing, caste: ant.caste, colony: ant.colony });
    match &mut tick.state.battle {
        Some(battle) => battle.armies[ant.colony.index()].alive -= 1,
        None => {
            tick.state.food.lost += u64::from(ant.load);
            tick.state.colonies[ant.colony.index()].end_trip(ant.caste, ant.on_seeds);
            count_death(tick, ant.colony, killer);
        }
    }
}

/// Takes the dead out of the tunnel of the nest `id`.
pub(super) fn bury_raiders(tick: &mut Tick, id: ColonyId, killer: Option<ColonyId>, is_dead: impl Fn(&Raider) -> bool) {
    while let Some(index) = tick.colony(id).tunnel.iter().position(&is_dead) {
        let raider = tick.colony(id).tunnel.remove(index);
        tick.state.food.lost += u64::from(raider.load);
        tick.colony(raider.colony).end_trip(raider.caste, false);
        count_death(tick, raider.colony, killer);
    }
}

pub(super) fn count_death(tick: &mut Tick, colony: ColonyId, killer: Option<ColonyId>) {
    tick.state.colonies[colony.index()].lost += 1;
    if let Some(killer) = killer {
        tick.state.colonies[killer.index()].kills += 1;
    }
}
