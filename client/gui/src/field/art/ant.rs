//! The anatomy of each caste, and the poses that it is drawn in. Every ant faces +x.

use std::f32::consts::{PI, TAU};

use antfront_sim::Caste;
use bevy::math::{Vec2, Vec3, vec2};

use super::clay::{Clay, Size, Skin, Spot, rgb};
use super::noise::{mix, ramp, smooth};

pub const WALK_FRAMES: usize = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Pose {
    Walk(usize),
    /// Standing, with the antennae to one side or the other.
    Feel(bool),
    Threaten,
    Strike,
    Leap,
    Dead,
}

impl Pose {
    pub const COUNT: usize = WALK_FRAMES + 6;

    pub fn all() -> impl Iterator<Item = Self> {
        let still = [Self::Feel(false), Self::Feel(true), Self::Threaten, Self::Strike, Self::Leap, Self::Dead];
        (0..WALK_FRAMES).map(Self::Walk).chain(still)
    }

    /// Its place in [`Pose::all`].
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Walk(frame) => frame % WALK_FRAMES,
            Self::Feel(left) => WALK_FRAMES + usize::from(left),
            Self::Threaten => WALK_FRAMES + 2,
            Self::Strike => WALK_FRAMES + 3,
            Self::Leap => WALK_FRAMES + 4,
            Self::Dead => WALK_FRAMES + 5,
        }
    }
}

/// A crowd is a tangle unless all its limbs are drawn first, and all its bodies over them.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Part {
    Whole,
    Limbs,
    Body,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Whole, Self::Limbs, Self::Body];
}

/// Lengths are in halves of the picture's width.
pub struct Anatomy {
    /// Half the picture's width on the field, in u.
    pub half_length: f32,
    gaster: Vec2,
    gaster_taper: f32,
    thorax_width: f32,
    head: Vec2,
    leg_reach: f32,
    jaw_length: f32,
    jaw_thickness: f32,
    /// How far a jaw bends inward over its length, in radians.
    jaw_hook: f32,
    /// The angle of a jaw at rest, from straight ahead.
    jaw_gape: f32,
}

const WAIST: f32 = -0.2;
const NECK: f32 = 0.2;

impl Anatomy {
    #[rustfmt::skip]
    pub const fn of(caste: Caste) -> Self {
        match caste {
            Caste::Worker => Self { half_length: 0.92, gaster: vec2(0.28, 0.225), gaster_taper: 0.1, thorax_width: 0.11,
                head: vec2(0.16, 0.16), leg_reach: 0.86, jaw_length: 0.11, jaw_thickness: 0.034, jaw_hook: 1.4, jaw_gape: 0.3 },
            Caste::Soldier => Self { half_length: 1.12, gaster: vec2(0.26, 0.19), gaster_taper: 0.18, thorax_width: 0.11,
                head: vec2(0.18, 0.19), leg_reach: 1.0, jaw_length: 0.38, jaw_thickness: 0.04, jaw_hook: 2.0, jaw_gape: 0.75 },
            Caste::TrapJaw => Self { half_length: 1.28, gaster: vec2(0.25, 0.14), gaster_taper: 0.3, thorax_width: 0.09,
                head: vec2(0.22, 0.13), leg_reach: 0.95, jaw_length: 0.42, jaw_thickness: 0.036, jaw_hook: 0.12, jaw_gape: 1.4 },
            Caste::Spitter => Self { half_length: 1.12, gaster: vec2(0.35, 0.285), gaster_taper: 0.3, thorax_width: 0.1,
                head: vec2(0.135, 0.14), leg_reach: 0.9, jaw_length: 0.1, jaw_thickness: 0.03, jaw_hook: 1.2, jaw_gape: 0.3 },
            Caste::Major => Self { half_length: 1.85, gaster: vec2(0.22, 0.18), gaster_taper: 0.05, thorax_width: 0.125,
                head: vec2(0.25, 0.31), leg_reach: 0.92, jaw_length: 0.26, jaw_thickness: 0.07, jaw_hook: 1.5, jaw_gape: 0.5 },
        }
    }

    /// Where the colony's marking sits, along the body.
    pub const fn gaster_centre(&self) -> f32 {
        WAIST - 0.03 - self.gaster.x
    }

    pub const fn gaster_width(&self) -> f32 {
        self.gaster.y
    }

    pub(super) fn head_centre(&self) -> Vec2 {
        vec2(NECK + self.head.x * 0.85, 0.0)
    }
}

