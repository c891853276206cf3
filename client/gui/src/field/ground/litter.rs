//! Strews the ground with things that ants walk over and the rules know nothing of.

use bevy::math::{Vec2, Vec3};

use super::land::{Land, MARGIN};
use crate::field::art::noise::{Dice, ramp};
use crate::field::art::{Prop, rgb};
use crate::field::sprite::Sprite;

/// One try for this many u², up to a limit that a huge scenario would pass.
const AREA_EACH: f32 = 11.0;
const MOST_TRIES: f32 = 24_000.0;

const AUTUMN: [Vec3; 4] = [rgb(0xb07a48), rgb(0x94704c), rgb(0xa89458), rgb(0xa05c3c)];
const PETALS: [Vec3; 3] = [rgb(0xe8e4da), rgb(0xe8e4da), rgb(0xb4a4e0)];

pub struct Litter {
    pub sprite: Sprite,
    /// Whether a trail wears it away.
    pub living: bool,
}

/// The smallest first, so that the large lie on top and a far view can skip the start.
pub fn strew(land: &Land) -> Vec<Litter> {
    let mut dice = Dice::new(land.seed);
    let half_size = land.half_size + MARGIN * 0.6;
    let tries = (4.0 * half_size.element_product() / AREA_EACH).min(MOST_TRIES) as u32;
    let mut litter: Vec<_> = (0..tries).filter_map(|_| drop_one(land, dice.in_box(half_size), &mut dice)).collect();
    litter.extend(undergrowth(land, &mut dice));
    litter.sort_by(|a, b| a.sprite.half_length().total_cmp(&b.sprite.half_length()));
    litter
}

/// Dark foliage fills what a wide screen shows on either side of the whole map.
fn undergrowth(land: &Land, dice: &mut Dice) -> Vec<Litter> {
    let half_size = Vec2::new(land.half_size.x.max(land.half_size.y * 3.0), land.half_size.y) + MARGIN;
    let size = (land.half_size.y / 8.0).max(10.0);
    let plant = |_| {
        let (at, half_length) = (dice.in_box(half_size), size * dice.between(0.7, 1.5));
        let shade = dice.between(0.3, 0.5) + 0.3 * ramp(50.0, 10.0, land.outside(at));
        let sprite = Sprite::new(dice.pick(&[Prop::Rosette, Prop::Rosette, Prop::Tuft]), at, half_length);
        let sprite = sprite.turned(dice.direction()).dyed(Vec3::splat(shade));
        (land.outside(at) > half_length + 2.0).then_some(Litter { sprite, living: false })
    };
    (0..(1.5 * half_size.element_product() / (size * size)).min(2000.0) as u32).filter_map(plant).collect()
}

fn drop_one(land: &Land, at: Vec2, dice: &mut Dice) -> Option<Litter> {
    let patch = land.patch(at);
    let (outside, roll) = (land.outside(at), dice.between(0.0, 100.0));
    let tuft = dice.pick(&[Prop::Tuft, Prop::ThinTuft]);
    let (prop, small, large, dye, living) = if patch.water > -1.0 {
        (patch.water > 2.5 && roll < 9.0 * ramp(16.0, 4.0, patch.water)).then_some((
            Prop::LilyPad,
            1.4,
            3.0,
            Vec3::ONE,
            false,
        ))?
    } else if outside > 2.5 {
        (roll < 22.0 * ramp(20.0, 4.0, outside)).then_some((tuft, 4.0, 8.0, Vec3::ONE, true))?
    } else if patch.moss > 0.7 {
        match roll {
            ..11.0 => (tuft, 1.6, 3.8, Vec3::ONE, true),
            ..20.0 => (Prop::Clover, 1.3, 2.3, Vec3::splat(0.9), true),
            ..25.0 => (Prop::Flower, 0.55, 0.95, dice.pick(&PETALS), true),
            ..26.0 => (Prop::OakLeaf, 2.6, 4.4, dice.pick(&AUTUMN), false),
            _ => return None,
        }
    } else {
        match roll {
            ..20.0 => (dice.pick(&[Prop::Pebble, Prop::Flint]), 0.25, 0.7, rgb(0xc4b09c), false),
            ..22.4 => {
                (dice.pick(&[Prop::BeechLeaf, Prop::OakLeaf, Prop::WillowLeaf]), 2.2, 4.4, dice.pick(&AUTUMN), false)
            }
            ..23.4 => (Prop::Twig, 2.5, 5.5, Vec3::ONE, false),
            ..25.5 => (tuft, 1.1, 2.0, Vec3::splat(0.9), true),
            _ => return None,
        }
    };
    let half_length = dice.between(small, large);
    let on_shore = patch.water < 0.0 && patch.water + half_length > 0.5;
    let light = (patch.light * dice.between(0.8, 1.0)).min(1.0);
    let sprite = Sprite::new(prop, at, half_length).turned(dice.direction()).dyed(dye * light);
    (land.room(at) > half_length && !on_shore).then_some(Litter { sprite, living })
}
