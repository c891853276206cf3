//! Poses the living ants. This is the one loop of a frame that grows with the swarm, so it looks things
//! up in small tables and does no trigonometry.

use std::f32::consts::{PI, TAU};

use antfront_sim::{Ant, AntState, Caste, ColonyId, Errand, SiteKind, TICKS_PER_SECOND};
use bevy::math::{Vec2, Vec3};

use super::layers::{Frame, Moment};
use super::places::SOIL;
use crate::field::art::noise::{ramp, scramble};
use crate::field::art::{ATLAS, Anatomy, Atlas, Part, Picture, Pose, Prop, WALK_FRAMES, bytes, rgb};
use crate::field::sprite::{Finish, Sprite};
use crate::field::units::{STEP, length, place};

/// Zooms, in points to the u. As the camera nears, an ant is drawn as a mark, then as one picture, then as limbs and a
/// body, and at last with its marking.
const MARKS_BELOW: f32 = 5.0;
const LAYERS_FROM: f32 = 9.0;
const MARKINGS_FROM: f32 = 16.0;
const WASHED_BELOW: [f32; 2] = [18.0, 5.0];
/// The ground covered by one cycle of the legs, as a share of the ant's picture.
const STRIDE: f32 = 0.62;
const RIPPLE_TICKS: u8 = 12;
const LUNGE_TICKS: f32 = 7.0;
const BRACE_TICKS: f32 = 5.0;
/// How far a grappling ant twists each way, of 65,536 to the turn.
const WRENCH: f32 = 2600.0;
const HEADINGS: usize = 512;
/// Gaits are kept by the low bits of an ant's id, with this many places for each ant. Two ants that share a place only
/// walk less smoothly.
const GAITS_FOR_AN_ANT: usize = 8;
const LEAST_GAITS: usize = 1 << 16;

/// The rules take an ant underground at the first of these distances from a hole, in u. From the second, it is
/// drawn hurrying ahead of itself, so that it is deep in the shaft by then.
const GOING_DOWN: [f32; 2] = [4.0, 6.5];
const CLIMB_TICKS: f32 = 8.0;

pub const ACID: Vec3 = rgb(0xd4ffb0);
const ALARM: Vec3 = rgb(0xff6a3c);

#[derive(Clone, Copy, Default)]
struct Gait {
    id: u32,
    /// Both count 65,536 to the full turn.
    heading: u16,
    legs: u16,
    /// How far down a nest's hole it is, from 0 to 1.
    sunk: f32,
    /// How far it has stood back to grapple, from 0 to 1.
    braced: f32,
}

#[derive(Clone)]
pub struct Gaits {
    gaits: Vec<Gait>,
    headings: Vec<[f32; 2]>,
    seconds: f32,
    in_the_air: Vec<Sprite>,
}

impl Default for Gaits {
    fn default() -> Self {
        let heading = |index| Vec2::from_angle((index as f32 + 0.5) / HEADINGS as f32 * TAU).into();
        Self { gaits: Vec::new(), headings: (0..HEADINGS).map(heading).collect(), seconds: 0.0, in_the_air: Vec::new() }
    }
}

/// What all the ants of a caste share in one frame.
struct Build {
    half_length: f32,
    legs_per_step: f32,
    bite_ticks: f32,
    lunge: f32,
    /// How far its head reaches past where the rules have its body end.
    overhang: f32,
    /// With less health, it shows a wound.
    wounded_below: u16,
    /// The picture of the trait that it may have.
    gift: crate::field::art::Cell,
}

/// Half the length of an ant's picture. From afar ants are drawn larger than life, so that they can still be seen.
pub fn half_length(caste: Caste, zoom: f32) -> f32 {
    let true_size = Anatomy::of(caste).half_length;
    if zoom < MARKS_BELOW {
        true_size * (2.9 / zoom).max(0.85)
    } else {
        true_size * (0.92 + 0.3 * ramp(18.0, 7.0, zoom))
    }
}

