//! The look of the ground at any place: soil, moss, water, light and shade.

use std::f32::consts::TAU;

use antfront_sim::{Map, ObstacleKind};
use bevy::math::{UVec2, Vec2, Vec3};

use super::biome::{Biome, Relief};
use crate::field::art::noise::{layered, mix, ramp, scramble, smooth};
use crate::field::art::{SUN, rgb};
use crate::field::units::{length, place};

/// How far past the map's edge the undergrowth takes to fade into the dark, in u.
pub const MARGIN: f32 = 40.0;
/// The shore is drawn from depths within this many u of it.
pub const SHORE: f32 = 8.0;

pub struct Land {
    pub biome: &'static Biome,
    pub half_size: Vec2,
    pub seed: u32,
    /// Centres and radii.
    clearings: Vec<(Vec2, f32)>,
    stones: Vec<(Vec2, f32)>,
    ponds: Vec<(Vec2, f32)>,
}

/// Shares are from 0 to 1.
pub struct Patch {
    pub soil: Vec3,
    pub moss: f32,
    pub lushness: f32,
    /// 1 is plain daylight.
    pub light: f32,
    /// How far in from the shore, in u: negative on land.
    pub water: f32,
}

impl Patch {
    /// From too far away to see any grain.
    pub fn colour(&self, biome: &Biome) -> Vec3 {
        let [dry, lush, shallow, deep] = biome.palette();
        let land = self.soil.lerp(dry.lerp(lush, self.lushness), ramp(0.35, 0.65, self.moss));
        land.lerp(shallow.lerp(deep, ramp(0.0, SHORE, self.water)), ramp(-0.5, 0.5, self.water)) * self.light
    }
}

impl Land {
    pub fn new(map: &Map) -> Self {
        let discs = |kind| {
            let of_kind = map.obstacles.iter().filter(|obstacle| obstacle.kind == kind);
            of_kind.map(|obstacle| (place(obstacle.at), length(obstacle.radius))).collect()
        };
        let nests = map.nests.iter().map(|&nest| (place(nest), 24.0));
        let clearings = nests.chain(map.sites.iter().map(|site| (place(site.at), 13.0))).collect();
        let points = map.sites.iter().map(|site| site.at).chain(map.obstacles.iter().map(|obstacle| obstacle.at));
        Self {
            biome: Biome::of(map),
            half_size: place(map.half_size),
            seed: points.fold(1, |seed, point| scramble(seed ^ point.x.to_bits() as u32)),
            clearings,
            stones: discs(ObstacleKind::Stone),
            ponds: discs(ObstacleKind::Water),
        }
    }

    /// The distance past the map's edge, negative inside.
    pub fn outside(&self, at: Vec2) -> f32 {
        let past = at.abs() - self.half_size;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0)
    }

    /// The distance to the nearest nest, food or stone, which nothing should be dropped on.
    pub fn room(&self, at: Vec2) -> f32 {
        (gap(&self.clearings, at) + 5.0).min(gap(&self.stones, at))
    }

    /// One row, counted from the top, of a grid of `size` that reaches `half_size` from the centre.
    pub fn row(&self, half_size: Vec2, size: UVec2, row: u32) -> impl Iterator<Item = Patch> {
        (0..size.x).map(move |column| {
            let share = (UVec2::new(column, row).as_vec2() + 0.5) / size.as_vec2();
            self.patch((share * 2.0 - 1.0) * Vec2::new(half_size.x, -half_size.y))
        })
    }

    pub fn patch(&self, at: Vec2) -> Patch {
        let noise = |size: f32, layers, salt: u32| layered(at / size, layers, self.seed ^ (salt << 8));
        let (outside, stone, clearing) = (self.outside(at), gap(&self.stones, at), gap(&self.clearings, at));
        let water = 2.2 * smooth(at / 6.0, self.seed) - 1.9 - gap(&self.ponds, at);
        let far = ramp(MARGIN * 0.3, MARGIN * 0.95, outside);

        let growth = noise(27.0, 4, 1) - 0.3 * ramp(6.0, -14.0, clearing) + 0.4 * ramp(-14.0, 6.0, outside);
        let damp = 0.1 * ramp(7.0, 0.0, stone) + 0.16 * ramp(-14.0, -4.0, water) - 0.6 * ramp(-3.5, -0.5, water);
        let moss = ramp(0.38, 0.66, growth + damp + self.biome.growth);

        let soil = self.biome.soil[0].lerp(self.biome.soil[1], ramp(0.3, 0.7, noise(14.0, 4, 2)));
        let soil = soil
            .lerp(self.biome.soil[1], 0.7 * ramp(0.0, -18.0, clearing))
            .lerp(rgb(0x8c7a5c), ramp(-3.0, -0.8, water + 5.0 * (noise(7.0, 2, 6) - 0.5)));

        let sunward = SUN.truncate() * 2.2;
        let relief = 1.0 + 0.75 * (noise(11.0, 3, 3) - layered((at + sunward) / 11.0, 3, self.seed ^ (3 << 8)));
        let relief = relief * mix(self.pattern(at), 1.0, moss.max(ramp(-2.0, -14.0, clearing)));
        let canopy = 1.02 + self.biome.canopy * (ramp(0.42, 0.58, noise(38.0, 4, 4)) - 0.5);
        let shade = mix(0.45, 1.0, ramp(-1.0, 3.0, gap(&self.stones, at + sunward * 1.4)));
        let light =
            mix(relief, 1.0, ramp(-1.0, 1.0, water)) * canopy * shade * mix(1.0, 0.62, ramp(-2.0, 5.0, outside));
        let lushness = ramp(0.3, 0.7, noise(19.0, 2, 5));
        Patch { soil, moss, lushness: mix(lushness, 1.0, far), light: mix(light, 0.45, far), water }
    }

    /// The light on what wind, drought or frost has made of bare ground. About 1.
    fn pattern(&self, at: Vec2) -> f32 {
        let noise = |size: f32, salt: u32| layered(at / size, 2, self.seed ^ (salt << 8));
        match self.biome.relief {
            Relief::Lumps => 1.0,
            Relief::Ripples => {
                let across = at.dot(Vec2::new(0.8, 0.6)) / 4.6 + 5.0 * noise(26.0, 7);
                1.0 + 0.12 * (across * TAU).sin() * ramp(0.25, 0.6, noise(40.0, 8))
            }
            Relief::Cracks => {
                let crack = |salt| ramp(0.06, 0.0, (noise(19.0, salt) - 0.5).abs());
                1.02 - 0.16 * crack(7).max(crack(8)) * ramp(0.3, 0.55, noise(45.0, 9))
            }
            Relief::Ledges => {
                let step = (6.0 * noise(42.0, 7)).fract();
                0.95 + 0.16 * step - 0.3 * ramp(0.14, 0.0, step)
            }
        }
    }
}

/// The distance to the nearest disc's edge, negative inside one.
fn gap(discs: &[(Vec2, f32)], at: Vec2) -> f32 {
    discs.iter().fold(1000.0, |gap, &(centre, radius)| gap.min(centre.distance(at) - radius))
}
