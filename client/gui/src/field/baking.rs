//! Makes the art at start-up, and puts it on the graphics card.

use bevy::prelude::*;
use bevy::render::render_resource::Texture;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::art::{self, Piece, Sharpness, Sheet};
use super::job::Job;
use super::textures;
use crate::model::Device;

/// The width and height of [`Grain`].
const KEPT_GRAIN: usize = 512;

pub fn plugin(app: &mut App) {
    app.insert_resource(Baking(Job::new(art::task_count())))
        .insert_resource(Grain(vec![0; KEPT_GRAIN * KEPT_GRAIN]))
        .add_systems(Startup, make_sheets)
        .add_systems(Last, bake.run_if(|baking: Res<Baking>| !baking.is_done()));
}

/// Until this is done, the field has nothing to draw with.
#[derive(Resource)]
pub struct Baking(Job);

impl Baking {
    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }
}

#[derive(Resource, Clone)]
pub struct Sheets {
    sharpness: Sharpness,
    /// In the order of [`Sheet::ALL`].
    pub textures: [Texture; 3],
}

/// The light on bare soil. It is the only art that stays in memory, for the earth round the nest.
#[derive(Resource)]
pub struct Grain(Vec<u8>);

impl Grain {
    /// About 1.
    pub fn light(&self, column: usize, row: usize) -> f32 {
        f32::from(self.0[row % KEPT_GRAIN * KEPT_GRAIN + column % KEPT_GRAIN]) / 128.0
    }

    fn keep(&mut self, band: &Piece) {
        let level = (band.texture.width / KEPT_GRAIN).ilog2() as usize;
        let kept = &mut self.0[(band.corner[1] >> level) * KEPT_GRAIN..];
        for (kept, [light, ..]) in kept.iter_mut().zip(&band.texture.levels[level]) {
            *kept = *light;
        }
    }
}

fn make_sheets(mut commands: Commands, card: Res<RenderDevice>, device: Res<Device>) {
    let sharpness = Sharpness::for_device(device.finger, card.limits().max_texture_dimension_2d);
    let textures = Sheet::ALL.map(|sheet| textures::blank(&card, sheet.size(sharpness), sheet.levels(sharpness)));
    commands.insert_resource(Sheets { sharpness, textures });
}

fn bake(mut baking: ResMut<Baking>, sheets: Res<Sheets>, queue: Res<RenderQueue>, mut grain: ResMut<Grain>) {
    let sharpness = sheets.sharpness;
    for piece in baking.0.advance(|task| art::bake(task, sharpness)).into_iter().flatten() {
        textures::write(&queue, &sheets.textures[piece.sheet as usize], piece.corner, &piece.texture);
        if piece.sheet == Sheet::Grain {
            grain.keep(&piece);
        }
    }
}