impl Gaits {
    pub(super) fn add_ants(&mut self, frame: &mut Frame, moment: &Moment) {
        let atlas: &Atlas = &ATLAS;
        let ticks = ((moment.seconds - self.seconds) * TICKS_PER_SECOND as f32).clamp(0.0, 8.0);
        self.seconds = moment.seconds;
        let gaits =
            (GAITS_FOR_AN_ANT * moment.world.ants().len()).next_power_of_two().max(LEAST_GAITS).max(self.gaits.len());
        self.gaits.resize(gaits, Gait { id: u32::MAX, ..Gait::default() });
        let (rules, mound) = (moment.world.rules(), moment.world.size().mound() as f32);
        let build = |caste: Caste, has_trait: bool| Build {
            half_length: half_length(caste, moment.zoom),
            // At most three frames of the walk at a time: more would seem to run backward.
            legs_per_step: ticks.min(2.2) * STEP * 65_536.0 / (2.0 * STRIDE * Anatomy::of(caste).half_length),
            bite_ticks: moment.world.caste_rules(caste, has_trait).bite_ticks as f32,
            lunge: if rules.castes[caste].reach.to_f32() > 1.0 { -0.12 } else { 0.3 },
            overhang: 0.9 * half_length(caste, moment.zoom) - rules.castes[caste].radius.to_f32(),
            wounded_below: (moment.world.caste_rules(caste, has_trait).health * 3 / 5) as u16,
            gift: atlas.cell(Picture::Trait(moment.world.setup().offer.to(caste))),
        };
        let builds = [false, true].map(|has_trait| Caste::ALL.map(|caste| build(caste, has_trait)));
        let colonies = (0..moment.world.setup().teams.len()).map(|colony| ColonyId(colony as u8));
        let dyes: Vec<_> = colonies.map(|colony| bytes(moment.dye(colony), 1.0)).collect();
        // From afar a marking would be too small to see, so its colour spreads over the whole ant.
        let wash = (230.0 * ramp(WASHED_BELOW[0], WASHED_BELOW[1], moment.zoom)) as u8;
        let turn = (65_536.0 * (1.0 - 0.7_f32.powf(ticks))) as i32;
        let behind = (1.0 - moment.fraction) * STEP;
        let seen = moment.seen.inflate(6.0);
        let mark = (moment.zoom < MARKS_BELOW).then(|| atlas.prop(Prop::Mark));
        let in_layers = !moment.low_detail && moment.zoom >= LAYERS_FROM;
        let nests = moment.world.map().nests.iter().map(|&nest| place(nest));
        let holes: Vec<_> = nests.filter(|&hole| seen.inflate(GOING_DOWN[1] * mound).contains(hole)).collect();

        let fidget = (moment.seconds * 64.0) as u32;
        frame.standing.reserve(moment.world.ants().len());

        for ant in moment.world.ants() {
            let (east, north) = (ant.moved[0] as f32, ant.moved[1] as f32);
            let (x, y) = (length(ant.at.x) - east * behind, length(ant.at.y) - north * behind);
            if x < seen.min.x || x > seen.max.x || y < seen.min.y || y > seen.max.y {
                continue;
            }
            let build = &builds[usize::from(ant.has_trait)][ant.caste.index()];
            let gait = &mut self.gaits[ant.id as usize & (gaits - 1)];
            if gait.id != ant.id {
                // An ant that is first seen at a hole has just come out of it, unless time stands still.
                let (sunk, braced) = (f32::from(ticks > 0.0), f32::from(ant.state == AntState::Bite));
                *gait = Gait { id: ant.id, heading: ant.facing.0, legs: scramble(ant.id) as u16, sunk, braced };
            }
            let to_turn = ant.facing.0.wrapping_sub(gait.heading) as i16 as i32;
            gait.heading = gait.heading.wrapping_add(((to_turn * (turn >> 1)) >> 15) as u16);
            let grapples = ant.state == AntState::Bite && build.lunge > 0.0 && mark.is_none();
            let wrench = if grapples && !moment.reduced_motion { wrench(fidget, ant.id) } else { 0.0 };
            let heading = gait.heading.wrapping_add_signed((wrench * WRENCH) as i16);
            let [forward_x, forward_y] = self.headings[heading as usize * HEADINGS / 65_536];
            // Bodies are drawn longer than the rules make them, so one that bites stands back until jaws meet.
            gait.braced += (f32::from(grapples) - gait.braced).clamp(-ticks / BRACE_TICKS, ticks / BRACE_TICKS);
            let back = gait.braced * (build.overhang + 0.1 * wrench);
            let (x, y) = (x - forward_x * back, y - forward_y * back);
            let mut sprite = Sprite {
                at: [x, y],
                axis: [forward_x * build.half_length, forward_y * build.half_length],
                stretch: 1.0,
                cell: [0; 4],
                colour: dyes[ant.colony.index()],
                finish: Finish { wash, ..Finish::default() },
            };
            if ant.alarmed_ticks < RIPPLE_TICKS && ant.state == AntState::Alerted {
                ripple(frame, &mut sprite, ant, moment);
            }
            if let Some(mark) = mark {
                add_mark(frame, Sprite { cell: mark, ..sprite }, ant);
                continue;
            }

            let step = (east * east + north * north).sqrt();
            gait.legs = gait.legs.wrapping_add((step * build.legs_per_step) as u16);
            let since_bite = build.bite_ticks - ant.cooldown_ticks as f32 + moment.fraction;
            let pose = if ant.leap_ticks > 0 {
                Pose::Leap
            } else if ant.cooldown_ticks > 0 && since_bite < LUNGE_TICKS {
                let lunge = build.lunge * (1.0 - since_bite / LUNGE_TICKS);
                sprite.at = [x + forward_x * lunge, y + forward_y * lunge];
                Pose::Strike
            } else if step > 20.0 {
                Pose::Walk(gait.legs as usize * WALK_FRAMES / 65_536)
            } else if ant.state >= AntState::Chase || ant.cooldown_ticks > 0 {
                Pose::Threaten
            } else {
                Pose::Feel(fidget.wrapping_add(ant.id.wrapping_mul(37)) & 16 == 0)
            };
            sprite.cell = atlas.ant(ant.caste, pose, Part::Whole);
            sprite.finish.lift = 6;
            if ant.leap_ticks > 0 {
                let left = (f32::from(ant.leap_ticks) - moment.fraction) / rules.swarm.leap_ticks as f32;
                sprite.at = ant.shown_at(moment.fraction, rules.swarm.leap_ticks);
                self.in_the_air.push(leaping(sprite, left));
                continue;
            }
            match holes.iter().find(|hole| hole.distance_squared(Vec2::new(x, y)) < (GOING_DOWN[1] * mound).powi(2)) {
                Some(&hole) => climb(&mut sprite, &mut gait.sunk, ant, hole, mound, ticks),
                None => gait.sunk = 0.0,
            }
            if in_layers {
                frame.lying.push(Sprite { cell: atlas.ant(ant.caste, pose, Part::Limbs), ..sprite });
                sprite.cell = atlas.ant(ant.caste, pose, Part::Body);
            }
            frame.standing.push(sprite);
            if ant.has_trait {
                frame.standing.push(Sprite { cell: build.gift, ..sprite }.lifted(0.0));
            }
            if ant.load > 0 || moment.zoom >= MARKINGS_FROM || carries_soil(ant, moment) {
                add_trimmings(frame, &sprite, ant, moment);
            }
            if in_layers && (ant.health < build.wounded_below || ant.scald_ticks > 0) {
                add_wounds(frame, &sprite, ant, build);
            }
        }
        frame.standing.append(&mut self.in_the_air);
    }
}

