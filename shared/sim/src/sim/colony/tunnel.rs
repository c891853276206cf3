//! A raid below ground. The tunnel is a row of places: each defender inside blocks one, and a raider in a place that
//! nobody blocks gets through to the queen.

use super::{digging, doors, queen};
use crate::sim::combat::{self, Blow, Hide};
use crate::sim::spawn::{self, Newcomer};
use crate::sim::{Constants, Event, Tick};
use crate::traits::Breed;
use crate::{Ant, Caste, Colony, ColonyId, Errand, Raider, RaiderPlace, Setup, TICKS_PER_SECOND};

const MAX_WIDTH: u32 = 200;
const DEFENCE_ORDER: [Caste; 5] = [Caste::Major, Caste::Soldier, Caste::TrapJaw, Caste::Spitter, Caste::Worker];

/// An ant of a chamber, by its place in the queue there.
pub(in crate::sim) type Defender = (Caste, usize);

pub(crate) fn tunnel_width(setup: &Setup, now: u32) -> u32 {
    let raid = &setup.rules.raid;
    (raid.tunnel_width + raid.tunnel_growth * now / (60 * TICKS_PER_SECOND)).min(MAX_WIDTH * setup.size.ants())
}

/// A row in the places, and a row waiting or leaving. The rest press round the entrance.
pub(in crate::sim) fn most_raiders(setup: &Setup) -> usize {
    2 * (MAX_WIDTH * setup.size.ants()) as usize
}

fn places(caste: Caste) -> u32 {
    if caste == Caste::Major { 2 } else { 1 }
}

/// In the order in which they take their places.
fn defending_castes(consts: &Constants) -> impl Iterator<Item = Caste> + use<> {
    let workers_hide = consts.revision.raids_wear_down;
    DEFENCE_ORDER.into_iter().filter(move |&caste| caste != Caste::Worker || !workers_hide)
}

/// The places that the ants inside would block in a tunnel of any width.
pub(crate) fn tunnel_blocked(consts: &Constants, colony: &Colony) -> u32 {
    defending_castes(consts).map(|caste| colony.chambers[caste].inside.len() as u32 * places(caste)).sum()
}

pub(super) fn try_enter(tick: &mut Tick, slot: usize, nest: ColonyId, patience_ticks: u32) {
    if tick.colony(nest).tunnel.len() < 2 * tunnel_width(&tick.consts.setup, tick.state.tick) as usize {
        let Ant { id, colony, caste, health, rested, in_wave, fury, has_trait, load, .. } = tick.remove(slot);
        let (place, ticks_left) = (RaiderPlace::Waiting, patience_ticks as u16);
        tick.colony(nest).tunnel.push(Raider {
            id,
            colony,
            caste,
            health,
            place,
            rested,
            in_wave,
            fury,
            has_trait,
            load,
            ticks_left,
        });
        if in_wave {
            digging::cave_in(tick, nest);
        }
    }
}

pub(in crate::sim) fn fight(tick: &mut Tick) {
    let mut fallen: u8 = 0;
    for id in tick.colonies_in_turn() {
        if !tick.colony(id).tunnel.is_empty() {
            let was_alive = tick.colony(id).is_alive();
            man_the_places(tick, id);
            trade_bites(tick, id);
            advance(tick, id);
            climb_out(tick, id);
            fallen |= u8::from(was_alive && !tick.colony(id).is_alive()) << id.0;
        }
    }
    // Only now, so that two queens can die on one tick.
    tick.colonies_in_turn().filter(|id| fallen >> id.0 & 1 == 1).for_each(|id| queen::perish(tick, id));
}

fn man_the_places(tick: &mut Tick, id: ColonyId) {
    let rules = tick.consts.rules();
    let width = tunnel_width(&tick.consts.setup, tick.state.tick);
    let (colony, defenders) = (&mut tick.state.colonies[id.index()], &mut tick.scratch.defenders);
    defenders.clear();
    let mut blocked = 0;
    for caste in defending_castes(tick.consts) {
        // The front of the queue, which stays the same while others hatch.
        let count = colony.chambers[caste].inside.len().min(((width - blocked) / places(caste)) as usize);
        defenders.extend((0..count).map(|place| (caste, place)));
        blocked += count as u32 * places(caste);
    }
    // A last place that is too narrow for a major is still blocked by one.
    if colony.chambers[Caste::Major].inside.len() as u32 * places(Caste::Major) >= width {
        blocked = width;
    }
    let passing = colony.tunnel.iter().filter(|raider| raider.place == RaiderPlace::Passing);
    let mut open = (width - blocked).saturating_sub(passing.map(|raider| places(raider.caste)).sum());
    for raider in colony.tunnel.iter_mut().filter(|raider| is_held(raider)) {
        let needs = places(raider.caste);
        if open >= needs {
            open -= needs;
            (raider.place, raider.ticks_left) = (RaiderPlace::Passing, rules.raid.pass_ticks as u16);
        } else {
            raider.place = if blocked > 0 { RaiderPlace::Fighting } else { RaiderPlace::Waiting };
            blocked = blocked.saturating_sub(needs);
        }
    }
    if tick.consts.revision.raids_wear_down {
        // Only those who face a raider fight. Otherwise the whole row would kill each raider as it came in.
        let fighting = colony.tunnel.iter().filter(|raider| raider.place == RaiderPlace::Fighting);
        let mut faced: u32 = fighting.map(|raider| places(raider.caste)).sum();
        defenders.retain(|&(caste, _)| {
            let is_faced = faced > 0;
            faced = faced.saturating_sub(places(caste));
            is_faced
        });
    }
}