/// The only part that takes the colony's colour.
const MARKING: Skin = Skin::glossy(rgb(0xffffff), 0.1);
const LEG: Skin = chitin(rgb(0x6e4a2c));
const JAW: Skin = Skin { colour: rgb(0xe2c48c), gloss: 0.3, dye: 0.0 };
const EYE: Skin = Skin { colour: rgb(0x0c0806), gloss: 1.0, dye: 0.0 };
const ACID: Skin = Skin { colour: rgb(0xd6f55a), gloss: 0.9, dye: 0.0 };

const fn chitin(colour: Vec3) -> Skin {
    Skin { colour, gloss: 0.26, dye: 0.0 }
}

/// Each caste's head has a shade of its own, which tells it in a crowd that hides its outline.
fn shell(caste: Caste) -> Skin {
    chitin(rgb([0x5a3c26, 0x96401e, 0x382c2a, 0xb8843c, 0x5c2016][caste.index()]))
}

/// Chitin is pitted, and dull in its pits. `at` is on the unit disc.
fn pitted(skin: Skin, at: Vec2) -> Skin {
    let pit = smooth(at * 7.0, 2);
    Skin { gloss: skin.gloss * (0.4 + 1.2 * pit), ..skin.shaded(0.88 + 0.24 * pit) }
}

pub fn ant(size: Size, caste: Caste, pose: Pose, part: Part) -> Clay {
    let body = Anatomy::of(caste);
    let mut clay = Clay::new(size, 0.008);
    let cycle = if let Pose::Walk(frame) = pose { frame as f32 / WALK_FRAMES as f32 * TAU } else { 0.0 };
    for side in [-1.0, 1.0] {
        if part != Part::Body {
            legs(&mut clay, &body, pose, cycle, side);
            antenna(&mut clay, &body, pose, cycle, side);
        }
        if part != Part::Limbs {
            jaw(&mut clay, &body, pose, side);
        }
    }
    if part != Part::Limbs {
        // A wide dark edge keeps each body apart from its neighbours in a crowd.
        clay.contact_shadow = 0.055;
        trunk(&mut clay, &body, caste, pose, cycle);
        head(&mut clay, &body, caste);
    }
    clay
}

/// A tripod gait: the front and hind legs of one side swing with the middle leg of the other.
fn legs(clay: &mut Clay, body: &Anatomy, pose: Pose, cycle: f32, side: f32) {
    let rest = [(0.11, vec2(0.5, 0.5), -0.1), (0.02, vec2(-0.04, 0.74), 0.1), (-0.07, vec2(-0.66, 0.64), 0.13)];
    for (pair, (hip, foot, bend)) in rest.into_iter().enumerate() {
        let hip = vec2(hip, 0.05);
        let phase = cycle + if (pair == 1) == (side > 0.0) { 0.0 } else { PI };
        let foot = foot * body.leg_reach * 0.9;
        let foot = match pose {
            Pose::Walk(_) => foot + vec2(0.19 * phase.sin(), -0.05 * phase.cos().max(0.0)),
            Pose::Feel(_) => foot,
            Pose::Threaten => foot + vec2(0.1, 0.04),
            Pose::Strike => foot + vec2(-0.16, 0.0),
            Pose::Leap => vec2(foot.x * 0.7 - 0.35, foot.y * 0.7),
            Pose::Dead => vec2(foot.x * 0.35 + 0.05 * side, 0.2),
        };
        let curl = if pose == Pose::Dead { 0.25 } else { 0.04 };
        let knee = hip.lerp(foot, 0.42) + vec2(bend, curl);
        let ankle = knee.lerp(foot, 0.68) + vec2(0.0, -0.03);
        let joints = [(hip, 0.032), (knee, 0.026), (ankle, 0.015), (foot, 0.009)];
        clay.limb(&joints.map(|(at, radius)| (at * vec2(1.0, side), radius)), LEG);
    }
}

