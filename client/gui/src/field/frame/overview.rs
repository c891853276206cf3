//! A great battle from afar. With a mark for each ant it would be one blot, so the field is drawn in small squares.
//!
//! A square has the colour of the colony with the most there. It is dim for gatherers, bright for fighters, and white
//! where they bite, so trails, armies and fronts can be told apart.

use antfront_sim::{AntState, Caste, ColonyId};
use bevy::math::{Vec2, Vec3};

use super::layers::{Frame, Moment};
use crate::field::art::Prop;
use crate::field::sprite::Sprite;
use crate::field::units::place;

/// In points to the u. Nearer than this, each ant has a mark of its own.
const FARTHER_THAN: f32 = 2.2;
const LEAST_ANTS: usize = 3000;
/// In points. A square's side is a power of two in u, so that squares stay put as the camera moves.
const LEAST_SIDE: f32 = 2.2;
/// What a fighter counts for, in gatherers.
const FIGHTER: i32 = 4;

#[derive(Clone, Default)]
pub struct Overview {
    squares: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Square {
    /// Of its ants' places.
    sum: Vec2,
    ants: u16,
    fighters: u16,
    biting: u16,
    colony: u8,
    /// How far that colony outweighs the others that came before.
    lead: i32,
}

pub(super) fn suits(moment: &Moment) -> bool {
    moment.zoom < FARTHER_THAN && moment.world.ants().len() >= LEAST_ANTS
}

impl Overview {
    pub(super) fn add_crowds(&mut self, frame: &mut Frame, moment: &Moment) {
        let side = (LEAST_SIDE / moment.zoom).log2().ceil().exp2();
        let (corner, far_corner) = ((moment.seen.min / side).floor(), (moment.seen.max / side).ceil());
        let size = (far_corner - corner).as_uvec2();
        self.squares.clear();
        self.squares.resize((size.x * size.y) as usize, Square::default());
        for ant in moment.world.ants() {
            let at = place(ant.at);
            let square = at / side - corner;
            if square.min_element() >= 0.0 && square.as_uvec2().cmplt(size).all() {
                let square = &mut self.squares[(square.y as u32 * size.x + square.x as u32) as usize];
                square.add(at, ant.colony, ant.caste != Caste::Worker, ant.state == AntState::Bite);
            }
        }

        let colonies = (0..moment.world.setup().teams.len()).map(|colony| ColonyId(colony as u8));
        let dyes: Vec<Vec3> = colonies.map(|colony| moment.dye(colony)).collect();
        for square in self.squares.iter().filter(|square| square.ants > 0) {
            let (ants, dye) = (f32::from(square.ants), dyes[usize::from(square.colony)]);
            // An army on the march stands at about one ant to two u².
            let fullness = (2.0 * ants / (side * side)).min(1.0);
            let dot = Sprite::new(Prop::Bead, square.sum / ants, side * (0.4 + 0.5 * fullness.sqrt())).flat();
            match square {
                Square { fighters: 0, .. } => frame.lying.push(dot.dyed(dye * 0.72).faded(0.75)),
                Square { biting: 0, .. } => frame.standing.push(dot.dyed(dye)),
                _ => frame.standing.push(dot.dyed(dye.lerp(Vec3::ONE, 0.8))),
            }
        }
    }
}

impl Square {
    fn add(&mut self, at: Vec2, colony: ColonyId, is_fighter: bool, is_biting: bool) {
        (self.sum, self.ants) = (self.sum + at, self.ants.saturating_add(1));
        self.fighters = self.fighters.saturating_add(is_fighter.into());
        self.biting = self.biting.saturating_add(is_biting.into());
        let weight = if is_fighter { FIGHTER } else { 1 };
        self.lead += if colony.0 == self.colony { weight } else { -weight };
        if self.lead < 0 {
            (self.colony, self.lead) = (colony.0, -self.lead);
        }
    }
}
