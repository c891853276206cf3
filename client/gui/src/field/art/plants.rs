//! What grows on the ground, and what has fallen on it.

use std::f32::consts::{PI, TAU};

use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Size, Skin, Spot, rgb};
use super::noise::{Dice, layered, mix, ramp};

struct Leaf {
    width: f32,
    /// How deeply the edge is lobed, from 0 to 1.
    lobes: f32,
    colours: [Vec3; 2],
    gloss: f32,
    seed: u32,
}

impl Leaf {
    /// Lays the leaf from `stalk` to `tip`. Its width is a share of half that length.
    fn lay(&self, clay: &mut Clay, stalk: Vec2, tip: Vec2) {
        let (half, heading) = (stalk.distance(tip) / 2.0, (tip - stalk).normalize());
        let reach = (heading.abs() + heading.perp().abs() * (self.width + 0.1)) * half;
        clay.shape((stalk + tip) / 2.0, reach, |offset| {
            let mut at = vec2(offset.dot(heading), offset.dot(heading.perp())) / half;
            at.y -= 0.07 * (at.x * 2.0).sin();
            let along = (at.x * 0.5 + 0.5).clamp(0.0, 1.0);
            let rib = (at.x - at.y.abs() * 1.1) * 3.2 + if at.y > 0.0 { 8.0 } else { 8.4 };
            let lobe = 1.0 - self.lobes * (0.5 - 0.5 * (rib * TAU).cos());
            let edge = self.width * (along.powf(0.75) * PI).sin().max(0.0).powf(0.85) * lobe;
            let depth = (edge - at.y.abs()).min(1.0 - at.x.abs()) * half * 0.8;
            let vein = ramp(0.028, 0.008, at.y.abs()).max(0.6 * ramp(0.09, 0.0, (rib - rib.round()).abs()));
            let blotch = ramp(0.3, 0.7, layered(at * 3.0, 3, self.seed));
            let colour = self.colours[0].lerp(self.colours[1], blotch) * (1.0 + 0.3 * vein);
            let slope = vec2(0.16 * (rib * TAU).sin(), 0.2 * at.y.signum() - 0.9 * at.y);
            Spot { depth, slope: heading.rotate(slope), skin: Skin::glossy(colour, self.gloss) }
        });
    }
}

/// A fallen leaf, pale enough to be dyed any autumn colour.
pub fn dead_leaf(size: Size, variant: u32) -> Clay {
    let mut clay = Clay::new(size, 0.04);
    let (width, lobes) = [(0.48, 0.06), (0.52, 0.38), (0.27, 0.0)][variant as usize % 3];
    clay.limb(&[(vec2(-0.94, 0.02), 0.014), (vec2(-0.6, -0.06), 0.012)], Skin::matte(rgb(0xa08a70)));
    let leaf = Leaf { width, lobes, colours: [rgb(0xd8c8a8), rgb(0xa08468)], gloss: 0.05, seed: variant };
    leaf.lay(&mut clay, vec2(-0.74, 0.0), vec2(0.95, 0.0));
    clay
}

pub fn twig(size: Size) -> Clay {
    let mut dice = Dice::new(70);
    let mut clay = Clay::new(size, 0.025);
    let bark = Skin::matte(rgb(0x7d6046));
    let joints: Vec<_> = (0..7)
        .map(|joint| (vec2(joint as f32 * 0.3 - 0.9, dice.between(-0.04, 0.04)), 0.04 - 0.003 * joint as f32))
        .collect();
    for (joint, side) in [(2, 1.0), (4, -1.0)] {
        let from = joints[joint].0;
        clay.limb(&[(from, 0.024), (from + vec2(dice.between(0.15, 0.4), 0.16 * side), 0.011)], bark);
    }
    clay.limb(&joints, bark);
    clay
}

/// Blades that arch out from one root.
pub fn tuft(size: Size, variant: u32) -> Clay {
    let mut dice = Dice::new(variant + 20);
    let mut clay = Clay::new(size, 0.035);
    for blade in 0..26 {
        let height = blade as f32 / 26.0;
        let mut heading = dice.direction();
        let curl = Vec2::from_angle(dice.between(-0.2, 0.2));
        let step = dice.between(0.7, 1.0) * mix(0.22, 0.12, height);
        let mut at = dice.in_disc(0.07);
        let joints = [0.024, 0.036, 0.034, 0.023, 0.004].map(|radius| {
            let joint = (at, radius);
            at += heading * step;
            heading = curl.rotate(heading);
            joint
        });
        let green = rgb(0x4a6e26).lerp(rgb(0x9cb84c), height * dice.between(0.6, 1.0));
        clay.limb(&joints, Skin::glossy(green, 0.12));
    }
    clay
}

