//! A scenario's holes, each of which lets out an ant a tick.

use super::Tick;
use super::spawn::{self, Newcomer};
use crate::{Ant, ColonyId, Errand};

pub(super) fn empty_holes(tick: &mut Tick) {
    let Some(mut battle) = tick.state.battle.take() else { return };
    // Where holes are close, the first to pick has the best of the room.
    let count = battle.armies.len();
    let first = tick.luck.with(0).below(count as u32) as usize;
    for index in (first..count).chain(0..first) {
        let army = &mut battle.armies[index];
        let luck = tick.luck.with(index as u32).with(0);
        let newcomer =
            Newcomer { colony: ColonyId(index as u8), caste: army.caste, errand: Errand::Rally, toward: army.hole };
        if army.waiting > 0
            && let Some(at) = spawn::free_spot(tick, army.hole, newcomer, luck)
        {
            army.waiting -= 1;
            let ant = Ant::new(tick.state.take_id(), newcomer.colony, army.caste, at, army.health);
            let errand = if army.goal.is_some() { Errand::Rally } else { Errand::Stand };
            tick.state.ants.push(spawn::send_off(tick.consts, ant, errand, army.goal.unwrap_or(at), luck));
        }
    }
    tick.state.battle = Some(battle);
}
