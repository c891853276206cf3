//! The ground of one map, baked once into textures and then worn by the ants.

mod biome;
mod land;
mod litter;
mod trails;

use std::sync::Arc;

use antfront_sim::{Event, Map, ObstacleKind, World};
use bevy::prelude::*;

use super::art::{Texture, bytes};
use super::job::Job;
use super::sprite::Sprite;
use super::units::{length, place};
use crate::model::scene::{Cut, Scene, Step};
pub use biome::Biome;
pub use land::{Land, SHORE};
use litter::Litter;
use trails::Trails;

/// The grain that is tiled over these textures hides how coarse they are.
const TEXELS_PER_U: f32 = 1.25;
const MOST_TEXELS: f32 = 768.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.in_set(Step::React));
}

#[derive(Resource, Clone)]
pub struct Ground {
    pub(super) biome: &'static Biome,
    map: Map,
    /// Of the textures, which reach past the map.
    pub(super) half_size: Vec2,
    /// The soil's colour, and the moss.
    pub(super) soil: Arc<Texture>,
    /// Wear, water, light and lushness.
    pub(super) cover: Arc<Texture>,
    /// The same before any ant had marked it.
    untouched: Arc<Texture>,
    litter: Vec<Litter>,
    trails: Trails,
}

/// A ground in the making, a row of texels at a time.
struct GroundJob {
    map: Map,
    land: Land,
    half_size: Vec2,
    size: UVec2,
    job: Job,
    /// Soil and cover.
    texels: (Vec<[u8; 4]>, Vec<[u8; 4]>),
}

impl GroundJob {
    fn new(map: &Map) -> Self {
        let land = Land::new(map);
        let half_size = land.half_size + land::MARGIN;
        let size = (2.0 * half_size * TEXELS_PER_U).min(Vec2::splat(MOST_TEXELS)).as_uvec2();
        Self { map: map.clone(), land, half_size, size, job: Job::new(size.y as usize), texels: default() }
    }

    /// Returns whether it is finished.
    fn advance(&mut self) -> bool {
        let rows = self.job.advance(|row| {
            let texels = self.land.row(self.half_size, self.size, row as u32).map(|patch| {
                let cover = Vec3::new(0.0, patch.water / SHORE * 0.5 + 0.5, patch.light * 0.5);
                (bytes(patch.soil, patch.moss), bytes(cover, patch.lushness))
            });
            texels.collect::<Vec<_>>()
        });
        self.texels.extend(rows.into_iter().flatten());
        self.job.is_done()
    }

    fn finish(self) -> Ground {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let untouched = Arc::new(Texture::new(width, self.texels.1));
        Ground {
            biome: self.land.biome,
            map: self.map,
            half_size: self.half_size,
            soil: Arc::new(Texture::new(width, self.texels.0)),
            cover: Arc::clone(&untouched),
            untouched,
            litter: litter::strew(&self.land),
            trails: Trails::new(self.half_size, width, height),
        }
    }
}

impl Ground {
    /// Bakes it all at once.
    pub fn new(map: &Map) -> Self {
        let mut job = GroundJob::new(map);
        while !job.advance() {}
        job.finish()
    }

    /// What lies in `area` and is at least `least_half_length` long, with plants trodden down.
    pub(super) fn litter(&self, area: Rect, least_half_length: f32, opacity: f32) -> impl Iterator<Item = Sprite> {
        let first = self.litter.partition_point(|litter| litter.sprite.half_length() < least_half_length);
        self.litter[first..].iter().filter(move |litter| litter.sprite.touches(area)).filter_map(move |litter| {
            let left = if litter.living { 1.0 - 1.6 * self.trails.wear_at(litter.sprite.at()) } else { 1.0 };
            (left > 0.0).then(|| litter.sprite.faded((left * 2.0).min(1.0) * opacity))
        })
    }

    pub(super) fn has_water_in(&self, area: Rect) -> bool {
        let mut ponds = self.map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Water);
        ponds.any(|pond| area.inflate(length(pond.radius)).contains(place(pond.at)))
    }

    pub(super) fn jump_to(&mut self, world: &World) {
        self.trails.jump_to(world);
        self.show_wear();
    }

    /// `events` are all since the last call.
    pub(super) fn follow(&mut self, world: &World, events: &[Event]) {
        for event in events {
            if let Event::Death { at, .. } = *event {
                self.trails.stain(place(at));
            }
        }
        if self.trails.tread(world) {
            self.show_wear();
        }
    }

    fn show_wear(&mut self) {
        let texels = self.untouched.levels[0].iter().zip(self.trails.marks());
        let worn = texels.map(|(&[_, water, light, lushness], (wear, stain))| {
            [(wear.max(stain) * 255.0) as u8, water, (f32::from(light) * (1.0 - 0.6 * stain)) as u8, lushness]
        });
        self.cover = Arc::new(Texture::new(self.cover.width, worn.collect()));
    }
}

fn keep_up(
    mut commands: Commands,
    scene: Res<Scene>,
    cut: Res<Cut>,
    ground: Option<ResMut<Ground>>,
    mut job: Local<Option<GroundJob>>,
) {
    let Some(world) = &scene.world else { return };
    match ground.filter(|ground| *cut != Cut::Match || ground.map == *world.map()) {
        None => {
            commands.remove_resource::<Ground>();
            let begun = job.take().filter(|job| job.map == *world.map());
            *job = begun.or_else(|| Some(GroundJob::new(world.map())));
            if let Some(finished) = job.take_if(GroundJob::advance) {
                let mut ground = finished.finish();
                ground.jump_to(world);
                commands.insert_resource(ground);
            }
        }
        Some(mut ground) if *cut != Cut::None => ground.jump_to(world),
        Some(mut ground) => ground.follow(world, &scene.events),
    }
}
