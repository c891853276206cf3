//! What a fight leaves for a moment: sparks, acid, dust and bodies.

use std::collections::VecDeque;
use std::f32::consts::PI;

use antfront_sim::{Caste, Event};
use bevy::math::{Vec2, Vec3};

use super::ants::{ACID, half_length};
use super::layers::{Frame, Moment};
use crate::field::art::noise::{Dice, ramp};
use crate::field::art::{ATLAS, Part, Pose, Prop, rgb};
use crate::field::sprite::Sprite;
use crate::field::units::{colony_dye, livery, place};

/// In full and in low detail.
const MOST_BURSTS: [usize; 2] = [700, 200];
const MOST_BODIES: [usize; 2] = [1500, 400];
const BODY_SECONDS: f32 = 14.0;
const DUST: Vec3 = rgb(0xc9ad84);

#[derive(Clone, Copy)]
enum Kind {
    Bite { size: f32 },
    Acid { from: Vec2 },
    Death { dye: Vec3 },
    Dust { radius: f32 },
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Bite { .. } => 0.2,
            Self::Acid { .. } => 0.62,
            Self::Death { .. } => 0.4,
            Self::Dust { .. } => 0.55,
        }
    }
}

struct Burst {
    kind: Kind,
    at: Vec2,
    heading: Vec2,
    born: f32,
}

struct Body {
    caste: Caste,
    dye: Vec3,
    at: Vec2,
    heading: Vec2,
    born: f32,
}

#[derive(Default)]
pub struct Effects {
    bursts: Vec<Burst>,
    bodies: VecDeque<Body>,
    dice: Dice,
}

impl Effects {
    pub(super) fn note(&mut self, events: &[Event], moment: &Moment) {
        let (born, detail) = (moment.seconds, usize::from(moment.low_detail));
        self.bursts.retain(|burst| born - burst.born < burst.kind.seconds());
        let seen = moment.seen.inflate(6.0);
        for event in events {
            let (kind, at) = match *event {
                Event::Bite { from, at, caste: Caste::Spitter, .. } => (Kind::Acid { from: place(from) }, place(at)),
                Event::Bite { from, at, caste, .. } => {
                    let size = if matches!(caste, Caste::Worker | Caste::Soldier) { 0.5 } else { 0.75 };
                    (Kind::Bite { size }, place(at).lerp(place(from), 0.35))
                }
                Event::Death { at, facing, caste, colony } => {
                    let heading = Vec2::from_angle(facing.to_radians() + self.dice.between(-0.8, 0.8));
                    let dye = colony_dye(livery(moment.world, colony));
                    self.bodies.push_back(Body { caste, dye, at: place(at), heading, born });
                    (Kind::Death { dye }, place(at))
                }
                Event::Leap { at, .. } => (Kind::Dust { radius: 1.6 }, place(at)),
                Event::CreatureBit { at, .. } => (Kind::Bite { size: 1.3 }, place(at)),
                Event::PreyLanded { site } | Event::CreatureArrived { site } | Event::CreatureKilled { site, .. } => {
                    (Kind::Dust { radius: 11.0 }, place(moment.world.map().sites[site.index()].at))
                }
                Event::QueenDied { colony } | Event::CaveIn { colony } => {
                    (Kind::Dust { radius: 16.0 }, place(moment.world.map().nests[colony.index()]))
                }
                _ => continue,
            };
            if self.bursts.len() < MOST_BURSTS[detail] && seen.contains(at) {
                self.bursts.push(Burst { kind, at, heading: self.dice.direction(), born });
            }
        }
        let gone = self.bodies.partition_point(|body| born - body.born > BODY_SECONDS);
        self.bodies.drain(..gone.max(self.bodies.len().saturating_sub(MOST_BODIES[detail])));
    }

    pub(super) fn add_bodies(&self, frame: &mut Frame, moment: &Moment) {
        let seen = moment.seen.inflate(2.0);
        for body in self.bodies.iter().filter(|body| seen.contains(body.at)) {
            let age = moment.seconds - body.born;
            let dye = body.dye.lerp(rgb(0x30261e), 0.3 + 0.42 * ramp(0.0, 1.5, age));
            let sprite = Sprite::of(
                ATLAS.ant(body.caste, Pose::Dead, Part::Whole),
                body.at,
                half_length(body.caste, moment.zoom) * 0.9,
            );
            frame.lying.push(sprite.turned(body.heading).dyed(dye).flat().faded(ramp(
                BODY_SECONDS,
                BODY_SECONDS * 0.4,
                age,
            )));
        }
    }

    pub(super) fn add_bursts(&self, frame: &mut Frame, moment: &Moment) {
        // From afar, sparks are how a fight is told from a crowd.
        let scale = (7.0 / moment.zoom).max(1.0);
        let out = &mut frame.standing;
        for &Burst { kind, at, heading, born } in &self.bursts {
            let age = ((moment.seconds - born) / kind.seconds()).clamp(0.0, 1.0);
            let spray =
                |count: u8| (0..count).map(move |index| Vec2::from_angle(f32::from(index) * 2.4).rotate(heading));
            match kind {
                Kind::Bite { .. } | Kind::Death { .. } if moment.reduced_motion => {}
                Kind::Bite { size } => {
                    let spark = Sprite::new(Prop::Spark, at, size * scale * (1.2 - 0.6 * age)).turned(heading);
                    out.push(spark.dyed(rgb(0xffe0a0)).glowing().faded(0.85 * (1.0 - age * age)));
                }
                Kind::Acid { from } => acid(out, from, at, age, scale),
                Kind::Death { dye } => out.extend(spray(5).zip([1.0, 0.6, 1.3, 0.8, 1.1]).map(|(way, far)| {
                    let fleck = Sprite::new(Prop::Bead, at + way * far * 1.3 * age.sqrt(), 0.15 * scale);
                    fleck.dyed(dye).faded(1.0 - age * age)
                })),
                Kind::Dust { radius } => out.extend(spray(7).map(|way| {
                    let puff =
                        Sprite::new(Prop::Glow, at + way * radius * 0.7 * age.sqrt(), radius * (0.35 + 0.3 * age));
                    puff.dyed(DUST).flat().faded(0.4 * (1.0 - age))
                })),
            }
        }
    }
}

/// A string of drops flies in an arc for the first half of its life, and then splashes.
fn acid(out: &mut Vec<Sprite>, from: Vec2, to: Vec2, age: f32, scale: f32) {
    const DROPS: u8 = 8;
    let flown = age * 2.0;
    for drop in (0..DROPS).map(f32::from) {
        let along = flown + 0.15 - drop * 0.075;
        if (0.0..1.0).contains(&along) {
            let height = (along * PI).sin() * from.distance(to) * 0.3;
            let at = from.lerp(to, along) + Vec2::Y * height;
            out.push(Sprite::new(Prop::Bead, at, (0.21 - 0.018 * drop) * scale).dyed(ACID).lifted(height));
        }
    }
    let splash = (flown - 0.85) / 1.15;
    if splash > 0.0 {
        out.push(
            Sprite::new(Prop::Glow, to, (0.8 + 0.7 * splash) * scale).dyed(ACID).glowing().faded(0.8 * (1.0 - splash)),
        );
    }
}