pub fn clover(size: Size) -> Clay {
    let mut dice = Dice::new(5);
    let mut clay = Clay::new(size, 0.05);
    for (centre, size) in [(vec2(-0.4, -0.35), 0.22), (vec2(0.45, -0.2), 0.2), (vec2(-0.05, 0.35), 0.27)] {
        let first = dice.direction();
        for leaflet in 0..3 {
            let heading = Vec2::from_angle(leaflet as f32 * TAU / 3.0).rotate(first);
            clay.egg(centre + heading * size, vec2(size, size * 0.85), heading, 0.35, |at| {
                let chevron = ramp(0.16, 0.04, (at.x + at.y.abs() * 0.7 - 0.2).abs());
                Skin::matte(rgb(0x5e8f3e).lerp(rgb(0xb4d096), chevron * 0.6))
            });
        }
    }
    clay
}

/// Its petals take the sprite's colour.
pub fn flower(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.06);
    for petal in 0..11 {
        let heading = Vec2::from_angle(petal as f32 * TAU * 2.0 / 11.0);
        clay.egg(heading * 0.52, vec2(0.38, 0.14), heading, 0.3, |_| Skin::matte(rgb(0xffffff)));
    }
    clay.ball(Vec2::ZERO, 0.24, Skin { colour: rgb(0xe8b22c), gloss: 0.0, dye: 0.0 });
    clay
}

/// The plant that aphids live on.
pub fn rosette(size: Size) -> Clay {
    let mut dice = Dice::new(9);
    let mut clay = Clay::new(size, 0.035);
    for (count, length, light) in [(7, 0.96, 0.8), (5, 0.68, 1.0)] {
        for index in 0..count {
            let heading = Vec2::from_angle((index as f32 + dice.between(-0.15, 0.15)) / count as f32 * TAU + length);
            let colours = [rgb(0x3f8038) * light, rgb(0x2c6434) * light];
            let leaf = Leaf { width: 0.5, lobes: 0.08, colours, gloss: 0.14, seed: index };
            leaf.lay(&mut clay, heading * 0.02, heading * length * dice.between(0.88, 1.0));
        }
    }
    clay
}

pub fn lily_pad(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.06);
    clay.shape(Vec2::ZERO, Vec2::ONE, |at| {
        let notch = if at.x > 0.0 { at.y.abs() - 0.2 * at.x } else { at.length() };
        let vein = ramp(0.93, 1.0, (at.to_angle() * 13.0).cos());
        let colour = rgb(0x4c8a3c).lerp(rgb(0x8fb552), 0.4 * vein + 0.5 * ramp(0.7, 0.9, at.length()));
        let slope = at * (0.15 - 0.6 * ramp(0.7, 0.9, at.length()));
        Spot { depth: (0.88 - at.length()).min(notch), slope, skin: Skin::glossy(colour, 0.2) }
    });
    clay
}

pub fn toadstool(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.1);
    for (centre, radius) in [(vec2(0.5, -0.42), 0.3), (vec2(-0.16, 0.14), 0.62)] {
        clay.egg(centre, Vec2::splat(radius), Vec2::X, 0.0, |at| {
            let cap = rgb(0x6c3020).lerp(rgb(0x98603c), at.length());
            Skin::glossy(cap.lerp(rgb(0xc8b898), ramp(0.68, 0.74, layered(at * 5.0, 1, 3))), 0.15)
        });
    }
    clay
}

/// An empty shell.
pub fn snail(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.035);
    for step in 0..44 {
        let (turn, size) = (step as f32 * 0.36, 0.958_f32.powi(step));
        let band = if step % 3 == 0 { rgb(0x6c543c) } else { rgb(0xa8946c) };
        clay.ball(Vec2::from_angle(turn) * 0.5 * size, 0.4 * size, Skin::glossy(band, 0.2));
    }
    clay
}
