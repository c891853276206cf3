//! Poses a beetle or a spider. Its feet stay where they were put until the body has left them behind, and then step.

use std::f32::consts::PI;

use antfront_sim::{Creature, CreatureKind, TICKS_PER_SECOND};
use bevy::math::{Vec2, Vec3, vec2};

use super::layers::{Frame, Moment};
use crate::field::art::noise::ramp;
use crate::field::art::{Prop, rgb};
use crate::field::sprite::Sprite;
use crate::field::units::place;

const STEP_SECONDS: f32 = 0.16;
/// It climbs out of the ground, or down its thread, in this long.
const ARRIVAL_SECONDS: f32 = 1.2;
/// Its body slides to the middle of its site in this long.
const DYING_SECONDS: f32 = 1.0;
const STRIKE_TICKS: f32 = 8.0;

/// Lengths are in the creature's radius, and it faces +x. Legs are those of its left side.
struct Build {
    body: Prop,
    half_length: f32,
    shin: Prop,
    leg_colour: Vec3,
    leg_width: f32,
    /// Each hip, with where its foot rests.
    legs: &'static [(Vec2, Vec2)],
    /// How far a knee stands out from the line between them.
    knee: f32,
}

const BEETLE: Build = Build {
    body: Prop::BeetleBody,
    half_length: 1.12,
    shin: Prop::Shin,
    leg_colour: rgb(0x4c2c20),
    leg_width: 0.3,
    legs: &[(vec2(0.5, 0.3), vec2(1.1, 0.95)), (vec2(0.1, 0.4), vec2(0.0, 1.3)), (vec2(-0.3, 0.4), vec2(-1.1, 1.05))],
    knee: 0.22,
};

const SPIDER: Build = Build {
    body: Prop::SpiderBody,
    half_length: 1.25,
    shin: Prop::HairyShin,
    leg_colour: rgb(0xc09a68),
    leg_width: 0.36,
    legs: &[
        (vec2(0.85, 0.2), vec2(2.3, 0.85)),
        (vec2(0.7, 0.3), vec2(1.4, 1.8)),
        (vec2(0.5, 0.3), vec2(-0.3, 1.85)),
        (vec2(0.3, 0.2), vec2(-1.6, 1.3)),
    ],
    knee: 0.36,
};

#[derive(Clone, Copy)]
struct Foot {
    from: Vec2,
    to: Vec2,
    lifted_at: f32,
}

/// The feet of each creature, in the order of the world's.
#[derive(Clone, Default)]
pub struct Creatures(Vec<Vec<Foot>>);

/// A body on the field.
#[derive(Clone, Copy)]
struct Pose {
    at: Vec2,
    /// From its centre to its edge, straight ahead.
    ahead: Vec2,
    /// From 0 to 1, and back, over a bite.
    strike: f32,
    flash: f32,
    opacity: f32,
}

impl Pose {
    fn place(self, part: Vec2) -> Vec2 {
        self.at + self.ahead.rotate(part)
    }

    fn sprite(self, prop: Prop, part: Vec2, half_length: f32, turn: f32) -> Sprite {
        let sprite = Sprite::new(prop, self.place(part), half_length).turned(self.ahead.rotate(Vec2::from_angle(turn)));
        sprite.flashed(self.flash).faded(self.opacity).lifted(0.7)
    }
}

impl Creatures {
    /// After the ants, since a creature stands over them.
    pub(super) fn add(&mut self, frame: &mut Frame, moment: &Moment) {
        self.0.resize_with(moment.world.creatures().len(), Vec::new);
        for (creature, feet) in moment.world.creatures().iter().zip(&mut self.0) {
            if !creature.is_alive() || !moment.seen.inflate(20.0).contains(place(creature.at)) {
                feet.clear();
                continue;
            }
            let (build, pose) = (build(creature.kind), living_pose(creature, moment));
            let rests = legs(build).map(|(_, rest)| pose.place(rest));
            walk(feet, rests, pose.ahead.length(), moment.seconds);
            let now = |foot: &Foot| foot.from.lerp(foot.to, ramp(0.0, STEP_SECONDS, moment.seconds - foot.lifted_at));
            let menace = if creature.cooldown_ticks > 0 { 1.0 } else { 0.3 + 0.2 * (moment.seconds * 2.0).sin() };
            let lunging = Pose { at: pose.at + pose.ahead * 0.22 * pose.strike, ..pose };
            add_body(&mut frame.standing, creature.kind, lunging, feet.iter().map(now), menace, Vec3::ONE);
        }
    }
}

