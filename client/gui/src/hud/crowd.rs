//! Ants to draw, gathered by picture so that each picture is one draw.

use std::collections::BTreeMap;

use antfront_sim::{Caste, ColonyId};
use bevy_egui::egui::Painter;

use super::context::Hud;
use super::paint::Stamp;
use crate::field::art::{Picture, Pose};

pub struct Crowd<Length> {
    /// Of an ant of each caste, in points.
    length: Length,
    stamps: BTreeMap<(u8, usize, usize), Stamp>,
}

impl<Length: Fn(Caste) -> f32> Crowd<Length> {
    pub fn new(length: Length) -> Self {
        Self { length, stamps: BTreeMap::new() }
    }

    pub fn stamp(&mut self, hud: &Hud, colony: ColonyId, caste: Caste, pose: Pose) -> &mut Stamp {
        let new = || Stamp::new(hud.ui.ctx(), Picture::ant(caste, pose), hud.colour(colony), (self.length)(caste));
        self.stamps.entry((colony.0, caste.index(), pose.index())).or_insert_with(new)
    }

    pub fn paint(mut self, painter: &Painter) {
        self.stamps.values_mut().for_each(|stamp| stamp.paint(painter));
    }
}
