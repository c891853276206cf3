//! The fixed things of a map: stones, mounds, and food that shrinks as it is carried off.

use antfront_sim::{ObstacleKind, SiteId, SiteKind, TICKS_PER_SECOND};
use bevy::math::{Vec2, Vec3};

use super::layers::{Frame, Moment};
use crate::field::art::noise::{Dice, chance, sunflower};
use crate::field::art::{Prop, STONE_RADIUS, rgb};
use crate::field::sprite::Sprite;
use crate::field::units::{length, place};

const MOUND_RADIUS: f32 = 10.0;
const SEEDS_WHEN_FULL: f32 = 70.0;
const APHIDS_WHEN_FULL: f32 = 44.0;
/// Prey is seen falling for this long before it lands.
const FALL_SECONDS: f32 = 0.8;

pub(super) fn add(frame: &mut Frame, moment: &Moment) {
    let (world, map) = (moment.world, moment.world.map());
    let mut dice = Dice::new(0);
    for stone in map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Stone) {
        let boulder = dice.pick(&[Prop::Boulder, Prop::MossyBoulder]);
        let sprite =
            Sprite::new(boulder, place(stone.at), length(stone.radius) / STONE_RADIUS).turned(dice.direction());
        if sprite.touches(moment.seen) {
            frame.litter.push(sprite);
        }
    }
    for (&nest, colony) in map.nests.iter().zip(world.colonies()) {
        let dye = if colony.is_alive() { Vec3::splat(0.86) } else { rgb(0x6c7078) };
        frame.litter.push(Sprite::new(Prop::Mound, place(nest), MOUND_RADIUS).dyed(dye));
    }
    for (index, (plan, site)) in map.sites.iter().zip(world.sites()).enumerate() {
        let at = place(plan.at);
        if !moment.seen.inflate(10.0).contains(at) {
            continue;
        }
        let left = site.food as f32 / world.site_capacity(SiteId(index as u8)).max(1) as f32;
        let heading = Dice::new(index as u32).direction();
        match plan.kind {
            SiteKind::Seeds { .. } => seeds(frame, at, left),
            SiteKind::Aphids => aphids(frame, moment, at, heading, left),
            _ => {
                if let Some(tick) = site.lands_at {
                    falling_prey(frame, at, heading, tick as f32 / TICKS_PER_SECOND as f32 - moment.seconds);
                }
                if site.food > 0 {
                    let stages = [Prop::BeetleHusk, Prop::BeetleStripped, Prop::BeetleOpened, Prop::Beetle];
                    let beetle = Sprite::new(stages[((left * 4.0) as usize).min(3)], at, 5.0 + 1.5 * left.min(1.0));
                    frame.standing.push(beetle.turned(heading).lifted(0.6));
                }
            }
        }
    }
}

fn seeds(frame: &mut Frame, at: Vec2, left: f32) {
    // Husks mark the place even when it is picked clean.
    for (count, spacing, dye) in [(26.0, 1.45, rgb(0x7c6a58)), (left.min(1.0) * SEEDS_WHEN_FULL, 0.66, Vec3::ONE)] {
        for index in (0..count.ceil() as u32).rev() {
            let mut dice = Dice::new(index);
            let seed =
                Sprite::new(Prop::Seed, at + sunflower(index) * spacing + dice.in_disc(0.25), dice.between(0.6, 0.8));
            frame.lying.push(seed.turned(dice.direction()).dyed(dye));
        }
    }
}

fn aphids(frame: &mut Frame, moment: &Moment, at: Vec2, heading: Vec2, left: f32) {
    frame.litter.push(Sprite::new(Prop::Glow, at + Vec2::new(0.7, -0.9), 13.0).dyed(Vec3::ZERO).flat());
    frame.litter.push(Sprite::new(Prop::Rosette, at, 8.5).turned(heading));
    for index in 0..(left.min(1.0) * APHIDS_WHEN_FULL).ceil() as u32 {
        let mut dice = Dice::new(index);
        let sway = if moment.reduced_motion { 0.0 } else { 0.15 * (moment.seconds * 1.3 + 9.0 * chance(index)).sin() };
        let aphid = Sprite::new(Prop::Aphid, at + sunflower(index) * 1.25 + dice.in_disc(0.3), dice.between(0.55, 0.8));
        frame.lying.push(aphid.turned(Vec2::from_angle(sway).rotate(dice.direction())));
    }
}

/// Its shadow grows, and then it drops out of the sky.
fn falling_prey(frame: &mut Frame, at: Vec2, heading: Vec2, seconds_left: f32) {
    let nearness = 1.0 / (1.0 + seconds_left.max(0.0) / 6.0);
    frame.lying.push(Sprite::new(Prop::Glow, at, 14.0 - 4.0 * nearness).dyed(Vec3::ZERO).flat().faded(nearness));
    let height = (seconds_left / FALL_SECONDS).max(0.0);
    if height < 1.0 {
        let beetle = Sprite::new(Prop::Beetle, at + Vec2::Y * 9.0 * height, 6.5 * (1.0 + height));
        frame.standing.push(beetle.turned(Vec2::from_angle(height).rotate(heading)).faded(1.0 - height * height));
    }
}
