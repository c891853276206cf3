//! The ground of one map, baked once into textures and then worn by the ants.

mod land;
mod litter;
mod trails;

use std::sync::Arc;

use antfront_sim::{Map, ObstacleKind, World};
use bevy::prelude::*;
use rayon::prelude::*;

use super::Step;
use super::art::{Texture, bytes};
use super::frame::Sprite;
use crate::model::scene::{Cut, Scene};
use super::units::{length, place};
pub use land::{Land, PALETTE, Patch, SHORE};
use litter::Litter;
use trails::Trails;

/// The grain that is tiled over these textures hides how coarse they are.
const TEXELS_PER_U: f32 = 1.25;
const MOST_TEXELS: f32 = 768.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.in_set(Step::React));
}

#[derive(Resource)]
pub struct Ground {
    map: Map,
    /// Of the textures, which reach past the map.
    pub(super) half_size: Vec2,
    /// The soil's colour, and the moss.
    pub(super) soil: Arc<Texture>,
    /// Wear, water, light and lushness.
    pub(super) cover: Arc<Texture>,
    litter: Vec<Litter>,
    trails: Trails,
}

impl Ground {
    pub fn new(map: &Map) -> Self {
        let land = Land::new(map);
        let half_size = land.half_size + land::MARGIN;
        let size = (2.0 * half_size * TEXELS_PER_U).min(Vec2::splat(MOST_TEXELS)).as_uvec2();
        let (soil, cover) = survey(&land, half_size, size, |patch| {
            let cover = Vec3::new(0.0, patch.water / SHORE * 0.5 + 0.5, patch.light * 0.5);
            (bytes(patch.soil, patch.moss), bytes(cover, patch.lushness))
        })
        .into_iter()
        .unzip();
        let (width, height) = (size.x as usize, size.y as usize);
        Self {
            map: map.clone(),
            half_size,
            soil: Arc::new(Texture::new(width, soil)),
            cover: Arc::new(Texture::new(width, cover)),
            litter: litter::strew(&land),
            trails: Trails::new(half_size, width, height),
        }
    }

    /// What lies in `area` and is at least `least_half_length` long, with plants trodden down.
    pub(super) fn litter(&self, area: Rect, least_half_length: f32) -> impl Iterator<Item = Sprite> {
        let first = self.litter.partition_point(|litter| litter.sprite.half_length() < least_half_length);
        self.litter[first..].iter().filter(move |litter| litter.sprite.touches(area)).filter_map(|litter| {
            let left = if litter.living { 1.0 - 1.6 * self.trails.wear_at(litter.sprite.at()) } else { 1.0 };
            (left > 0.0).then(|| litter.sprite.faded((left * 2.0).min(1.0)))
        })
    }

    pub(super) fn has_water_in(&self, area: Rect) -> bool {
        let mut ponds = self.map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Water);
        ponds.any(|pond| area.inflate(length(pond.radius)).contains(place(pond.at)))
    }

    fn jump_to(&mut self, world: &World) {
        self.trails.jump_to(world);
        self.show_wear();
    }

    fn show_wear(&mut self) {
        let texels = self.cover.levels[0].iter().zip(self.trails.wear());
        let worn = texels.map(|(&[_, water, light, lushness], wear)| [(wear * 255.0) as u8, water, light, lushness]);
        self.cover = Arc::new(Texture::new(self.cover.width, worn.collect()));
    }
}

/// Samples the land on a grid, top row first.
pub fn survey<T: Send>(land: &Land, half_size: Vec2, size: UVec2, read: impl Fn(Patch) -> T + Sync) -> Vec<T> {
    let place = |index: u32| {
        let share = (UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / size.as_vec2();
        (share * 2.0 - 1.0) * Vec2::new(half_size.x, -half_size.y)
    };
    (0..size.x * size.y).into_par_iter().map(|index| read(land.patch(place(index)))).collect()
}

fn keep_up(mut commands: Commands, scene: Res<Scene>, cut: Res<Cut>, ground: Option<ResMut<Ground>>) {
    let Some(world) = &scene.world else { return };
    match ground.filter(|ground| *cut != Cut::Match || ground.map == *world.map()) {
        None => {
            let mut ground = Ground::new(world.map());
            ground.jump_to(world);
            commands.insert_resource(ground);
        }
        Some(mut ground) if *cut != Cut::None => ground.jump_to(world),
        Some(mut ground) => {
            if ground.trails.tread(world) {
                ground.show_wear();
            }
        }
    }
}
