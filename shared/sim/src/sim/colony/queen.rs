//! The queen: her reserve, what a raider does to her, and what her death does to her colony.

use super::nest;
use crate::sim::{Constants, Event, Tick, combat, outcome};
use crate::state::State;
use crate::{Caste, Chamber, Colony, ColonyId, TeamId};

/// Whether she has a reserve left, her team is behind in the harvest, and her ants and eggs are worth much less than
/// those of the largest enemy. A leader gets none, or it would undo every comeback. Nor does a colony that has not
/// been hurt, or it would pay for digging at once.
pub(crate) fn is_drawing_on_reserve(consts: &Constants, state: &State, id: ColonyId) -> bool {
    let (rules, colony) = (consts.rules(), &state.colonies[id.index()]);
    let worth = |colony: &Colony| -> u64 {
        let brood = |(caste, room): (Caste, &Chamber)| (room.ants() + room.egg_count()) * rules.castes[caste].food;
        colony.chambers.iter().map(brood).map(u64::from).sum()
    };
    let largest = state.colonies.iter().filter(|other| other.team != colony.team).map(worth).max().unwrap_or(0);
    let is_behind = outcome::lead_of(state, colony.team).is_some_and(|lead| lead < 0);
    is_behind
        && colony.is_alive()
        && colony.reserve > 0
        && colony.lost >= rules.reserve.after_losses
        && 100 * worth(colony) < largest * u64::from(rules.reserve.below_percent)
}

/// The food that she gives from her reserve in this second. It keeps a colony that has lost a battle in the match.
pub(super) fn draw_on_reserve(tick: &mut Tick, id: ColonyId) -> u32 {
    if !is_drawing_on_reserve(tick.consts, tick.state, id) {
        return 0;
    }
    let colony = &mut tick.state.colonies[id.index()];
    let food = colony.reserve.min(tick.consts.rules().reserve.flow);
    colony.reserve -= food;
    tick.events.extend((colony.reserve == 0).then_some(Event::ReserveSpent { colony: id }));
    food
}

/// The first time that a countdown starts against a queen, she hatches fighters of every caste for a last raid.
pub(in crate::sim) fn hatch_last_broods(tick: &mut Tick, leader: TeamId) {
    let (rules, now) = (tick.consts.rules(), tick.state.tick);
    for (colony, id) in tick.state.colonies.iter_mut().zip((0..).map(ColonyId)) {
        let share = rules.last_brood(colony.harvest) / Caste::FIGHTERS.len() as u32;
        if share > 0
            && colony.team != leader
            && colony.is_alive()
            && !std::mem::replace(&mut colony.had_last_brood, true)
        {
            for caste in Caste::FIGHTERS {
                let room = rules.colony.max_ants.saturating_sub(colony.ants() + colony.eggs());
                nest::hatch(colony, rules, caste, room.min(share / rules.castes[caste].food), now);
            }
            tick.events.push(Event::LastBrood { colony: id });
        }
    }
}

/// The raider at `index` in her tunnel bites her once, and takes its loot.
pub(super) fn suffer_bite(tick: &mut Tick, id: ColonyId, index: usize) {
    let (consts, now) = (tick.consts, tick.state.tick);
    let (raid, colony) = (&consts.rules().raid, &mut tick.state.colonies[id.index()]);
    let raider = &mut colony.tunnel[index];
    colony.queen_health =
        colony.queen_health.saturating_sub(combat::force_percent(consts, raider.breed(), raider.rested) / 100);
    let is_leader = tick.state.countdown.is_some_and(|countdown| countdown.team == colony.team);
    let loot = if is_leader { consts.rules().countdown.loot } else { raid.loot };
    let loot = loot.min(colony.harvest).min((u8::MAX - raider.load).into());
    colony.harvest -= loot;
    raider.load += loot as u8;
    tick.state.food.made += u64::from(loot);
    tick.events.push(Event::QueenBitten { colony: id, by: raider.colony });
    while colony.is_alive()
        && colony.emergencies < 2
        && 3 * colony.queen_health <= (2 - colony.emergencies) * raid.queen_health
    {
        colony.emergencies += 1;
        nest::hatch(colony, consts.rules(), Caste::Soldier, raid.emergency_soldiers, now);
        tick.events.extend((raid.emergency_soldiers > 0).then_some(Event::Emergency { colony: id }));
    }
}

/// Her ants die with her.
pub(super) fn perish(tick: &mut Tick, id: ColonyId) {
    tick.events.push(Event::QueenDied { colony: id });
    for slot in 0..tick.state.ants.len() {
        if tick.state.ants[slot].colony == id && tick.state.ants[slot].health > 0 {
            combat::kill(tick, slot, None);
        }
    }
    for host in tick.colonies_in_turn() {
        combat::bury_raiders(tick, host, None, |raider| raider.colony == id);
    }
    let colony = &mut tick.state.colonies[id.index()];
    for (_, chamber) in colony.chambers.iter_mut() {
        let Chamber { inside, food, .. } = std::mem::take(chamber);
        colony.lost += inside.len() as u32;
        tick.state.food.lost += u64::from(food);
    }
    colony.hourly_income = 0;
}