/// Swings from -1 to 1 and back, about twice a second.
fn wrench(fidget: u32, id: u32) -> f32 {
    (fidget.wrapping_add(id.wrapping_mul(13)) % 36).abs_diff(18) as f32 / 9.0 - 1.0
}

/// Gatherers are faint and lie under the fighters, so that an army is seen on a busy trail. A front is white.
fn add_mark(frame: &mut Frame, mark: Sprite, ant: &Ant) {
    match (ant.caste, ant.state) {
        (Caste::Worker, _) => frame.lying.push(mark.faded(0.55)),
        (_, AntState::Bite) => frame.standing.push(mark.flashed(0.45)),
        _ => frame.standing.push(mark),
    }
}

/// A prop that faces the way the ant does. `along` and `size` are shares of the ant's half length.
fn on_body(body: &Sprite, prop: Prop, along: f32, size: f32) -> Sprite {
    let axis = Vec2::from(body.axis);
    Sprite { axis: (axis * size).into(), ..Sprite::new(prop, body.at() + axis * along, 1.0) }
}

/// A gash, or the froth of acid. Neither hides the colony's colour.
fn add_wounds(frame: &mut Frame, body: &Sprite, ant: &Ant, build: &Build) {
    let (axis, anatomy) = (Vec2::from(body.axis), Anatomy::of(ant.caste));

    if ant.health < build.wounded_below {
        let flank = axis.perp() * anatomy.gaster_width() * if ant.id & 1 == 0 { 0.5 } else { -0.5 };
        let gash = on_body(body, Prop::Gash, anatomy.gaster_centre(), 0.17);
        frame.standing.push(Sprite { at: (gash.at() + flank).into(), ..gash });
    }
    if ant.scald_ticks > 0 {
        let froth = on_body(body, Prop::Froth, 0.3, 0.22).dyed(ACID);
        frame.standing.push(froth.faded((f32::from(ant.scald_ticks) / 30.0).min(0.9)));
    }
}