fn build(kind: CreatureKind) -> &'static Build {
    if kind == CreatureKind::Spider { &SPIDER } else { &BEETLE }
}

/// Both sides' legs, left and right in turn.
fn legs(build: &Build) -> impl Iterator<Item = (Vec2, Vec2)> {
    build.legs.iter().flat_map(|&(hip, foot)| [1.0, -1.0].map(|side| (hip * vec2(1.0, side), foot * vec2(1.0, side))))
}

fn ahead(creature: &Creature, moment: &Moment) -> Vec2 {
    let radius = moment.world.rules().of_creature(creature.kind).radius.to_f32();
    // From afar it is drawn larger than life, as ants are.
    Vec2::from_angle(creature.facing.to_radians()) * radius.max(0.5) * (3.0 / moment.zoom).clamp(1.0, 1.8)
}

fn seconds_since(tick: u32, moment: &Moment) -> f32 {
    moment.seconds - tick as f32 / TICKS_PER_SECOND as f32
}

fn living_pose(creature: &Creature, moment: &Moment) -> Pose {
    let bite_ticks = moment.world.rules().of_creature(creature.kind).bite_ticks as f32;
    let since_bite = bite_ticks - f32::from(creature.cooldown_ticks) + moment.fraction;
    let is_lively = !moment.reduced_motion;
    let arrived = ramp(0.0, ARRIVAL_SECONDS, seconds_since(creature.arrives_at, moment));
    let first_size = if creature.kind == CreatureKind::Spider { 1.8 } else { 0.5 };
    Pose {
        at: place(creature.was_at).lerp(place(creature.at), moment.fraction),
        ahead: ahead(creature, moment) * (first_size + (1.0 - first_size) * arrived),
        strike: if creature.cooldown_ticks > 0 && is_lively {
            ((since_bite / STRIKE_TICKS).min(1.0) * PI).sin()
        } else {
            0.0
        },
        flash: if creature.calm_ticks < 2 && is_lively { 0.04 } else { 0.0 },
        opacity: (arrived * 2.0).min(1.0),
    }
}

/// A foot steps once it is far from where it would rest, unless the foot across from it is in the air.
fn walk(feet: &mut Vec<Foot>, rests: impl Iterator<Item = Vec2>, radius: f32, now: f32) {
    for (index, rest) in rests.enumerate() {
        let planted = Foot { from: rest, to: rest, lifted_at: f32::MIN };
        if index == feet.len() {
            feet.push(planted);
        }
        let is_stepping = |foot: &Foot| now - foot.lifted_at < STEP_SECONDS;
        let (foot, may_step) = (feet[index], !feet.get(index ^ 1).is_some_and(is_stepping));
        // The legs' strides differ a little, so that they do not fall into step.
        let (behind, stride) = (rest - foot.to, radius * (0.24 + 0.025 * (index % 3) as f32));
        if behind.length() > 4.0 * stride {
            feet[index] = planted;
        } else if behind.length() > stride && may_step && !is_stepping(&foot) {
            feet[index] = Foot { from: foot.to, to: rest + behind.clamp_length_max(stride) * 0.8, lifted_at: now };
        }
    }
}

/// `gape` is how wide its jaws are, from 0 to 1.
fn add_body(
    out: &mut Vec<Sprite>,
    kind: CreatureKind,
    pose: Pose,
    feet: impl Iterator<Item = Vec2>,
    gape: f32,
    dye: Vec3,
) {
    let (build, radius) = (build(kind), pose.ahead.length());
    let mut bone = |from: Vec2, to: Vec2, width: f32| {
        let bone = Sprite::between(build.shin, from, to, width * build.leg_width * radius).dyed(build.leg_colour * dye);
        out.push(bone.faded(pose.opacity).lifted(0.6));
    };
    for ((hip, rest), foot) in legs(build).zip(feet) {
        let (hip, bend) = (pose.place(hip), build.knee * radius * rest.y.signum() * (rest.x - 0.05).signum());
        let knee = hip.lerp(foot, 0.46) + (foot - hip).normalize_or_zero().perp() * bend;
        let ankle = knee.lerp(foot, 0.62) + (foot - hip).normalize_or_zero().perp() * bend * 0.25;
        bone(ankle, foot, 0.5);
        bone(knee, ankle, 0.75);
        bone(hip, knee, 1.0);
    }
    let open = gape * (1.0 - 1.5 * pose.strike);
    for side in [1.0, -1.0].into_iter().filter(|_| kind == CreatureKind::Spider) {
        let root = vec2(1.0, 0.16 * side);
        bone(pose.place(root), pose.place(root + Vec2::from_angle((0.3 + 0.5 * open) * side) * 0.62), 0.7);
    }
    for (prop, side) in [(Prop::LeftAntler, 1.0), (Prop::RightAntler, -1.0)] {
        let (size, turn) = (if kind == CreatureKind::Spider { 0.2 } else { 0.42 }, 0.55 * open * side);
        let root = if kind == CreatureKind::Spider { vec2(1.02, 0.07 * side) } else { vec2(0.95, 0.16 * side) };
        out.push(pose.sprite(prop, root + Vec2::from_angle(turn) * size * 0.78, size, turn));
    }
    out.push(pose.sprite(build.body, Vec2::ZERO, build.half_length, 0.0).dyed(dye).faded(pose.opacity));
}