fn is_held(raider: &Raider) -> bool {
    matches!(raider.place, RaiderPlace::Waiting | RaiderPlace::Fighting)
}

/// Each side's ants pair off in order, and the longer row doubles up on the shorter.
fn trade_bites(tick: &mut Tick, id: ColonyId) {
    let (consts, now, luck) = (tick.consts, tick.state.tick, tick.luck.with(id.0.into()));
    // Those inside fight as one wave.
    let fury = consts.rules().wave_fury(tick.state.colonies[id.index()].garrison(consts.rules()));
    let breeds = crate::PerCaste::from_fn(|caste| tick.state.colonies[id.index()].breed(caste));
    let (Colony { chambers, tunnel, .. }, defenders) = (&mut tick.state.colonies[id.index()], &tick.scratch.defenders);
    let fighting = &mut tick.scratch.raiders;
    fighting.clear();
    fighting.extend((0..tunnel.len()).filter(|&index| tunnel[index].place == RaiderPlace::Fighting));
    if fighting.is_empty() || defenders.is_empty() {
        return;
    }
    let victims = |breed: Breed, beat: u32| {
        let rules = &consts.body(breed).row;
        if now.wrapping_add(beat) % rules.bite_ticks == 0 { rules.victims as usize } else { 0 }
    };
    for (row, raider) in fighting.iter().map(|&index| &tunnel[index]).enumerate() {
        for aside in 0..victims(raider.breed(), raider.id).min(defenders.len()) {
            let (on, place) = defenders[(row + aside) % defenders.len()];
            let hide = Hide { is_at_home: true, ..Hide::of(consts, breeds[on]) };
            let blow = Blow { by: raider.breed(), is_rested: raider.rested, fury: raider.fury, on: hide };
            let health = &mut chambers[on].inside[place].health;
            *health = health.saturating_sub(blow.damage(consts, luck.with(raider.id).with(aside as u32)));
        }
    }
    for (row, &(by, place)) in defenders.iter().enumerate() {
        let is_rested = doors::is_rested(consts.rules(), &chambers[by].inside[place], now);
        for aside in 0..victims(breeds[by], 7 * row as u32).min(fighting.len()) {
            let raider = &mut tunnel[fighting[(row + aside) % fighting.len()]];
            let hide = Hide { is_in_wave: raider.in_wave, ..Hide::of(consts, raider.breed()) };
            let blow = Blow { by: breeds[by], is_rested, fury, on: hide };
            raider.health = raider.health.saturating_sub(blow.damage(consts, luck.with(row as u32).with(raider.id)));
        }
    }
    let killer = Some(tunnel[fighting[0]].colony);
    for index in (0..tick.scratch.defenders.len()).rev() {
        let (caste, place) = tick.scratch.defenders[index];
        let chamber = &mut tick.state.colonies[id.index()].chambers[caste];
        if chamber.inside[place].health == 0 {
            chamber.inside.remove(place);
            // Its place in the wave does not pass to an ant that hatches later.
            chamber.wave_left -= u32::from(consts.revision.doors_share_a_wave && place < chamber.wave_left as usize);
            combat::count_death(tick, id, killer);
            tick.events.push(Event::DeathBelow { nest: id, caste, colony: id, in_wave: true });
        }
    }
    combat::bury_raiders(tick, id, Some(id), |raider| raider.health == 0);
}

fn advance(tick: &mut Tick, id: ColonyId) {
    for index in 0..tick.colony(id).tunnel.len() {
        let is_worth_raiding = tick.colony(id).is_alive();
        let raider = &mut tick.colony(id).tunnel[index];
        raider.ticks_left = raider.ticks_left.saturating_sub(1);
        if raider.ticks_left == 0 || !is_worth_raiding {
            let is_through = std::mem::replace(&mut raider.place, RaiderPlace::Leaving) == RaiderPlace::Passing;
            if is_through && is_worth_raiding {
                queen::suffer_bite(tick, id, index);
            }
        }
    }
}

fn climb_out(tick: &mut Tick, id: ColonyId) {
    let consts = tick.consts;
    let (mut tunnel, mut has_room) = (std::mem::take(&mut tick.colony(id).tunnel), true);
    tunnel.retain(|raider| {
        if raider.place != RaiderPlace::Leaving || !has_room {
            return true;
        }
        let luck = tick.luck.with(raider.id);
        let newcomer = Newcomer {
            colony: raider.colony,
            caste: raider.caste,
            errand: Errand::Return,
            toward: consts.nest(raider.colony),
        };
        let Some(at) = spawn::free_spot(tick, consts.nest(id), newcomer, luck) else {
            has_room = false;
            return true;
        };
        let mut ant = Ant::new(raider.id, raider.colony, raider.caste, at, raider.health);
        (ant.rested, ant.in_wave, ant.fury, ant.load) = (raider.rested, raider.in_wave, raider.fury, raider.load);
        ant.has_trait = raider.has_trait;
        tick.state.ants.push(spawn::send_off(consts, ant, Errand::Return, consts.nest(raider.colony), luck));
        false
    });
    tick.colony(id).tunnel = tunnel;
}
