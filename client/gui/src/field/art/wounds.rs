//! What a fight does to a body, and acid in the air.

use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Size, Skin, rgb};
use super::noise::{Dice, layered, ramp};

/// A split in a shell, with blood welling from it. An ant's is pale.
pub fn gash(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.12);
    let split = [(-0.75, 0.5, 0.04), (-0.2, 0.15, 0.2), (0.1, -0.2, 0.24), (0.7, -0.45, 0.04)];
    clay.limb(&split.map(|(x, y, radius)| (vec2(x, y), radius)), Skin::matte(rgb(0x1c0c08)));
    clay.ball(vec2(0.0, -0.05), 0.2, Skin::glossy(rgb(0xe8d8a0), 0.9));
    clay
}

/// Acid that is eating at a shell.
pub fn froth(size: Size) -> Clay {
    let (mut clay, mut dice) = (Clay::new(size, 0.03), Dice::new(4));
    for _ in 0..9 {
        clay.ball(dice.in_disc(0.7), dice.between(0.08, 0.19), Skin::glossy(rgb(0xffffff), 0.9));
    }
    clay
}

/// A jet from the left that breaks into mist.
pub fn spray(size: Size) -> Clay {
    let (mut clay, mut dice) = (Clay::new(size, 0.0), Dice::new(6));
    let width = |along: f32| 0.015 + 0.26 * along * along;
    clay.wash(|at| {
        let along = at.x * 0.5 + 0.5;
        let streaks = 0.4 + layered(vec2(at.x * 2.5, at.y / width(along) * 2.5), 2, 1);
        (Vec3::ONE, ramp(width(along), 0.0, at.y.abs()) * ramp(1.0, 0.7, along) * (0.9 - 0.55 * along) * streaks)
    });
    for _ in 0..46 {
        let along = dice.between(0.1, 0.92).sqrt();
        let at = vec2(2.0 * along - 1.0, dice.between(-0.9, 0.9) * width(along));
        clay.egg(at, vec2(2.4, 1.0) * dice.between(0.006, 0.015), Vec2::X, 0.4, |_| Skin::matte(Vec3::ONE));
    }
    clay
}
