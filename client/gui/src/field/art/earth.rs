//! Stones, nest mounds, and the fine grain that is tiled over all the ground.

use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Skin, Spot, rgb};
use super::noise::{Dice, layered, mix, ramp, smooth};

/// The share of a stone's picture that the stone itself fills.
pub const STONE_RADIUS: f32 = 0.88;
pub const GRAIN_SIZE: usize = 1024;

/// A boulder is nearly round, as ants feel it to be. Its top is chipped into facets.
pub fn stone(variant: u32, size: usize, roughness: f32) -> Clay {
    let mut dice = Dice::new(variant + 40);
    let facets: Vec<Vec2> = (0..22).map(|_| dice.in_disc(0.95)).collect();
    let mut clay = Clay::new(size, size, 0.07);
    clay.shape(Vec2::ZERO, Vec2::ONE, |at| {
        let radius = STONE_RADIUS * (1.0 + roughness * (layered(at.normalize_or_zero() * 1.8, 3, variant) - 0.55));
        let out = at.length() / radius;
        let grain = layered(at * 16.0, 3, variant);
        let warped = at + (Vec2::new(smooth(at * 4.0, 1), smooth(at * 4.0, 2)) - 0.5) * 0.14;
        let (mut facet, mut nearest, mut second) = (Vec2::ZERO, f32::MAX, f32::MAX);
        for &centre in &facets {
            let distance = centre.distance(warped);
            second = second.min(distance.max(nearest));
            if distance < nearest {
                (facet, nearest) = (centre, distance);
            }
        }
        let flat = ramp(0.0, 0.03, second - nearest);
        let bumps = vec2(grain - 0.5, smooth(at * 30.0, 7) - 0.5) * 0.3;
        let tilt = facet * 0.6 + Dice::new(facet.x.to_bits()).in_disc(0.3);
        let slope = (at * 0.6).lerp(tilt, flat) + at * 0.45 * ramp(0.8, 1.0, out) + bumps;
        let crack = ramp(0.014, 0.0, second - nearest) * ramp(0.45, 0.65, smooth(at * 2.5, variant + 5));
        let rock = rgb(0x7f7d78).lerp(rgb(0xaaa493), layered(at * 2.5, 3, variant + 3)) * mix(0.82, 1.14, grain);
        let lichen = ramp(0.6, 0.66, layered(at * 3.0, 4, variant + 9) + 0.1 * (grain - 0.5));
        let colour = rock.lerp(rgb(0x87984e) * mix(0.6, 1.25, grain), lichen * 0.8)
            * (1.0 - 0.3 * ramp(0.8, 1.0, out) - 0.45 * crack);
        Spot { depth: radius - at.length(), slope: slope.clamp_length_max(0.95), skin: Skin::glossy(colour, 0.05) }
    });
    clay
}

/// A crater of crumbs round a dark shaft.
pub fn mound() -> Clay {
    const HOLE: f32 = 0.15;
    const RIM: f32 = 0.33;
    let mut dice = Dice::new(3);
    let mut clay = Clay::new(512, 512, 0.008);
    clay.wash(|at| (rgb(0x8a6238), ramp(0.85, 0.55, at.length())));
    for _ in 0..7000 {
        let out = HOLE + 0.8 * dice.between(0.0, 1.0) * dice.between(0.35, 1.0);
        let skin = Skin::matte(rgb(0xb4834c).lerp(rgb(0xe0bb80), dice.between(0.0, 1.0).powi(2)));
        let radius = dice.between(0.007, 0.018);
        clay.egg(dice.direction() * out, vec2(radius * 1.25, radius), dice.direction(), 0.0, |_| skin);
    }
    for (index, texel) in clay.texels.iter_mut().enumerate() {
        let at = vec2((index % 512) as f32 - 255.5, 255.5 - (index / 512) as f32) / 256.0;
        let out = at.length();
        let steepness = mix(-0.7, 0.62, ramp(RIM - 0.07, RIM + 0.07, out)) * ramp(0.95, 0.5, out);
        texel.slope = texel.slope * 0.4 + at / out * steepness * texel.cover;
    }
    clay.wash(|at| (rgb(0x080402), ramp(HOLE + 0.11, HOLE - 0.02, at.length() + 0.04 * (smooth(at * 9.0, 1) - 0.5))));
    clay
}

/// Red is the light on bare soil, green the light on moss, blue the moss's height, and alpha the soil's tint.
pub fn grain() -> Vec<[u8; 4]> {
    let (soil, moss) = rayon::join(soil, moss);
    let byte = |value: f32| (value * 255.0) as u8;
    let texels = soil.texels.iter().zip(&moss.texels);
    texels
        .map(|(soil, moss)| {
            let (soil_light, moss_light) = (soil.lit(Vec3::ONE).x, moss.lit(Vec3::ONE).x);
            [byte(soil_light), byte(moss_light), byte(moss.skin.colour.y), byte(soil.skin.colour.y)]
        })
        .collect()
}

fn tile(contact_shadow: f32, base: Vec3) -> Clay {
    let mut clay = Clay::new(GRAIN_SIZE, GRAIN_SIZE, contact_shadow);
    clay.tiles = true;
    clay.wash(|_| (base, 1.0));
    clay
}

fn soil() -> Clay {
    let mut dice = Dice::new(1);
    let mut clay = tile(0.0, Vec3::new(0.5, 0.3, 0.0));
    for (count, small, large, relief) in
        [(5000, 0.008, 0.03, 0.36), (26_000, 0.002, 0.0065, 0.7), (900, 0.004, 0.012, 1.0)]
    {
        clay.contact_shadow = if relief > 0.8 { 0.004 } else { 0.0 };
        for _ in 0..count {
            let radius = dice.between(small, large);
            let light = 0.5 + relief * dice.between(-0.12, 0.16);
            let skin = Skin::matte(Vec3::new(light, 0.3 + relief * dice.between(-0.3, 0.7), 0.0));
            let squash = vec2(dice.between(1.0, 1.5), dice.between(1.0, 1.5));
            clay.shape(dice.in_box(Vec2::ONE), Vec2::splat(radius), |at| {
                let at = at * squash;
                Spot { depth: radius - at.length(), slope: at / radius * relief * 0.8, skin }
            });
        }
    }
    // Fallen needles and scraps of root.
    clay.contact_shadow = 0.002;
    for _ in 0..420 {
        let skin = Skin::matte(Vec3::new(dice.between(0.38, 0.7), 0.0, 0.0));
        clay.egg(dice.in_box(Vec2::ONE), vec2(dice.between(0.01, 0.035), 0.002), dice.direction(), 0.0, |_| skin);
    }
    clay
}

fn moss() -> Clay {
    const SPRIGS: u32 = 6400;
    let mut dice = Dice::new(2);
    let mut clay = tile(0.003, Vec3::new(0.3, 0.0, 0.0));
    for sprig in 0..SPRIGS {
        let height = mix(0.1, 1.0, (sprig as f32 / SPRIGS as f32).powi(2));
        let centre = dice.in_box(Vec2::ONE);
        for _ in 0..5 {
            let (heading, length) = (dice.direction(), dice.between(0.007, 0.015));
            let skin = Skin::matte(Vec3::new(mix(0.42, 0.76, height) * dice.between(0.9, 1.1), height, 0.0));
            clay.egg(centre + heading * length, vec2(length, 0.0042), heading, -0.3, |_| skin);
        }
    }
    clay
}
