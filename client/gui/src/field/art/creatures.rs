//! The parts of a beetle and a spider. They are large enough to need real joints, so each frame puts them together.

use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Size, Skin, rgb};
use super::noise::{Dice, mix, ramp, smooth};

const HORN: Skin = Skin::glossy(rgb(0x48281c), 0.3);
const EYE: Skin = Skin { colour: rgb(0x0a0708), gloss: 1.0, dye: 0.0 };
const FUR: [Vec3; 3] = [rgb(0x2c2018), rgb(0x86643e), rgb(0xe8d0a0)];

/// Bronze-green, which is no colony's colour. `out` runs from the middle of a plate to its rim.
pub(super) fn shell(out: f32) -> Vec3 {
    rgb(0x7c9450).lerp(rgb(0x38241c), ramp(0.2, 1.0, out))
}

/// The same stag beetle as `food::beetle`, without its legs and antlers.
pub fn beetle_body(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.04);

    for side in [-1.0, 1.0] {
        clay.egg(vec2(-0.29, 0.255 * side), vec2(0.66, 0.29), Vec2::from_angle(0.04 * side), 0.25, |at| {
            let (rib, pit) = ((at.y * 16.0).sin() * 0.5 + 0.5, smooth(at * vec2(26.0, 12.0), 3));
            Skin::glossy(shell(at.length()) * mix(0.7, 1.1, rib) * mix(0.85, 1.1, pit), 0.7 * rib * pit)
        });
    }
    clay.egg(vec2(0.25, 0.0), vec2(0.1, 0.09), Vec2::X, 0.6, |_| HORN);
    clay.egg(vec2(0.78, 0.0), vec2(0.16, 0.26), Vec2::X, 0.1, |_| HORN);
    for side in [-1.0, 1.0] {
        clay.ball(vec2(0.82, 0.22 * side), 0.05, EYE);
    }
    clay.egg(vec2(0.47, 0.0), vec2(0.24, 0.41), Vec2::X, -0.15, |at| {
        Skin::glossy(shell(at.length()) * mix(0.72, 0.86, smooth(at * 14.0, 3)), 0.35)
    });
    clay
}

/// It is rooted at the middle of the left edge, and hooks toward -`side`.
pub fn antler(size: Size, side: f32) -> Clay {
    let mut clay = Clay::new(size, 0.06);
    let mut limb = |joints: &[(f32, f32, f32)]| {
        clay.limb(&Vec::from_iter(joints.iter().map(|&(x, y, radius)| (vec2(x, y * side), radius))), HORN.shaded(1.35));
    };
    limb(&[(-0.2, 0.2, 0.1), (-0.05, -0.2, 0.02)]);
    limb(&[(0.35, 0.14, 0.07), (0.42, -0.14, 0.015)]);
    limb(&[(-0.78, 0.0, 0.17), (-0.25, 0.24, 0.14), (0.4, 0.16, 0.1), (0.88, -0.26, 0.025)]);
    clay
}

/// A wolf spider's two parts, with its stripe and its eight eyes.
pub fn spider_body(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.04);
    let fur = |at: Vec2, shade: f32| {
        let [dark, brown, pale] = FUR;
        let colour = dark.lerp(brown, ramp(0.0, 0.5, shade)).lerp(pale, ramp(0.5, 1.0, shade));
        Skin::glossy(colour * mix(0.72, 1.2, smooth(at * vec2(9.0, 34.0), 7)), 0.12)
    };
    let mut dice = Dice::new(3);
    for _ in 0..70 {
        let way = dice.direction();
        let root = vec2(-0.38, 0.0) + way * vec2(0.5, 0.4);
        clay.limb(&[(root, 0.012), (root + (way - Vec2::X * 0.5) * 0.065, 0.004)], Skin::matte(FUR[1]));
    }
    clay.egg(vec2(-0.38, 0.0), vec2(0.52, 0.42), Vec2::X, -0.12, |at| {
        let chevron = ramp(0.5, 0.9, ((at.x - at.y.abs() * 0.9) * 13.0).sin()) * ramp(0.75, 0.4, at.y.abs());
        let heart = ramp(0.2, 0.1, at.y.abs() + 0.35 * (at.x - 0.5).abs());
        fur(at, mix(0.3 + 0.6 * chevron * ramp(0.45, 0.2, at.x), 0.0, heart))
    });
    clay.egg(vec2(0.47, 0.0), vec2(0.4, 0.31), Vec2::X, -0.2, |at| {
        fur(at, 0.15 + 0.8 * ramp(0.24, 0.1, at.y.abs()) + 0.6 * ramp(0.72, 0.9, at.length()))
    });
    for side in [-1.0, 1.0] {
        for (x, y, radius) in [(0.62, 0.13, 0.034), (0.73, 0.07, 0.052), (0.82, 0.03, 0.022), (0.8, 0.1, 0.022)] {
            clay.ball(vec2(x, y * side), radius, EYE);
        }
    }
    clay
}

/// One bone of a leg, thick at its left end. It is white, to be dyed. A spider's is banded and bristly.
pub fn shin(size: Size, is_hairy: bool) -> Clay {
    let mut clay = Clay::new(size, 0.04);
    let spines = if is_hairy { 16 } else { 4 };
    for spine in 0..spines {
        let root = vec2(mix(-0.75, 0.7, spine as f32 / spines as f32), 0.0);
        let side = if spine % 2 == 0 { 1.0 } else { -1.0 };
        clay.limb(&[(root, 0.035), (root + vec2(0.18, 0.21 * side), 0.008)], Skin::matte(rgb(0x9a9a9a)));
    }
    let skin = Skin::glossy(rgb(0xffffff), if is_hairy { 0.1 } else { 0.25 });
    clay.limb(&[(vec2(-0.82, 0.0), 0.15), (vec2(0.86, 0.0), 0.1)], skin);
    for band in [-0.35, 0.45].into_iter().filter(|_| is_hairy) {
        clay.egg(vec2(band, 0.0), vec2(0.2, 0.135 - 0.03 * band), Vec2::X, 0.0, |_| skin.shaded(0.4));
    }
    clay
}

/// One of a herd: a woolly aphid.
pub fn woolly(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.07);
    let wool = Skin::glossy(rgb(0xfff0f4), 0.1);
    for (x, side) in [-0.5, -0.25, 0.0, 0.25].into_iter().flat_map(|x| [(x, -1.0), (x, 1.0)]) {
        clay.limb(&[(vec2(x, 0.0), 0.1), (vec2(x * 1.4 - 0.12, 0.62 * side), 0.04)], wool.shaded(0.85));
    }
    clay.ball(vec2(0.58, 0.0), 0.2, Skin::glossy(rgb(0xb06a7c), 0.5));
    clay.egg(vec2(-0.1, 0.0), vec2(0.66, 0.44), Vec2::X, -0.15, |at| wool.shaded(0.88 + 0.12 * (at.x * 13.0).sin()));
    clay
}
