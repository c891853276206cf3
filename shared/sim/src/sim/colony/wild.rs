//! A challenge's rival has no player. It hatches its waves and sends them by the clock.

use super::nest;
use crate::sim::script::order_of;
use crate::sim::{Event, Tick};

pub(in crate::sim) fn send_waves(tick: &mut Tick) {
    let (setup, rules, now) = (&tick.consts.setup, tick.consts.rules(), tick.state.tick);
    let Some((challenge, id)) = setup.challenge.as_ref().zip(setup.scripted_rival()) else { return };
    let Some(index) = challenge.waves.iter().position(|wave| wave.tick == now) else { return };
    let (wave, order) = (&challenge.waves[index], order_of(challenge, tick.state, index));
    let rival = tick.colony(id);
    rival.wave_fury = rules.wave_fury(wave.worth(rules));
    for (caste, &count) in wave.ants.iter().filter(|(_, count)| **count > 0) {
        // Those who came home from earlier waves go again, so that the nest does not fill up with them.
        let chamber = &rival.chambers[caste];
        let idle = (chamber.inside.len() as u32).saturating_sub(chamber.wave_left);
        let missing = count.saturating_sub(idle.saturating_sub(challenge.garrison[caste]));
        let room = rules.colony.max_ants.saturating_sub(rival.ants() + rival.eggs());
        nest::hatch(rival, rules, caste, missing.min(room), now);
        let chamber = &mut rival.chambers[caste];
        (chamber.wave_left, chamber.wave_order) = ((chamber.wave_left + count).min(chamber.inside.len() as u32), order);
    }
    tick.events.push(Event::WaveSent { wave: index as u32 });
}