/// A dead creature, with the share of its food that is `left`.
pub(super) fn add_remains(frame: &mut Frame, moment: &Moment, creature: &Creature, left: f32) {
    let (world, site) = (moment.world, place(moment.world.map().sites[creature.site.index()].at));
    let died_at = creature.arrives_at.saturating_sub(world.rules().food.prey_period_seconds * TICKS_PER_SECOND);
    let dead = ramp(0.0, DYING_SECONDS, seconds_since(died_at, moment));
    let at = place(creature.at).lerp(site, dead);
    let pose = Pose { at, ahead: ahead(creature, moment), strike: 0.0, flash: 0.0, opacity: 1.0 };
    if creature.kind != CreatureKind::Spider {
        return frame.standing.push(pose.sprite(dead_beetle(left), vec2(0.3, 0.0), 1.25 + 0.35 * left.min(1.0), 0.0));
    }
    // Its legs curl up, and then are carried off one by one.
    let pose = Pose { ahead: pose.ahead * (0.6 + 0.4 * left.min(1.0)), ..pose };
    let curled = |(hip, rest): (Vec2, Vec2)| pose.place(rest.lerp(hip + (rest - hip) * 0.3, dead));
    let feet = legs(&SPIDER).map(curled).take((left * 8.0).ceil() as usize);
    add_body(&mut frame.standing, creature.kind, pose, feet, 0.0, Vec3::splat(1.0 - 0.25 * dead));
}

pub(super) fn dead_beetle(left: f32) -> Prop {
    [Prop::BeetleHusk, Prop::BeetleStripped, Prop::BeetleOpened, Prop::Beetle][((left * 4.0) as usize).min(3)]
}

/// Where one lives: a burrow, or a web. It stirs when the next is about to come.
pub(super) fn add_lair(frame: &mut Frame, moment: &Moment, creature: &Creature) {
    let at = place(moment.world.map().sites[creature.site.index()].at);
    let is_coming = !creature.is_alive() && moment.world.creature_at(creature.site).is_some();
    let stir = if is_coming && !moment.reduced_motion { (moment.seconds * 7.0).sin() } else { 0.0 };
    if creature.kind != CreatureKind::Spider {
        frame.lying.push(Sprite::new(Prop::Glow, at, 7.0 + stir).dyed(rgb(0x1c1008)).flat().faded(0.7));
        let clod = |index: u8| {
            Sprite::new(Prop::Flint, at + Vec2::from_angle(f32::from(index) * 2.4) * (3.6 + 0.3 * stir), 0.7)
        };
        return frame.lying.extend((0..9).map(|index| clod(index).dyed(rgb(0x9a7048))));
    }
    const SPOKES: u8 = 9;
    let knot = |spoke: u8, out: f32| at + Vec2::from_angle(f32::from(spoke) * 2.0 * PI / f32::from(SPOKES)) * out;
    let mut thread = |from, to| frame.lying.push(Sprite::line(from, to, (0.5 / moment.zoom).max(0.05)).faded(0.3));
    for spoke in 0..SPOKES {
        thread(at, knot(spoke, 9.0));
        for out in [2.0, 3.6, 5.2, 6.8].map(|out| out + 0.15 * stir) {
            thread(knot(spoke, out), knot(spoke + 1, out + 0.15));
        }
    }
}
