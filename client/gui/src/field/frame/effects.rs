//! What a fight leaves for a moment: sparks, acid, dust and bodies.

use std::collections::VecDeque;
use std::f32::consts::PI;

use antfront_sim::{Caste, ColonyId, Event};
use bevy::math::{Vec2, Vec3};

use super::ants::{ACID, half_length};
use super::layers::{Frame, Moment};
use super::places::SOIL;
use crate::field::art::noise::{Dice, ramp};
use crate::field::art::{ATLAS, Part, Pose, Prop, rgb};
use crate::field::sprite::Sprite;
use crate::field::units::{calm, place};

/// In full and in low detail.
const MOST_BURSTS: [usize; 2] = [700, 200];
const MOST_BODIES: [usize; 2] = [1500, 400];
const BODY_SECONDS: f32 = 40.0;
const ALARM: Vec3 = rgb(0xff5a30);
const DUST: Vec3 = rgb(0xc9ad84);

#[derive(Clone, Copy)]
enum Kind {
    Bite {
        size: f32,
    },
    Acid {
        from: Vec2,
    },
    /// Bits of shell fly this far.
    Death {
        dye: Vec3,
        reach: f32,
    },
    Dust {
        radius: f32,
    },
    /// The queen below has been bitten.
    Throb {
        radius: f32,
    },
    /// She is dead, and her mound falls in.
    Collapse {
        dye: Vec3,
        radius: f32,
    },
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Bite { .. } => 0.2,
            Self::Acid { .. } => 0.45,
            Self::Death { .. } => 0.4,
            Self::Dust { .. } | Self::Throb { .. } => 0.55,
            Self::Collapse { .. } => 3.5,
        }
    }
}

#[derive(Clone)]
struct Burst {
    kind: Kind,
    at: Vec2,
    heading: Vec2,
    born: f32,
}

#[derive(Clone)]
struct Body {
    caste: Caste,
    dye: Vec3,
    at: Vec2,
    heading: Vec2,
    born: f32,
}

#[derive(Clone, Default)]
pub struct Effects {
    bursts: Vec<Burst>,
    bodies: VecDeque<Body>,
    throbbed: f32,
    dice: Dice,
}