fn trunk(clay: &mut Clay, body: &Anatomy, caste: Caste, pose: Pose, cycle: f32) {
    let swing = Vec2::from_angle(if pose == Pose::Dead { 0.7 } else { 0.07 * cycle.sin() });
    // A spitter rears its gaster to fire, which from above looks shorter and wider.
    let rears = caste == Caste::Spitter && matches!(pose, Pose::Threaten | Pose::Strike);
    let radii = body.gaster * if rears { vec2(0.85, 1.12) } else { Vec2::ONE };
    let centre = vec2(WAIST, 0.0) - swing * (radii.x + 0.03);
    let width = body.thorax_width;
    let shell = shell(caste);
    clay.ball(vec2(WAIST + 0.01, 0.0), 0.05, shell.shaded(0.7));
    if caste == Caste::Major {
        for (root, side) in [(0.1, 1.0), (0.1, -1.0), (-0.06, 1.0), (-0.06, -1.0)] {
            clay.limb(&[(vec2(root, 0.06 * side), 0.05), (vec2(root - 0.1, 0.24 * side), 0.008)], JAW);
        }
    }
    clay.egg(vec2(-0.06, 0.0), vec2(0.12, width * 0.78), Vec2::X, 0.1, |at| pitted(shell.shaded(0.8), at));
    clay.egg(vec2(0.09, 0.0), vec2(0.135, width * 1.15), Vec2::X, 0.15, |at| {
        pitted(if at.length() < 0.78 { MARKING.shaded(0.9) } else { shell }, at)
    });
    clay.egg(centre, radii, swing, body.gaster_taper, |at| {
        let along = at.x - 0.3 * at.y * at.y;
        // Three marked plates, each lapping over the next, and a dark tip.
        let plate = (along * 1.9 + 4.2).fract();
        match along {
            ..-0.66 if caste == Caste::Spitter => ACID,
            ..-0.72 => pitted(chitin(rgb(0x30201a)), at),
            _ if plate < 0.13 => chitin(rgb(0x30201a)),
            _ => pitted(MARKING.shaded(mix(1.05, 0.9, plate)), at),
        }
    });
}

fn head(clay: &mut Clay, body: &Anatomy, caste: Caste) {
    let (centre, shell) = (body.head_centre(), shell(caste));
    if caste == Caste::Major {
        for side in [-1.0, 1.0] {
            let lobe = body.head * vec2(1.05, 0.62);
            let at = centre + vec2(0.0, side * body.head.y * 0.42);
            clay.egg(at, lobe, Vec2::from_angle(-0.3 * side), -0.15, |at| {
                pitted(if (at.x + 0.35).abs() < 0.26 { MARKING.shaded(0.9) } else { shell }, at)
            });
        }
        clay.egg(centre + vec2(0.12, 0.0), vec2(0.12, 0.13), Vec2::X, 0.3, |at| pitted(shell.shaded(0.75), at));
    } else {
        let taper = if caste == Caste::TrapJaw { 0.2 } else { -0.14 };
        clay.egg(centre, body.head, Vec2::X, taper, |at| {
            // A groove runs down the middle.
            pitted(shell.shaded(1.0 - 0.35 * ramp(0.16, 0.0, at.y.abs())), at)
        });
    }
    for side in [-1.0, 1.0] {
        let at = centre + body.head * vec2(0.35, 0.76 * side);
        clay.egg(at, vec2(0.046, 0.032), Vec2::from_angle(-0.4 * side), 0.0, |_| EYE);
    }
}

fn jaw(clay: &mut Clay, body: &Anatomy, pose: Pose, side: f32) {
    const BONES: usize = 5;
    let mut angle = match pose {
        Pose::Threaten => body.jaw_gape + 0.45,
        Pose::Strike | Pose::Leap => body.jaw_hook * 0.2,
        _ => body.jaw_gape,
    };
    let mut at = body.head_centre() + body.head * vec2(0.82, 0.42);
    let mut joints = Vec::new();
    for bone in 0..=BONES {
        let thinning = if body.jaw_hook < 1.0 { 0.3 } else { 0.75 };
        joints.push((at * vec2(1.0, side), body.jaw_thickness * (1.0 - thinning * bone as f32 / BONES as f32)));
        let length =
            if pose == Pose::Strike || pose == Pose::Leap { body.jaw_length.min(0.3) } else { body.jaw_length };
        at += Vec2::from_angle(angle) * length / BONES as f32;
        angle -= body.jaw_hook / BONES as f32;
    }
    // A straight jaw ends in a tooth.
    if body.jaw_hook < 1.0 {
        joints.push((joints[BONES].0 + Vec2::from_angle(angle - 1.4) * vec2(0.08, 0.08 * side), 0.008));
    }
    clay.limb(&joints, JAW);
}

