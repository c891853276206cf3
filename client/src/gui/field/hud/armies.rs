//! Finds the armies that are on their way somewhere.

use antfront_shared::{ColonyId, Errand, TICKS_PER_SECOND};
use bevy::math::Vec2;

use super::Hud;
use crate::gui::field::orders::Target;
use crate::gui::field::units::{STEP, place};

/// Fewer ants than this are stragglers.
const LEAST_ANTS: u32 = 8;
/// Within this many u of its goal, an ant has arrived.
const ARRIVED: f32 = 12.0;

pub struct Army {
    pub colony: ColonyId,
    pub target: Target,
    pub ants: u32,
    /// How many of them left in a wave, and so take less damage.
    in_wave: u32,
    pub centre: Vec2,
    /// Until the first of them arrives.
    pub ticks_away: u32,
}

impl Army {
    pub fn is_wave(&self) -> bool {
        self.in_wave * 2 > self.ants
    }
}

/// The largest first.
pub fn count(hud: &Hud) -> Vec<Army> {
    let behind = (1.0 - hud.controls.scene.fraction) * STEP;
    let mut armies: Vec<Army> = Vec::new();
    for ant in hud.world.ants() {
        let target = match ant.errand {
            Errand::Raid(nest) | Errand::GuardNest(nest) => Target::Nest(nest),
            Errand::GuardSite(site) => Target::Site(site),
            _ => continue,
        };
        let at = place(ant.at) - Vec2::new(ant.moved[0].into(), ant.moved[1].into()) * behind;
        let way = (at.distance(place(target.at(hud.world))) - ARRIVED).max(0.0);
        let speed = hud.world.rules().castes[ant.caste].speed.to_f32();
        let ticks_away = (way / speed * TICKS_PER_SECOND as f32) as u32;
        match armies.iter_mut().find(|army| army.colony == ant.colony && army.target == target) {
            Some(army) => {
                army.ants += 1;
                army.in_wave += u32::from(ant.in_wave);
                army.centre += (at - army.centre) / army.ants as f32;
                army.ticks_away = army.ticks_away.min(ticks_away);
            }
            None => armies.push(Army {
                colony: ant.colony,
                target,
                ants: 1,
                in_wave: ant.in_wave.into(),
                centre: at,
                ticks_away,
            }),
        }
    }
    armies.retain(|army| army.ants >= LEAST_ANTS);
    armies.sort_by_key(|army| (std::cmp::Reverse(army.ants), army.colony.0));
    armies
}
