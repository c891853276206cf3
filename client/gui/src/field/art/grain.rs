//! The fine grain that is tiled over all the ground.

use std::ops::Range;

use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Skin, Spot};
use super::noise::{Dice, mix};
use super::texture::Texture;

pub const SIZE: usize = 1024;
/// The tile is baked in this many bands of rows.
pub const BANDS: usize = 8;

/// Red is the light on bare soil, green the light on moss, blue the moss's height, and alpha the soil's tint.
pub fn band(size: usize, rows: Range<usize>) -> Texture {
    let (soil, moss) = (soil(Clay::tile(size, rows.clone())), moss(Clay::tile(size, rows)));
    let byte = |value: f32| (value * 255.0) as u8;
    let texels = soil.texels.iter().zip(&moss.texels);
    let texels = texels.map(|(soil, moss)| {
        let (soil_light, moss_light) = (soil.lit(Vec3::ONE).x, moss.lit(Vec3::ONE).x);
        [byte(soil_light), byte(moss_light), byte(moss.skin.colour.y), byte(soil.skin.colour.y)]
    });
    Texture::new(size, texels.collect())
}

fn soil(mut clay: Clay) -> Clay {
    let mut dice = Dice::new(1);
    clay.wash(|_| (Vec3::new(0.5, 0.3, 0.0), 1.0));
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

fn moss(mut clay: Clay) -> Clay {
    const SPRIGS: u32 = 6400;
    let mut dice = Dice::new(2);
    clay.wash(|_| (Vec3::new(0.3, 0.0, 0.0), 1.0));
    clay.contact_shadow = 0.003;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_join_into_the_tile_that_is_baked_whole() {
        let texels = |rows| band(64, rows).levels.remove(0);
        assert!([texels(0..24), texels(24..64)].concat() == texels(0..64));
    }
}
