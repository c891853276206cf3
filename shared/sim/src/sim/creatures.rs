//! A creature's life: it comes to its site, paces about, bites whatever is in reach, and leaves its body as food.

use super::combat::{self, Blow, Hide};
use super::{Event, Tick};
use crate::math::U;
use crate::rng::Luck;
use crate::rules::CreatureRules;
use crate::{Angle, Ant, Creature, SiteId, TICKS_PER_SECOND};

/// It turns back when it is this far from the middle of its site, and so stays inside the ring of any guards.
const RANGE: i32 = 2 * U;
const TURN_PER_TICK: i32 = Angle::fraction(5, 360).0 as i32;
/// It keeps to one whim for this long: a way to walk, or a rest.
const WHIM_TICKS: u32 = 40;
/// Unhurt for this long, it heals and walks again.
const CALM_TICKS: u8 = 3 * TICKS_PER_SECOND as u8;

pub(super) fn live(tick: &mut Tick) {
    for index in 0..tick.state.creatures.len() {
        let mut creature = tick.state.creatures[index];
        let (rules, luck) = (tick.consts.rules().of_creature(creature.kind), tick.luck.with(creature.site.0.into()));
        creature.was_at = creature.at;
        creature.cooldown_ticks = creature.cooldown_ticks.saturating_sub(1);
        creature.calm_ticks = creature.calm_ticks.saturating_add(1);
        if !creature.is_alive() {
            arrive_if_due(tick, &mut creature, rules, luck);
        } else if !fight(tick, &mut creature, rules, luck) && creature.calm_ticks >= CALM_TICKS {
            let healed = rules.health * rules.heal_percent / (100 * TICKS_PER_SECOND);
            creature.health = (creature.health + healed.max(rules.heal_percent.min(1))).min(rules.health);
            pace(tick, &mut creature, rules);
        }
        tick.state.creatures[index] = creature;
    }
}

fn arrive_if_due(tick: &mut Tick, creature: &mut Creature, rules: &CreatureRules, luck: Luck) {
    let (now, site) = (tick.state.tick, creature.site);
    if rules.health > 0 && now + tick.consts.rules().prey_warning_ticks() == creature.arrives_at {
        tick.events.push(Event::CreatureAnnounced { site });
    }
    if rules.health > 0 && now == creature.arrives_at {
        let at = tick.consts.setup.map.sites[site.index()].at;
        *creature = Creature { at, was_at: at, health: rules.health, facing: luck.angle(), ..*creature };
        // It eats what is left of the last one.
        tick.state.food.lost += u64::from(std::mem::take(&mut tick.state.sites[site.index()].food));
        tick.events.push(Event::CreatureArrived { site });
    }
}

/// Faces the nearest ant in reach, and bites the nearest few. False if there is none.
fn fight(tick: &mut Tick, creature: &mut Creature, rules: &CreatureRules, luck: Luck) -> bool {
    let (is_ready, mut last) = (creature.cooldown_ticks == 0, None);
    for _ in 0..if is_ready { rules.victims } else { 1 } {
        let in_reach = tick.scratch.grid.near(creature.at, rules.radius.bits() + rules.reach.bits());
        let alive = in_reach.filter(|ant| tick.state.ants[ant.slot].health > 0);
        let ranked = alive.map(|ant| (ant.offset.length_sq(), luck.with(ant.slot as u32), ant.slot));
        let Some(rank @ (.., slot)) = ranked.filter(|&rank| Some(rank) > last).min() else { break };
        if last.replace(rank).is_none() {
            turn_toward(creature, Angle::of(creature.at.to(tick.state.ants[slot].at)));
        }
        if is_ready {
            creature.cooldown_ticks = rules.bite_ticks as u8;
            bite(tick, creature.site, rules, slot);
        }
    }
    last.is_some()
}

fn bite(tick: &mut Tick, site: SiteId, rules: &CreatureRules, slot: usize) {
    let victim = &mut tick.state.ants[slot];
    let damage = rules.damage.saturating_sub(tick.consts.body(victim.breed()).row.armour).max(1);
    victim.health = victim.health.saturating_sub(damage as u16);
    tick.events.push(Event::CreatureBit { site, at: victim.at });
    if victim.health == 0 { combat::kill(tick, slot, None) } else { combat::take_fright(tick.consts, victim) }
}

fn pace(tick: &Tick, creature: &mut Creature, rules: &CreatureRules) {
    let setup = &tick.consts.setup;
    let whim = Luck::of_tick(setup.seed, tick.state.tick / WHIM_TICKS).with(creature.site.0.into());
    if whim.with(0).below(3) == 0 {
        return;
    }
    let home = setup.map.sites[creature.site.index()].at;
    let has_strayed = !creature.at.is_within(RANGE, home);
    turn_toward(creature, if has_strayed { Angle::of(creature.at.to(home)) } else { whim.angle() });
    let step = creature.facing.reach(rules.speed.bits() / TICKS_PER_SECOND as i32);
    if !has_strayed || step.dot(creature.at.to(home)) > 0 {
        creature.at = tick.consts.terrain.clamp(creature.at + step);
    }
}

fn turn_toward(creature: &mut Creature, way: Angle) {
    let turn = (way - creature.facing).signed().clamp(-TURN_PER_TICK, TURN_PER_TICK);
    creature.facing = creature.facing + Angle::from_signed(turn);
}

pub(super) fn suffer_bite(tick: &mut Tick, site: SiteId, biter: &Ant, luck: Luck) {
    let (consts, state) = (tick.consts, &mut *tick.state);
    let Some(creature) = state.creatures.iter_mut().find(|it| it.site == site && it.is_alive()) else { return };
    let &CreatureRules { armour, acid_shield_percent, radius, .. } = consts.rules().of_creature(creature.kind);
    let at = creature.at + Angle::of(creature.at.to(biter.at)).reach(radius.bits());
    tick.events.push(Event::Bite { from: biter.at, at, caste: biter.caste, colony: biter.colony });

    let damage = Blow::by(biter, Hide { armour, acid_shield_percent, ..Hide::default() }).damage(consts, luck);
    (creature.health, creature.calm_ticks) = (creature.health.saturating_sub(damage.into()), 0);
    if !creature.is_alive() {
        creature.arrives_at = state.tick + consts.rules().food.prey_period_seconds * TICKS_PER_SECOND;
        let food = consts.setup.map.sites[site.index()].worth.of(consts.rules().food.prey_food);
        state.sites[site.index()].food += food;
        state.food.made += u64::from(food);
        state.colonies[biter.colony.index()].creatures_killed += 1;
        tick.events.push(Event::CreatureKilled { site, by: biter.colony });
    }
}
