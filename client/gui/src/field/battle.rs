//! Finds the largest fight, for the camera and for whoever asks where it is.

use std::collections::BTreeMap;

use antfront_sim::{Ant, AntState, Errand, World};
use bevy::math::Vec2;

use super::units::{place, stretch};

/// Fights are looked for in squares of this many u, and reach this far from the fullest square's middle.
const SQUARE: f32 = 24.0;
/// Ants within this many u of the front are part of the battle.
const REAR: f32 = 55.0;

/// With fewer ants at the front, the interface does not point a fight out.
const LEAST_NOTABLE: u32 = 12;

pub struct Battle {
    pub centre: Vec2,
    /// Ants with an enemy in sight or in reach.
    pub at_the_front: u32,
}

impl Battle {
    /// Those at the front, and those behind it who have heard the alarm or are pressing on to a raid.
    pub fn ants(&self, world: &World) -> usize {
        let rear = REAR * stretch(world);
        let is_near = |ant: &&Ant| place(ant.at).distance_squared(self.centre) < rear * rear;
        let takes_part = |ant: &&Ant| ant.state != AntState::March || matches!(ant.errand, Errand::Raid(_));
        world.ants().iter().filter(is_near).filter(takes_part).count()
    }
}

pub fn largest(world: &World) -> Option<Battle> {
    let fighting = world.ants().iter().filter(|ant| matches!(ant.state, AntState::Bite | AntState::Chase));
    largest_among(&fighting.map(|ant| place(ant.at)).collect::<Vec<_>>())
}

/// The largest, if it is more than a scuffle.
pub fn notable(world: &World) -> Option<Battle> {
    largest(world).filter(|battle| battle.at_the_front >= LEAST_NOTABLE)
}

fn largest_among(places: &[Vec2]) -> Option<Battle> {
    let mut squares = BTreeMap::new();
    for at in places {
        *squares.entry((*at / SQUARE).floor().as_ivec2().to_array()).or_insert(0) += 1;
    }
    let (&[column, row], _) = squares.iter().max_by_key(|(_, ants)| **ants)?;
    let middle = (Vec2::new(column as f32, row as f32) + 0.5) * SQUARE;
    let near = places.iter().filter(|at| at.distance_squared(middle) < SQUARE * SQUARE);
    let (sum, ants) = near.fold((Vec2::ZERO, 0), |(sum, ants), at| (sum + *at, ants + 1));
    Some(Battle { centre: sum / ants as f32, at_the_front: ants })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_fights_the_larger_is_found_and_not_the_ground_between() {
        let places = [vec![Vec2::new(-80.0, 5.0); 30], vec![Vec2::new(60.0, -40.0); 31]].concat();
        let battle = largest_among(&places).unwrap();
        assert_eq!((battle.centre, battle.at_the_front), (Vec2::new(60.0, -40.0), 31));
        assert!(largest_among(&[]).is_none());
    }
}