impl Effects {
    pub(super) fn note(&mut self, events: &[Event], moment: &Moment) {
        let (born, detail) = (moment.seconds, usize::from(moment.low_detail));
        self.bursts.retain(|burst| born - burst.born < burst.kind.seconds());
        let seen = moment.seen.inflate(6.0);
        let nest = |colony: ColonyId| place(moment.world.map().nests[colony.index()]);
        let mound = 10.0 * moment.world.size().mound() as f32;
        for event in events {
            let (kind, at) = match *event {
                Event::Bite { from, at, caste: Caste::Spitter, .. } => (Kind::Acid { from: place(from) }, place(at)),
                Event::Bite { from, at, caste, .. } => {
                    let size = if matches!(caste, Caste::Worker | Caste::Soldier) { 0.5 } else { 0.75 };
                    (Kind::Bite { size }, place(at).lerp(place(from), 0.35))
                }
                Event::Death { at, facing, caste, colony, .. } => {
                    let heading = Vec2::from_angle(facing.to_radians() + self.dice.between(-0.8, 0.8));
                    let dye = moment.dye(colony);
                    self.bodies.push_back(Body { caste, dye, at: place(at), heading, born });
                    (Kind::Death { dye, reach: 1.3 }, place(at))
                }
                Event::Leap { at, .. } => (Kind::Dust { radius: 1.6 }, place(at)),
                Event::CreatureBit { at, .. } => (Kind::Bite { size: 1.3 }, place(at)),
                Event::PreyLanded { site } | Event::CreatureArrived { site } | Event::CreatureKilled { site, .. } => {
                    (Kind::Dust { radius: 11.0 }, place(moment.world.map().sites[site.index()].at))
                }
                Event::CaveIn { colony } => (Kind::Dust { radius: 16.0 }, nest(colony)),
                Event::DeathBelow { nest: of, colony, .. } => {
                    (Kind::Death { dye: moment.dye(colony), reach: 0.5 * mound }, nest(of))
                }
                // However many bite her, the mound throbs three times a second.
                Event::QueenBitten { colony, .. } if !(born - 0.3..=born).contains(&self.throbbed) => {
                    self.throbbed = born;
                    (Kind::Throb { radius: mound }, nest(colony))
                }
                Event::QueenDied { colony } => {
                    // Her ants die with her, and their deaths must not crowd hers out.
                    let (kind, at) = (Kind::Collapse { dye: moment.dye(colony), radius: mound }, nest(colony));
                    self.bursts.push(Burst { kind, at, heading: Vec2::X, born });
                    continue;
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
            // The marking fades but stays, so that the dead tell who lost here.
            let dye = body.dye.lerp(rgb(0x4c4238), 0.45 + 0.3 * ramp(0.0, 3.0, age));
            let picture = ATLAS.ant(body.caste, Pose::Dead, Part::Whole);
            let sprite = Sprite::of(picture, body.at, half_length(body.caste, moment.zoom) * 0.85).turned(body.heading);
            let opacity = ramp(BODY_SECONDS, BODY_SECONDS * 0.6, age) * (0.9 - 0.6 * calm(moment.zoom));
            frame.lying.push(sprite.washed(dye * 0.65, 0.6).faded(opacity));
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
                    let spark = Sprite::new(Prop::Spark, at, size * scale * (0.9 - 0.5 * age)).turned(heading);
                    out.push(spark.dyed(rgb(0xffe0a0)).glowing().faded(0.85 * (1.0 - age * age)));
                }
                Kind::Acid { from } => acid(out, from, at, age, scale),
                Kind::Death { dye, reach } => out.extend(spray(5).zip([1.0, 0.6, 1.3, 0.8, 1.1]).map(|(way, far)| {
                    let chip = Sprite::new(Prop::Flint, at + way * far * reach * age.sqrt(), 0.16 * scale);
                    chip.turned(way).washed(if far > 1.0 { dye } else { rgb(0x5a3420) }, 1.0).faded(1.0 - age * age)
                })),
                Kind::Throb { .. } if moment.reduced_motion => {}
                Kind::Throb { radius } => {
                    let ring = Sprite::new(Prop::Ring, at, radius * (0.2 + age));
                    let glow = Sprite::new(Prop::Glow, at, radius * 0.7);
                    out.extend([ring, glow].map(|it| it.dyed(ALARM).faded(0.8 * (1.0 - age)).glowing()));
                }
                Kind::Collapse { dye, radius } => collapse(out, at, dye, radius, age),
                Kind::Dust { radius } => out.extend(spray(7).map(|way| {
                    let puff =
                        Sprite::new(Prop::Glow, at + way * radius * 0.7 * age.sqrt(), radius * (0.35 + 0.3 * age));
                    puff.dyed(DUST).flat().faded(0.4 * (1.0 - age))
                })),
            }
        }
    }
}

/// The jet reaches its mark in the first third of its life, and then hangs there as mist.
fn acid(out: &mut Vec<Sprite>, from: Vec2, to: Vec2, age: f32, scale: f32) {
    let [tail, tip] = [ramp(0.25, 1.0, age) * 0.7, 0.25 + 0.85 * ramp(0.0, 0.35, age)].map(|it| from.lerp(to, it));
    let jet = Sprite::between(Prop::Spray, tail, tip, 0.24 * from.distance(to) * scale);
    out.push(jet.dyed(ACID).flat().faded(0.6 * ramp(1.0, 0.4, age)));
}

/// A ring in her colour runs out over the ground, and earth is thrown up and settles.
fn collapse(out: &mut Vec<Sprite>, at: Vec2, dye: Vec3, radius: f32, age: f32) {
    let (mut dice, spread) = (Dice::new(2), 1.0 - (1.0 - age).powi(4));
    for _ in 0..26 {
        let puff = Sprite::new(Prop::Glow, at + dice.in_disc(1.9 * radius) * spread, radius * dice.between(0.5, 1.0));
        out.push(puff.dyed(DUST * dice.between(0.6, 0.9)).flat().faded(0.5 * (1.0 - age) * ramp(0.0, 0.05, age)));
    }
    for _ in 0..50 {
        let height = 3.0 * (dice.between(2.5, 5.0) * age * PI).min(PI).sin();
        let place = at + dice.in_disc(1.7 * radius) * spread + Vec2::Y * height;
        let clod = Sprite::new(Prop::Flint, place, radius * dice.between(0.03, 0.07) * (1.0 + 0.2 * height));
        out.push(clod.turned(dice.direction()).dyed(SOIL * 0.7).lifted(height).faded(ramp(1.0, 0.7, age)));
    }
    out.push(Sprite::new(Prop::Ring, at, radius * 5.0 * spread).dyed(dye).glowing().faded(0.6 * ramp(0.3, 0.0, age)));
}
