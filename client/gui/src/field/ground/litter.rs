//! Strews the ground with things that ants walk over and the rules know nothing of.

use bevy::math::{Vec2, Vec3};

use super::biome::Strewn;
use super::land::{Land, MARGIN};
use crate::field::art::Prop;
use crate::field::art::noise::{Dice, ramp};
use crate::field::sprite::Sprite;

/// One try for this many u², up to a limit that a huge scenario would pass.
const AREA_EACH: f32 = 11.0;
const MOST_TRIES: f32 = 24_000.0;

#[derive(Clone)]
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

/// Dark foliage or rock fills what a wide screen shows on either side of the whole map.
fn undergrowth(land: &Land, dice: &mut Dice) -> Vec<Litter> {
    let half_size = Vec2::new(land.half_size.x.max(land.half_size.y * 3.0), land.half_size.y) + MARGIN;
    let size = (land.half_size.y / 8.0).max(10.0);
    let plant = |_| {
        let (at, half_length) = (dice.in_box(half_size), size * dice.between(0.7, 1.5));
        let shade = dice.between(0.3, 0.5) + 0.3 * ramp(50.0, 10.0, land.outside(at));
        let (props, colour) = land.biome.border;
        let sprite = Sprite::new(dice.pick(props), at, half_length).turned(dice.direction());
        let sprite = sprite.washed(colour * shade, 0.85);
        (land.outside(at) > half_length + 2.0).then_some(Litter { sprite, living: false })
    };
    (0..(1.5 * half_size.element_product() / (size * size)).min(2000.0) as u32).filter_map(plant).collect()
}

fn drop_one(land: &Land, at: Vec2, dice: &mut Dice) -> Option<Litter> {
    let (patch, outside, (border, border_colour)) = (land.patch(at), land.outside(at), land.biome.border);
    let lilies = 9.0 * ramp(16.0, 4.0, patch.water) * f32::from(patch.water > 2.5);
    let lilies = [Strewn { percent: lilies, props: &[Prop::LilyPad], size: [1.4, 3.0], colours: &[] }];
    let edge = [Strewn { percent: 16.0 * ramp(20.0, 4.0, outside), props: border, size: [3.0, 7.0], colours: &[] }];
    let kinds = match patch.moss {
        _ if patch.water > -1.0 => &lilies,
        _ if outside > 5.0 => &edge,
        0.7.. => land.biome.on_moss,
        _ => land.biome.on_soil,
    };
    let mut roll = dice.between(0.0, 100.0);
    let kind = kinds.iter().find(|kind| {
        roll -= kind.percent;
        roll < 0.0
    })?;
    let (prop, half_length) = (dice.pick(kind.props), dice.between(kind.size[0], kind.size[1]));
    let light = (patch.light * dice.between(0.8, 1.0)).min(1.0);
    let sprite = Sprite::new(prop, at, half_length).turned(dice.direction());
    let sprite = match kind.colours {
        [] if outside > 5.0 => sprite.washed(border_colour * light, 0.85),
        [] => sprite.dyed(Vec3::splat(light)),
        colours if prop == Prop::Flower => sprite.dyed(dice.pick(colours) * light),
        colours => sprite.washed(dice.pick(colours) * light, 0.9),
    };
    let on_shore = patch.water < 0.0 && patch.water + half_length > 0.5;
    let living = matches!(prop, Prop::Tuft | Prop::ThinTuft | Prop::Clover | Prop::Flower | Prop::Toadstool);
    (land.room(at) > half_length && !on_shore).then_some(Litter { sprite, living })
}
