//! Stones and nest mounds.

use bevy::math::{Vec2, vec2};

use super::clay::{Clay, Size, Skin, Spot, rgb};
use super::noise::{Dice, layered, mix, ramp, smooth};

/// The share of a stone's picture that the stone itself fills.
pub const STONE_RADIUS: f32 = 0.88;

/// A boulder is nearly round, as ants feel it to be. Its top is chipped into facets.
pub fn stone(size: Size, variant: u32, roughness: f32) -> Clay {
    let mut dice = Dice::new(variant + 40);
    let facets: Vec<Vec2> = (0..22).map(|_| dice.in_disc(0.95)).collect();
    let mut clay = Clay::new(size, 0.07);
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
pub fn mound(size: Size) -> Clay {
    const HOLE: f32 = 0.15;
    const RIM: f32 = 0.33;
    let mut dice = Dice::new(3);
    let mut clay = Clay::new(size, 0.008);
    clay.wash(|at| (rgb(0x8a6238), ramp(0.85, 0.55, at.length())));
    for _ in 0..7000 {
        let out = HOLE + 0.8 * dice.between(0.0, 1.0) * dice.between(0.35, 1.0);
        let skin = Skin::matte(rgb(0xb4834c).lerp(rgb(0xe0bb80), dice.between(0.0, 1.0).powi(2)));
        let radius = dice.between(0.007, 0.018);
        clay.egg(dice.direction() * out, vec2(radius * 1.25, radius), dice.direction(), 0.0, |_| skin);
    }
    let (width, half) = (clay.width, clay.width as f32 / 2.0);
    for (index, texel) in clay.texels.iter_mut().enumerate() {
        let at = vec2((index % width) as f32 + 0.5 - half, half - 0.5 - (index / width) as f32) / half;
        let out = at.length();
        let steepness = mix(-0.7, 0.62, ramp(RIM - 0.07, RIM + 0.07, out)) * ramp(0.95, 0.5, out);
        texel.slope = texel.slope * 0.4 + at / out * steepness * texel.cover;
    }
    clay.wash(|at| (rgb(0x080402), ramp(HOLE + 0.11, HOLE - 0.02, at.length() + 0.04 * (smooth(at * 9.0, 1) - 0.5))));
    clay
}
