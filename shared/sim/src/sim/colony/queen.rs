//! What a raider does to a queen, and what her death does to her colony.

use super::nest;
use crate::sim::{Event, Tick, combat};
use crate::{Caste, Chamber, ColonyId};

/// The raider at `index` in her tunnel bites her once, and takes its loot.
pub(super) fn suffer_bite(tick: &mut Tick, id: ColonyId, index: usize) {
    let (consts, now) = (tick.consts, tick.state.tick);
    let (raid, colony) = (&consts.rules().raid, &mut tick.state.colonies[id.index()]);
    let raider = &mut colony.tunnel[index];
    colony.queen_health =
        colony.queen_health.saturating_sub(combat::force_percent(consts, raider.caste, raider.rested) / 100);
    let loot = raid.loot.min(colony.harvest).min((u8::MAX - raider.load).into());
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
