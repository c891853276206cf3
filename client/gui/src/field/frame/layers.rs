//! The sprites of one frame, and what they are made from.

use antfront_format::protocol::Colours;
use antfront_sim::{ColonyId, World};
use bevy::prelude::{Rect, Resource, Vec3};

use crate::field::art::{ATLAS, Cell, Picture};
use crate::field::sprite::Sprite;
use crate::field::units::{dye, team_livery};
use crate::theme;

/// Sprites in the order that they are drawn.
#[derive(Resource, Default)]
pub struct Frame {
    /// Changes only with the view and the ground.
    pub litter: Vec<Sprite>,
    /// On the ground, under all shadows.
    pub lying: Vec<Sprite>,
    pub standing: Vec<Sprite>,
}

impl Frame {
    /// Keeps its own memory, unlike a clone.
    pub fn copy_from(&mut self, other: &Self) {
        self.litter.clone_from(&other.litter);
        self.lying.clone_from(&other.lying);
        self.standing.clone_from(&other.standing);
    }

    pub fn sprite_count(&self) -> usize {
        self.layers().iter().map(|layer| layer.len()).sum()
    }

    pub fn layers(&self) -> [&[Sprite]; 3] {
        [&self.litter, &self.lying, &self.standing]
    }
}

/// What a frame is composed for.
pub struct Moment<'a> {
    pub world: &'a World,
    pub colours: Colours,
    pub fraction: f32,
    pub seconds: f32,
    pub seen: Rect,
    pub zoom: f32,
    pub low_detail: bool,
    pub reduced_motion: bool,
}

impl Moment<'_> {
    pub fn dye(&self, colony: ColonyId) -> Vec3 {
        dye(theme::colony_colour(self.colours, self.livery(colony)))
    }

    pub fn marking(&self, colony: ColonyId) -> Cell {
        ATLAS.cell(Picture::Marking(self.colours.of(self.livery(colony))))
    }

    fn livery(&self, colony: ColonyId) -> ColonyId {
        let team = self.world.setup().teams.get(colony.index()).filter(|_| self.world.colonies().is_empty());
        team.map_or(colony, |team| team_livery(*team))
    }
}
