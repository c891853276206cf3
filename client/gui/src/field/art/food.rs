//! What ants eat, and the brood that it becomes.

use bevy::math::{Vec2, vec2};

use super::clay::{Clay, Size, Skin, rgb};
use super::creatures::shell;
use super::noise::{mix, ramp};

pub fn seed(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.12);
    clay.egg(Vec2::ZERO, vec2(0.85, 0.42), Vec2::X, -0.3, |at| {
        let crease = ramp(0.2, 0.0, at.y.abs());
        Skin::glossy(rgb(0xf7dc94).lerp(rgb(0xb98240), 0.7 * crease + 0.3 * ramp(0.4, 1.0, at.x)), 0.3)
    });
    clay
}

pub fn aphid(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.09);
    let skin = Skin::glossy(rgb(0xd4f08a), 0.6);
    for side in [-1.0, 1.0] {
        for (hip, foot) in [(0.25, 0.6), (0.0, 0.05), (-0.2, -0.6)] {
            clay.limb(&[(vec2(hip, 0.0), 0.05), (vec2(foot, 0.62 * side), 0.025)], skin.shaded(0.7));
        }
    }
    clay.ball(vec2(0.52, 0.0), 0.2, skin.shaded(0.85));
    clay.egg(vec2(-0.12, 0.0), vec2(0.62, 0.42), Vec2::X, -0.25, |at| skin.shaded(0.94 + 0.06 * (at.x * 14.0).sin()));
    for side in [-1.0, 1.0] {
        clay.ball(vec2(0.6, 0.13 * side), 0.05, Skin::matte(rgb(0x501810)));
    }
    clay
}

/// A scrap of prey, with a shard of shell on it.
pub fn meat(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.1);
    for (at, radius) in [(vec2(-0.1, -0.42), 0.4), (vec2(-0.15, 0.4), 0.42), (vec2(0.1, 0.0), 0.5)] {
        clay.ball(at, radius, Skin::glossy(rgb(0xe08868), 0.2));
    }
    clay.egg(vec2(0.3, 0.05), vec2(0.72, 0.32), Vec2::from_angle(1.3), 0.5, |_| Skin::glossy(shell(0.0), 0.7));
    clay
}

/// A shiny bead to dye: honeydew, acid or an egg.
pub fn bead(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.14);
    clay.ball(Vec2::ZERO, 0.8, Skin::glossy(rgb(0xffffff), 0.9));
    clay
}

/// A dead stag beetle, with `eaten` of its four quarters gone.
pub fn beetle(size: Size, eaten: u32) -> Clay {
    let mut clay = Clay::new(size, 0.025);
    let horn = Skin::glossy(rgb(0x4a2c22), 0.6);
    let wing = |at: Vec2| {
        let sheen = shell(at.length());
        Skin::glossy(sheen * mix(0.86, 1.05, (at.y * 16.0).sin() * 0.5 + 0.5), 0.9)
    };
    for side in [-1.0, 1.0] {
        let mirrored = |joints: [(f32, f32, f32); 4]| joints.map(|(x, y, radius)| (vec2(x, y * side), radius));
        clay.limb(&mirrored([(0.25, 0.1, 0.04), (0.36, 0.42, 0.03), (0.55, 0.5, 0.022), (0.62, 0.4, 0.01)]), horn);
        if eaten < 3 {
            clay.limb(&mirrored([(0.0, 0.1, 0.04), (0.02, 0.55, 0.03), (-0.18, 0.66, 0.022), (-0.3, 0.6, 0.01)]), horn);
            clay.limb(
                &mirrored([(-0.2, 0.1, 0.04), (-0.45, 0.52, 0.03), (-0.72, 0.52, 0.022), (-0.8, 0.4, 0.01)]),
                horn,
            );
        }
        clay.limb(&mirrored([(0.52, 0.09, 0.05), (0.7, 0.2, 0.04), (0.86, 0.16, 0.028), (0.94, 0.04, 0.008)]), horn);
        clay.limb(&[(vec2(0.72, 0.19 * side), 0.025), (vec2(0.76, 0.08 * side), 0.006)], horn);
    }
    let rings = [7, 7, 5, 2][eaten as usize];
    for ring in (0..rings).rev() {
        let radii = vec2(0.11, 0.33 - 0.0045 * (ring * ring) as f32);
        clay.egg(vec2(-0.02 - 0.11 * ring as f32, 0.0), radii, Vec2::X, 0.0, |_| Skin::glossy(rgb(0xe0a078), 0.4));
    }
    for side in [-1.0, 1.0].into_iter().skip(eaten as usize) {
        clay.egg(vec2(-0.35, 0.18 * side), vec2(0.5, 0.205), Vec2::from_angle(0.04 * side), 0.25, wing);
    }
    clay.egg(vec2(0.47, 0.0), vec2(0.12, 0.18), Vec2::X, 0.1, |_| horn);
    clay.egg(vec2(0.23, 0.0), vec2(0.18, 0.29), Vec2::X, -0.15, |at| wing(vec2(at.length(), 0.0)).shaded(0.8));
    clay
}
