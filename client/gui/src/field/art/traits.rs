//! What a trait adds to an ant. Each picture is laid over the body, so no pose has to be drawn twice.

use antfront_sim::Trait;
use bevy::math::{Vec2, vec2};

use super::ant::Anatomy;
use super::clay::{Clay, Size, Skin, rgb};
use super::noise::ramp;

/// It keeps its colour on any colony's ant.
const fn own(colour: u32, gloss: f32) -> Skin {
    Skin { colour: rgb(colour), gloss, dye: 0.0 }
}

/// What is large takes the colony's colour, or a crowd with one trait would hide whose it is.
const fn dyed(colour: u32, gloss: f32, dye: f32) -> Skin {
    Skin { colour: rgb(colour), gloss, dye }
}

const IVORY: Skin = own(0xe2c48c, 0.3);
const HORN: Skin = own(0x30201a, 0.3);
const MARKING: Skin = dyed(0xffffff, 0.2, 1.0);
const STEEL: Skin = dyed(0xd0d8e0, 0.6, 0.7);
const VENOM: Skin = own(0xb83020, 0.4);
const ACID: Skin = own(0xd6f55a, 0.9);

pub fn mark(size: Size, gift: Trait) -> Clay {
    let (mut clay, body) = (Clay::new(size, 0.035), Anatomy::of(gift.caste()));
    let (gaster, head) = (vec2(body.gaster_centre(), 0.0), body.head_centre());
    let pair = |clay: &mut Clay, joints: &[(f32, f32, f32)], skin| {
        for side in [-1.0, 1.0] {
            clay.limb(&Vec::from_iter(joints.iter().map(|&(x, y, radius)| (vec2(x, y * side), radius))), skin);
        }
    };
    match gift {
        Trait::Honeypot => clay.egg(gaster - vec2(0.05, 0.0), vec2(0.38, 0.37), Vec2::X, 0.0, |at| {
            // The swollen gaster has pulled its plates apart.
            let is_plate = at.y.abs() < 0.4 && (at.x * 1.6 + 4.2).fract() < 0.4;
            if is_plate { HORN } else { dyed(0xfff0d0, 0.7, 0.92) }
        }),
        Trait::Trail => {
            for (behind, radius) in [(0.42, 0.045), (0.31, 0.07), (0.14, 0.12)] {
                clay.ball(gaster - vec2(behind, 0.0), radius, own(0x7cf4ff, 0.8));
            }
        }
        Trait::Sting => {
            clay.limb(&[(vec2(-0.68, 0.0), 0.075), (vec2(-0.96, 0.0), 0.01)], IVORY);
            clay.egg(gaster - vec2(0.15, 0.0), vec2(0.12, 0.15), Vec2::X, 0.3, |_| VENOM);
        }
        Trait::Carapace => {
            pair(&mut clay, &[(0.08, 0.1, 0.06), (-0.04, 0.3, 0.01)], STEEL);
            for (x, width) in [(-0.44, 0.2), (-0.3, 0.17), (-0.06, 0.14), (0.08, 0.17)] {
                clay.egg(vec2(x, 0.0), vec2(0.09, width), Vec2::X, 0.2, |_| STEEL);
            }
        }
        Trait::Spring => {
            pair(&mut clay, &[(-0.32, 0.44, 0.03), (-0.66, 0.36, 0.018)], own(0xffe24a, 0.4));
            pair(&mut clay, &[(-0.06, 0.12, 0.075), (-0.32, 0.44, 0.04)], own(0xffe24a, 0.6));
        }
        Trait::Snap => {
            pair(&mut clay, &[(head.x - 0.14, 0.1, 0.1), (head.x + 0.1, 0.11, 0.07)], MARKING);
            pair(&mut clay, &[(head.x - 0.14, 0.14, 0.04), (head.x - 0.3, 0.28, 0.008)], VENOM);
        }
        Trait::Spray => {
            pair(&mut clay, &[(-0.64, 0.17, 0.075), (-0.86, 0.32, 0.035)], MARKING);
            pair(&mut clay, &[(-0.86, 0.32, 0.05), (-0.88, 0.34, 0.05)], ACID);
        }
        Trait::LongShot => {
            clay.limb(&[(vec2(-0.82, 0.0), 0.08), (vec2(-0.5, 0.0), 0.055), (vec2(0.1, 0.0), 0.04)], HORN);
            clay.ball(vec2(0.14, 0.0), 0.075, ACID);
        }
        Trait::DoorHead => clay.egg(head + vec2(0.03, 0.0), vec2(0.26, 0.37), Vec2::X, 0.0, |at| {
            let ridges = 0.9 + 0.1 * (at.length() * 19.0).sin();
            if at.length() > 0.76 {
                STEEL
            } else {
                Skin::glossy(rgb(0xffffff), 0.3).shaded(ridges * ramp(-1.6, 0.8, at.length()))
            }
        }),
        Trait::Crusher => {
            pair(
                &mut clay,
                &[(0.4, 0.26, 0.1), (0.66, 0.33, 0.085), (0.86, 0.22, 0.05), (0.94, 0.07, 0.012)],
                own(0x8c4020, 0.3),
            );
            pair(&mut clay, &[(0.8, 0.26, 0.055), (0.86, 0.22, 0.05), (0.94, 0.07, 0.012)], IVORY);
            pair(&mut clay, &[(0.68, 0.26, 0.04), (0.74, 0.12, 0.008)], IVORY);
        }
        _ => {}
    }
    clay
}