fn antenna(clay: &mut Clay, body: &Anatomy, pose: Pose, cycle: f32, side: f32) {
    let sweep = match pose {
        Pose::Walk(_) => 0.22 * (cycle + side).sin(),
        Pose::Feel(left) => side * if left { 0.3 } else { -0.3 },
        Pose::Threaten => 0.45,
        Pose::Strike | Pose::Leap => 0.9,
        Pose::Dead => 1.1,
    };
    let root = body.head_centre() + body.head * vec2(0.6, 0.3);
    let elbow = root + Vec2::from_angle(1.05 + sweep) * 0.24;
    let tip = elbow + Vec2::from_angle(0.15 + sweep * 1.5) * (0.93 - elbow.x).min(0.3);
    clay.limb(&[(root, 0.013), (elbow, 0.013), (tip, 0.011)].map(|(at, radius)| (at * vec2(1.0, side), radius)), LEG);
}

/// What is left of an ant from far away: a bright dash with a dark edge.
pub fn mark(size: Size) -> Clay {
    let mut clay = Clay::new(size, 0.25);
    clay.shape(Vec2::ZERO, vec2(0.8, 0.5), |at| Spot {
        depth: 0.36 - (at - vec2(at.x.clamp(-0.36, 0.36), 0.0)).length(),
        slope: Vec2::ZERO,
        skin: Skin::matte(rgb(0xffffff)),
    });
    clay
}

/// The queen, who is seen only in the nest. Dead, she lies curled, and her marking has gone grey.
pub fn queen(size: Size, pose: Pose) -> Clay {
    let body = Anatomy { thorax_width: 0.13, leg_reach: 0.74, ..Anatomy::of(Caste::Worker) };
    let (mut parts, shell) = (Clay::new(size, 0.03), chitin(rgb(0x6c3420)));
    for side in [-1.0, 1.0] {
        legs(&mut parts, &body, pose, 0.0, side);
        jaw(&mut parts, &body, pose, side);
    }
    let is_dead = pose == Pose::Dead;
    let (bend, marking) = if is_dead { (0.55, chitin(rgb(0x8c8478))) } else { (0.0, MARKING) };
    let bend = Vec2::from_angle(bend);
    parts.egg(vec2(-0.1, 0.0) - bend * 0.43, vec2(0.43, 0.27), bend, 0.1, |at| {
        let plate = ((at.x - 0.25 * at.y * at.y) * 2.8 + 4.0).fract();
        let skin = match plate {
            0.86.. => JAW.shaded(0.8),
            0.3.. => marking.shaded(0.7 + 0.35 * plate),
            _ => shell.shaded(0.6),
        };
        pitted(skin, at * 2.0)
    });
    parts.egg(vec2(0.04, 0.0), vec2(0.21, 0.155), Vec2::X, 0.15, |at| pitted(shell, at));
    for side in [-1.0, 1.0] {
        // The stumps of her wings.
        parts.limb(&[(vec2(0.08, 0.09 * side), 0.022), (vec2(-0.08, 0.19 * side), 0.008)], JAW);
    }
    head(&mut parts, &body, Caste::Worker);
    for side in [-1.0, 1.0] {
        antenna(&mut parts, &body, if is_dead { pose } else { Pose::Walk(0) }, 0.0, side);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn castes_differ_in_outline_even_at_one_size() {
        let outline = |caste| {
            ant([144, 128], caste, Pose::Feel(false), Part::Whole)
                .texels
                .iter()
                .map(|texel| texel.cover > 0.9)
                .collect()
        };
        let outlines: [Vec<bool>; 5] = Caste::ALL.map(outline);
        for (index, one) in outlines.iter().enumerate() {
            for other in &outlines[..index] {
                let either = one.iter().zip(other).filter(|(a, b)| **a || **b).count();
                let only_one = one.iter().zip(other).filter(|(a, b)| a != b).count();
                assert!(only_one * 4 > either, "{} shares too much of its outline", Caste::ALL[index]);
            }
        }
    }

    #[test]
    fn no_pose_is_cut_off_by_the_edge_of_its_picture() {
        for (caste, pose) in Caste::ALL.into_iter().flat_map(|caste| Pose::all().map(move |pose| (caste, pose))) {
            let clay = ant([144, 128], caste, pose, Part::Whole);
            let on_edge = |index: usize| {
                [0, clay.width - 1].contains(&(index % clay.width))
                    || [0, clay.height - 1].contains(&(index / clay.width))
            };
            let cut = clay.texels.iter().enumerate().any(|(index, texel)| on_edge(index) && texel.cover > 0.6);
            assert!(!cut, "{caste} in {pose:?}");
        }
    }
}
