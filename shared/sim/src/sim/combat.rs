//! Wounds and deaths. All of a tick's bites land, even those of ants that die of the others.

use super::deed::DeedKind;
use super::{Constants, Event, Tick, creatures};
use crate::rng::Luck;
use crate::traits::Breed;
use crate::{Ant, AntState, ColonyId, Errand, Raider, Sighting};

/// One bite, and all that makes it harder or softer.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub by: Breed,
    pub is_rested: bool,
    pub fury: u8,
    pub on: Hide,
}

/// All that protects whoever is bitten, or lays it open.
#[derive(Clone, Copy, Default)]
pub(super) struct Hide {
    pub armour: u32,
    pub acid_shield_percent: u32,
    pub is_scalded: bool,
    pub is_at_home: bool,
    pub is_in_wave: bool,
}

impl Hide {
    pub fn of(consts: &Constants, breed: Breed) -> Self {
        Self { armour: consts.body(breed).row.armour, ..Self::default() }
    }
}

impl Blow {
    pub fn by(biter: &Ant, on: Hide) -> Self {
        Self { by: biter.breed(), is_rested: biter.rested, fury: biter.fury, on }
    }

    pub fn damage(self, consts: &Constants, luck: Luck) -> u16 {
        let (rules, body, on) = (consts.rules(), consts.body(self.by), self.on);
        let (armour, scald) = match body.sprays {
            true => (0, 0),
            false => (on.armour.saturating_sub(body.gift.pierce), rules.swarm.scald_percent * u32::from(on.is_scalded)),
        };
        let force = u64::from(force_percent(consts, self.by, self.is_rested)) * u64::from(100 + scald) / 100;
        let shield = |applies: bool, percent: u32| u64::from(100 - percent * u32::from(applies));
        let millionths = force.saturating_sub(100 * u64::from(armour))
            * shield(on.is_at_home, rules.colony.home_shield_percent)
            * shield(on.is_in_wave, rules.colony.wave_shield_percent)
            * shield(body.sprays, on.acid_shield_percent)
            * (10 + u64::from(self.fury))
            / 1000;
        // A fraction of a point is rounded by chance, so that small bonuses count for what they say.
        ((millionths + u64::from(luck.below(1_000_000))) / 1_000_000).clamp(1, u16::MAX.into()) as u16
    }
}

/// A bite's damage before armour and shields, times 100.
pub(super) fn force_percent(consts: &Constants, breed: Breed, is_rested: bool) -> u32 {
    let body = consts.body(breed);
    let rest = 100 + consts.rules().colony.rest_bonus_percent * u32::from(is_rested);
    body.row.damage * rest * (100 + body.gift.damage) / 100
}

pub(super) fn land_bites(tick: &mut Tick) {
    for index in 0..tick.scratch.deeds.len() {
        let deed = tick.scratch.deeds[index];
        let doer = tick.state.ants[deed.slot as usize];
        match deed.kind {
            DeedKind::Bite { victim } => land(tick, &doer, victim as usize, deed.luck.with(0)),
            DeedKind::Maul { site } => creatures::suffer_bite(tick, site, &doer, deed.luck.with(0)),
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
    let (is_scalded, is_in_wave) = (victim.scald_ticks > 0, victim.in_wave);
    let blow = Blow::by(biter, Hide { is_scalded, is_at_home, is_in_wave, ..Hide::of(consts, victim.breed()) });
    victim.health = victim.health.saturating_sub(blow.damage(consts, luck));
    if victim.health == 0 {
        return kill(tick, slot, Some(biter.colony));
    }
    if consts.body(biter.breed()).sprays {
        victim.scald_ticks = consts.rules().swarm.scald_ticks as u8;
    }
    // Acid comes from beyond its sight, and tells it where to go.
    if victim.state < AntState::Chase && victim.sighting.tick < tick.state.tick {
        victim.sighting = Sighting { at: biter.at, tick: tick.state.tick, enemies: victim.sighting.enemies.max(1) };
    }
    take_fright(consts, victim);
}

/// A gatherer that has been bitten runs for home.
pub(super) fn take_fright(consts: &Constants, victim: &mut Ant) {
    match victim.errand {
        Errand::Gather(_) => victim.head_for(Errand::Flee, consts.nest(victim.colony)),
        Errand::Carry => victim.errand = Errand::Flee,
        _ => {}
    }
}

pub(super) fn kill(tick: &mut Tick, slot: usize, killer: Option<ColonyId>) {
    let ant = tick.remove(slot);
    let Ant { at, facing, caste, colony, in_wave, .. } = ant;
    tick.events.push(Event::Death { at, facing, caste, colony, in_wave });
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
    let mut tunnel = std::mem::take(&mut tick.colony(id).tunnel);
    for raider in tunnel.extract_if(.., |raider| is_dead(raider)) {
        tick.state.food.lost += u64::from(raider.load);
        tick.colony(raider.colony).end_trip(raider.caste, false);
        count_death(tick, raider.colony, killer);
        let Raider { caste, colony, in_wave, .. } = raider;
        tick.events.push(Event::DeathBelow { nest: id, caste, colony, in_wave });
    }
    tick.colony(id).tunnel = tunnel;
}

pub(super) fn count_death(tick: &mut Tick, colony: ColonyId, killer: Option<ColonyId>) {
    tick.state.colonies[colony.index()].lost += 1;
    if let Some(killer) = killer {
        tick.state.colonies[killer.index()].kills += 1;
    }
}
