//! Finds the armies that are on their way somewhere.

use std::collections::BTreeMap;

use antfront_sim::{ColonyId, Errand, TICKS_PER_SECOND};
use bevy::math::Vec2;

use super::context::Hud;
use super::orders::Target;
use crate::field::units::{STEP, place, stretch};

/// Fewer ants than this are stragglers.
const LEAST_ANTS: u32 = 8;
/// Within this many u of its goal, an ant has arrived.
const ARRIVED: f32 = 12.0;
/// Within this many u of an army's thickest part, an ant is in its main body.
const BODY: f32 = 32.0;

pub struct Army {
    pub colony: ColonyId,
    pub target: Target,
    pub ants: u32,
    /// How many of them left in a wave.
    in_wave: u32,
    /// The sum of their fury.
    fury: u32,
    places: Vec<Vec2>,
    /// Of its main body.
    pub centre: Vec2,
    /// Until the first of them arrives.
    pub ticks_away: u32,
}

impl Army {
    pub fn is_wave(&self) -> bool {
        self.in_wave * 2 > self.ants
    }

    /// How much harder a wave bites on average, in tenths.
    pub fn fury(&self) -> Option<u8> {
        self.is_wave().then(|| ((self.fury + self.ants / 2) / self.ants) as u8)
    }
}

/// The largest first.
pub fn count(hud: &Hud) -> Vec<Army> {
    let behind = (1.0 - hud.controls.scene.fraction) * STEP;
    let (size, arrived) = (hud.world.size(), ARRIVED * stretch(hud.world));
    // Where an army is can be told from as many of its ants as a normal match has.
    let is_sampled = |id: u32| id.is_multiple_of(size.ants());
    let mut armies: Vec<Army> = Vec::new();
    for ant in hud.world.ants() {
        let target = match ant.errand {
            Errand::Raid(nest) | Errand::GuardNest(nest) => Target::Nest(nest),
            Errand::GuardSite(site) => Target::Site(site),
            _ => continue,
        };
        let at = place(ant.at) - Vec2::new(ant.moved[0].into(), ant.moved[1].into()) * behind;
        let way = (at.distance(place(target.at(hud.world))) - arrived).max(0.0);
        let speed = hud.world.caste_rules(ant.caste, ant.has_trait).speed.to_f32();
        let ticks_away = (way / speed * TICKS_PER_SECOND as f32) as u32;
        match armies.iter_mut().find(|army| army.colony == ant.colony && army.target == target) {
            Some(army) => {
                army.ants += 1;
                army.in_wave += u32::from(ant.in_wave);
                army.fury += u32::from(ant.fury);
                army.places.extend(is_sampled(ant.id).then_some(at));
                army.ticks_away = army.ticks_away.min(ticks_away);
            }
            None => armies.push(Army {
                colony: ant.colony,
                target,
                ants: 1,
                in_wave: ant.in_wave.into(),
                fury: ant.fury.into(),
                places: vec![at],
                centre: at,
                ticks_away,
            }),
        }
    }
    armies.retain(|army| army.ants >= LEAST_ANTS * size.ants());
    armies.iter_mut().for_each(|army| army.centre = main_body(&army.places, BODY * size.mound() as f32));
    armies.sort_by_key(|army| (std::cmp::Reverse(army.ants), army.colony.0));
    armies
}

/// The middle of an army that is in two parts would be bare ground.
fn main_body(places: &[Vec2], radius: f32) -> Vec2 {
    let mut squares: BTreeMap<[i32; 2], (Vec2, usize)> = BTreeMap::new();
    for &at in places {
        let (sum, count) = squares.entry((at / radius).floor().as_ivec2().into()).or_default();
        (*sum, *count) = (*sum + at, *count + 1);
    }
    let thickest =
        squares.into_values().max_by_key(|square| square.1).map_or(Vec2::ZERO, |(sum, count)| sum / count as f32);
    let body = places.iter().filter(|at| at.distance(thickest) <= radius);
    body.clone().sum::<Vec2>() / body.count().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_army_in_two_parts_is_marked_at_the_larger() {
        let column = |x: f32, ants: u8| (0..ants).map(move |ant| Vec2::new(x + f32::from(ant), 5.0));
        let places: Vec<Vec2> = column(-90.0, 8).chain(column(22.0, 21)).collect();
        assert_eq!(main_body(&places, BODY), Vec2::new(32.0, 5.0));
    }
}
