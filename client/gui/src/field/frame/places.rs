//! The fixed things of a map: stones, mounds, herds, spoil heaps, and food that shrinks as it is carried off.

use antfront_sim::{ColonyId, ObstacleKind, SiteId, SiteKind, TICKS_PER_SECOND};
use bevy::math::{Vec2, Vec3};

use super::creatures;
use super::layers::{Frame, Moment};
use crate::field::art::noise::{Dice, chance, sunflower};
use crate::field::art::{Prop, STONE_RADIUS, rgb};
use crate::field::ground::Biome;
use crate::field::sprite::Sprite;
use crate::field::units::{length, place, stretch};

const MOUND_RADIUS: f32 = 10.0;
/// Fresh from below, it is redder than the ground.
pub(super) const SOIL: Vec3 = rgb(0xf0a060);
const SEEDS_WHEN_FULL: f32 = 70.0;
const APHIDS_WHEN_FULL: f32 = 44.0;
/// Prey is seen falling for this long before it lands.
const FALL_SECONDS: f32 = 0.8;

pub(super) fn add(frame: &mut Frame, moment: &Moment, biome: &Biome) {
    let (world, map) = (moment.world, moment.world.map());
    let (mut dice, stretch) = (Dice::new(0), stretch(world));
    for stone in map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Stone) {
        let boulder = dice.pick(&[Prop::Boulder, Prop::MossyBoulder]);
        let sprite =
            Sprite::new(boulder, place(stone.at), length(stone.radius) / STONE_RADIUS).turned(dice.direction());
        if sprite.touches(moment.seen) {
            frame.litter.push(sprite.washed(biome.stone, 0.7));
        }
    }
    for (&nest, colony) in map.nests.iter().zip(world.colonies()) {
        let (at, radius) = (place(nest), MOUND_RADIUS * world.size().mound() as f32);
        let mound = Sprite::new(Prop::Mound, at, radius);
        if colony.is_alive() {
            frame.litter.push(mound.dyed(Vec3::splat(0.86)));
        } else {
            ruin(frame, mound);
        }
    }
    for (index, (plan, site)) in map.sites.iter().zip(world.sites()).enumerate() {
        let at = place(plan.at);
        if !moment.seen.inflate(10.0 * stretch).contains(at) {
            continue;
        }
        let left = site.food as f32 / world.site_capacity(SiteId(index as u8)).max(1) as f32;
        let heading = Dice::new(index as u32).direction();
        if let Some(creature) = world.creatures().iter().find(|creature| creature.site.index() == index) {
            creatures::add_lair(frame, moment, creature);
            if site.food > 0 {
                creatures::add_remains(frame, moment, creature, left);
            }
            continue;
        }
        match plan.kind {
            SiteKind::Herd => herd(frame, moment, at, heading, site.holder),
            SiteKind::Dig { of } => spoil_heap(frame, moment, at, of),
            SiteKind::Seeds { .. } => seeds(frame, at, left, stretch),
            SiteKind::Aphids => aphids(frame, moment, at, heading, left),
            _ => {
                if let Some(tick) = site.lands_at {
                    falling_prey(frame, at, heading, tick as f32 / TICKS_PER_SECOND as f32 - moment.seconds);
                }
                if site.food > 0 {
                    let beetle = Sprite::new(creatures::dead_beetle(left), at, 5.0 + 1.5 * left.min(1.0));
                    frame.standing.push(beetle.turned(heading).lifted(0.6));
                }
            }
        }
    }
}

/// A mound that has fallen in.
fn ruin(frame: &mut Frame, mound: Sprite) {
    let (mut dice, radius) = (Dice::new(1), mound.half_length());
    frame.lying.push(mound.washed(rgb(0x5c544c), 0.9));
    frame.lying.push(Sprite::new(Prop::Glow, mound.at(), 1.2 * radius).dyed(Vec3::ZERO).flat());
    for _ in 0..60 {
        let clod = Sprite::new(Prop::Flint, mound.at() + dice.in_disc(0.5 * radius), radius * dice.between(0.05, 0.13));
        frame.lying.push(clod.turned(dice.direction()).dyed(SOIL * dice.between(0.3, 0.55)));
    }
}

fn seeds(frame: &mut Frame, at: Vec2, left: f32, stretch: f32) {
    // Husks mark the place even when it is picked clean.
    for (count, spacing, dye) in [(26.0, 1.45, rgb(0x7c6a58)), (left.min(1.0) * SEEDS_WHEN_FULL, 0.66, Vec3::ONE)] {
        for index in (0..(count * stretch * stretch).ceil() as u32).rev() {
            let mut dice = Dice::new(index);
            let seed =
                Sprite::new(Prop::Seed, at + sunflower(index) * spacing + dice.in_disc(0.25), dice.between(0.6, 0.8));
            frame.lying.push(seed.turned(dice.direction()).dyed(dye));
        }
    }
}