/// Draws an ant that is coming out of a hole, or going down it, nearer its middle, smaller and in the dark.
fn climb(sprite: &mut Sprite, sunk: &mut f32, ant: &Ant, hole: Vec2, mound: f32, ticks: f32) {
    // A wider hole is entered at its rim, and the last stretch before it is no longer.
    let [gone, from] = GOING_DOWN.map(|distance| distance + GOING_DOWN[0] * (mound - 1.0));
    let enters = !matches!(ant.errand, Errand::GuardNest(_));
    let goes_down = enters && ant.state == AntState::March && place(ant.goal).distance_squared(hole) < 1.0;
    let wanted = if goes_down { ((from - sprite.at().distance(hole)) / (from - gone)).clamp(0.0, 1.0) } else { 0.0 };
    *sunk += (wanted - *sunk).clamp(-ticks / CLIMB_TICKS, ticks / CLIMB_TICKS);
    let dark = ramp(0.45, 1.0, *sunk);
    sprite.at = sprite.at().lerp(hole, 0.85 * *sunk / mound).into();
    sprite.axis = (Vec2::from(sprite.axis) * (1.0 - 0.45 * dark)).into();
    sprite.colour = sprite.colour.map(|channel| (f32::from(channel) * (1.0 - 0.85 * dark)) as u8);
}

/// An ant lights up as the alarm reaches it, so the relay is seen running down a column.
fn ripple(frame: &mut Frame, sprite: &mut Sprite, ant: &Ant, moment: &Moment) {
    let age = (f32::from(ant.alarmed_ticks) + moment.fraction) / f32::from(RIPPLE_TICKS);
    sprite.finish.flash = (90.0 * (1.0 - age)) as u8;
    if !moment.reduced_motion && moment.zoom >= MARKS_BELOW {
        frame.lying.push(
            Sprite::new(Prop::Ring, sprite.at(), 0.6 + 1.3 * age).dyed(ALARM).glowing().faded(0.35 * (1.0 - age)),
        );
    }
}

fn leaping(sprite: Sprite, share_left: f32) -> Sprite {
    let height = (share_left.clamp(0.0, 1.0) * PI).sin();
    let axis = Vec2::from(sprite.axis) * (1.0 + 0.55 * height);
    Sprite { at: (sprite.at() + Vec2::Y * height).into(), axis: axis.into(), ..sprite }.lifted(0.2 + 2.2 * height)
}

fn carries_soil(ant: &Ant, moment: &Moment) -> bool {
    let Errand::Gather(site) = ant.errand else { return false };
    matches!(moment.world.map().sites[site.index()].kind, SiteKind::Dig { .. })
}

/// The colony's marking on the gaster, and food or soil in the jaws.
fn add_trimmings(frame: &mut Frame, body: &Sprite, ant: &Ant, moment: &Moment) {
    if moment.zoom >= MARKINGS_FROM {
        let anatomy = Anatomy::of(ant.caste);
        let marking = on_body(body, Prop::Bead, anatomy.gaster_centre() + 0.04, anatomy.gaster_width() * 0.48)
            .turned(Vec2::NEG_Y);
        let opacity = 0.7 * ramp(MARKINGS_FROM, MARKINGS_FROM + 5.0, moment.zoom);
        frame
            .standing
            .push(Sprite { cell: moment.marking(ant.colony), ..marking }.dyed(rgb(0x1a0e06)).flat().faded(opacity));
    }
    let food = &moment.world.rules().food;
    frame.standing.push(
        match u32::from(ant.load) {
            0 if carries_soil(ant, moment) => on_body(body, Prop::Flint, 0.74, 0.36).dyed(SOIL),
            0 => return,
            load if load >= food.prey_load => on_body(body, Prop::Meat, 0.76, 0.36),
            load if load >= food.aphid_load => on_body(body, Prop::Bead, 0.68, 0.3).dyed(rgb(0xb8f048)),
            _ => on_body(body, Prop::Seed, 0.68, 0.46).turned(Vec2::from_angle(1.2)),
        }
        .lifted(0.3),
    );
}