fn aphids(frame: &mut Frame, moment: &Moment, at: Vec2, heading: Vec2, left: f32) {
    let stretch = stretch(moment.world);
    frame.litter.push(Sprite::new(Prop::Glow, at + Vec2::new(0.7, -0.9), 13.0 * stretch).dyed(Vec3::ZERO).flat());
    frame.litter.push(Sprite::new(Prop::Rosette, at, 8.5 * stretch).turned(heading));
    for index in 0..(left.min(1.0) * APHIDS_WHEN_FULL * stretch * stretch).ceil() as u32 {
        let mut dice = Dice::new(index);
        let sway = if moment.reduced_motion { 0.0 } else { 0.15 * (moment.seconds * 1.3 + 9.0 * chance(index)).sin() };
        let aphid = Sprite::new(Prop::Aphid, at + sunflower(index) * 1.25 + dice.in_disc(0.3), dice.between(0.55, 0.8));
        frame.lying.push(aphid.turned(Vec2::from_angle(sway).rotate(dice.direction())));
    }
}

/// Woolly aphids graze round a patch of clover. A herd that is held wears its holder's ring and marking, and its
/// honeydew sets out for that nest.
fn herd(frame: &mut Frame, moment: &Moment, at: Vec2, heading: Vec2, holder: Option<ColonyId>) {
    let seconds = if moment.reduced_motion { 0.0 } else { moment.seconds };
    let stretch = stretch(moment.world);
    for index in 0..(5.0 * stretch * stretch) as u32 {
        let clover = Sprite::new(Prop::Clover, at + heading.rotate(sunflower(index)) * 3.0, 3.6);
        frame.litter.push(clover.turned(Dice::new(index).direction()));
    }
    for index in 0..(16.0 * stretch * stretch) as u32 {
        let mut dice = Dice::new(index + 40);
        let turn = Vec2::from_angle(dice.between(0.0, 7.0) + seconds * dice.between(0.08, 0.3));
        let woolly = Sprite::new(Prop::Woolly, at + sunflower(index + 1) * 2.1 + turn * 0.7, dice.between(0.8, 1.15));
        frame.lying.push(woolly.turned(turn.perp()));
    }
    let Some(holder) = holder else { return };
    let (dye, way) = (moment.dye(holder), (place(moment.world.map().nests[holder.index()]) - at).normalize_or_zero());
    frame.lying.push(Sprite::new(Prop::Ring, at, 9.5 * stretch).dyed(dye).flat());
    frame.lying.push(Sprite::of(moment.marking(holder), at + way * 8.7 * stretch, 1.8 * stretch).dyed(dye).flat());
    for drop in 0..4_u8 {
        let along = (seconds * 0.25 + f32::from(drop) / 4.0).fract();
        let bead = Sprite::new(Prop::Bead, at + way * (11.0 + 14.0 * along) * stretch, 0.55 * stretch);
        frame.lying.push(bead.dyed(rgb(0xffd060)).faded(1.0 - along * along));
    }
}

/// It grows with every load, so that a rival can see how much has been dug.
fn spoil_heap(frame: &mut Frame, moment: &Moment, at: Vec2, owner: ColonyId) {
    const LOADS_PER_CLOD: u32 = 8;
    const MOST_CLODS: u32 = 220;
    let (colony, rules) = (moment.world.colony(owner), moment.world.rules().digging);
    if rules.chambers == 0 {
        return;
    }
    let finished = (0..colony.enlarged().count() as u32).map(|earlier| rules.loads + earlier * rules.more_loads);
    let (loads, width) = (finished.chain(colony.dug.0).sum::<u32>(), moment.world.size().mound() as u32);
    let clods = (12 * width + loads / (LOADS_PER_CLOD * width)).min(MOST_CLODS * width);
    let radius = sunflower(clods).length() * 0.62;
    frame.lying.push(Sprite::new(Prop::Glow, at + Vec2::new(0.5, -0.6), 2.0 * radius + 1.5).dyed(Vec3::ZERO).flat());
    for index in (0..clods).rev() {
        let (mut dice, height) = (Dice::new(index), 1.0 - index as f32 / clods as f32);
        let clod = Sprite::new(Prop::Flint, at + sunflower(index) * 0.62 + dice.in_disc(0.2), dice.between(0.55, 0.85));
        frame.lying.push(clod.turned(dice.direction()).dyed(SOIL * (0.7 + 0.3 * height)));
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
