//! Which pictures there are, how large each is, and what models it.

use antfront_sim::{Caste, MAX_COLONIES, Trait};
use bevy::math::{Vec2, Vec3};

use super::ant::{self, Part, Pose};
use super::clay::{Clay, Size};
use super::noise::ramp;
use super::{creatures, earth, food, plants, traits, wounds};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Picture {
    Prop(Prop),
    /// Of the colour with that index.
    Marking(usize),
    Ant(Caste, Pose, Part),
    /// To lay over an ant of its caste.
    Trait(Trait),
}

impl From<Prop> for Picture {
    fn from(prop: Prop) -> Self {
        Self::Prop(prop)
    }
}

impl Picture {
    pub fn ant(caste: Caste, pose: Pose) -> Self {
        Self::Ant(caste, pose, Part::Whole)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let poses = || Caste::ALL.into_iter().flat_map(|caste| Pose::all().map(move |pose| (caste, pose)));
        let ants =
            Part::ALL.into_iter().flat_map(move |part| poses().map(move |(caste, pose)| Self::Ant(caste, pose, part)));
        Prop::ALL
            .into_iter()
            .map(Self::Prop)
            .chain((0..MAX_COLONIES).map(Self::Marking))
            .chain(ants)
            .chain(Trait::all().map(Self::Trait))
    }

    /// Its place in [`Picture::all`].
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Prop(prop) => prop as usize,
            Self::Marking(colour) => Prop::ALL.len() + colour % MAX_COLONIES,
            Self::Ant(caste, pose, part) => {
                let row = part as usize * Caste::ALL.len() + caste.index();
                Prop::ALL.len() + MAX_COLONIES + row * Pose::COUNT + pose.index()
            }
            Self::Trait(gift) => {
                Prop::ALL.len() + MAX_COLONIES + Part::ALL.len() * Caste::ALL.len() * Pose::COUNT + gift as usize
            }
        }
    }

    /// In texels, at full sharpness.
    pub fn size(self) -> Size {
        match self {
            Self::Prop(prop) => prop.size(),
            Self::Marking(_) => [32, 32],
            Self::Ant(.., Part::Body) | Self::Trait(_) => [144, 80],
            Self::Ant(..) => [144, 128],
        }
    }

    pub(super) fn model(self, size: Size) -> Clay {
        match self {
            Self::Prop(prop) => prop.model(size),
            Self::Marking(colour) => marking(size, colour),
            Self::Ant(caste, pose, part) => ant::ant(size, caste, pose, part),
            Self::Trait(gift) => traits::mark(size, gift),
        }
    }
}

/// A picture that is not one of an ant's poses.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Prop {
    Mound,
    Rosette,
    Boulder,
    MossyBoulder,
    Beetle,
    BeetleOpened,
    BeetleStripped,
    BeetleHusk,
    BeetleBody,
    SpiderBody,
    Queen,
    DeadQueen,
    Tuft,
    ThinTuft,
    Clover,
    LilyPad,
    BeechLeaf,
    OakLeaf,
    WillowLeaf,
    Twig,
    Flower,
    Toadstool,
    Snail,
    LeftAntler,
    RightAntler,
    Shin,
    HairyShin,
    Pebble,
    Flint,
    Aphid,
    Woolly,
    Seed,
    Meat,
    Bead,
    Mark,
    Glow,
    Ring,
    Spark,
    Line,
    Disc,
    Gash,
    Froth,
    Spray,
}

impl Prop {
    #[rustfmt::skip]
    const ALL: [Self; 43] = [
        Self::Mound, Self::Rosette, Self::Boulder, Self::MossyBoulder, Self::Beetle, Self::BeetleOpened,
        Self::BeetleStripped, Self::BeetleHusk, Self::BeetleBody, Self::SpiderBody, Self::Queen, Self::DeadQueen,
        Self::Tuft, Self::ThinTuft, Self::Clover, Self::LilyPad, Self::BeechLeaf, Self::OakLeaf, Self::WillowLeaf,
        Self::Twig, Self::Flower, Self::Toadstool, Self::Snail,
        Self::LeftAntler, Self::RightAntler, Self::Shin, Self::HairyShin, Self::Pebble, Self::Flint,
        Self::Aphid, Self::Woolly, Self::Seed, Self::Meat, Self::Bead, Self::Mark, Self::Glow, Self::Ring, Self::Spark,
        Self::Line, Self::Disc, Self::Gash, Self::Froth, Self::Spray,
    ];

    fn size(self) -> Size {
        match self {
            Self::Mound => [512, 512],
            Self::Rosette | Self::Boulder | Self::MossyBoulder => [448, 448],
            Self::Beetle | Self::BeetleOpened | Self::BeetleStripped | Self::BeetleHusk => [320, 240],
            Self::BeetleBody | Self::SpiderBody => [384, 240],
            Self::LeftAntler | Self::RightAntler => [160, 80],
            Self::Shin | Self::HairyShin => [192, 48],
            Self::Queen | Self::DeadQueen => [288, 224],
            Self::Tuft | Self::ThinTuft => [208, 208],
            Self::Clover | Self::LilyPad => [160, 160],
            Self::BeechLeaf | Self::OakLeaf | Self::WillowLeaf => [256, 144],
            Self::Twig | Self::Spray => [256, 64],
            Self::Ring | Self::Disc => [128, 128],
            Self::Flower | Self::Toadstool | Self::Snail => [96, 96],
            Self::Pebble | Self::Flint | Self::Glow | Self::Spark => [64, 64],
            Self::Aphid | Self::Woolly => [80, 64],
            Self::Seed => [80, 48],
            Self::Meat | Self::Bead | Self::Gash | Self::Froth => [48, 48],
            Self::Mark => [48, 32],
            Self::Line => [32, 32],
        }
    }

    fn model(self, size: Size) -> Clay {
        match self {
            Self::Mound => earth::mound(size),
            Self::Rosette => plants::rosette(size),
            Self::Boulder => earth::stone(size, 0, 0.16),
            Self::MossyBoulder => earth::stone(size, 1, 0.16),
            Self::Beetle => food::beetle(size, 0),
            Self::BeetleOpened => food::beetle(size, 1),
            Self::BeetleStripped => food::beetle(size, 2),
            Self::BeetleHusk => food::beetle(size, 3),
            Self::BeetleBody => creatures::beetle_body(size),
            Self::SpiderBody => creatures::spider_body(size),
            Self::LeftAntler => creatures::antler(size, 1.0),
            Self::RightAntler => creatures::antler(size, -1.0),
            Self::Shin => creatures::shin(size, false),
            Self::HairyShin => creatures::shin(size, true),
            Self::Woolly => creatures::woolly(size),
            Self::Queen => ant::queen(size, Pose::Feel(false)),
            Self::DeadQueen => ant::queen(size, Pose::Dead),
            Self::Toadstool => plants::toadstool(size),
            Self::Snail => plants::snail(size),
            Self::Gash => wounds::gash(size),
            Self::Froth => wounds::froth(size),
            Self::Spray => wounds::spray(size),
            Self::Disc => light(size, |at| ramp(0.96, 0.93, at.length()) * (0.55 + 0.45 * at.length_squared())),
            Self::Tuft => plants::tuft(size, 0),
            Self::ThinTuft => plants::tuft(size, 1),
            Self::Clover => plants::clover(size),
            Self::LilyPad => plants::lily_pad(size),
            Self::BeechLeaf => plants::dead_leaf(size, 0),
            Self::OakLeaf => plants::dead_leaf(size, 1),
            Self::WillowLeaf => plants::dead_leaf(size, 2),
            Self::Twig => plants::twig(size),
            Self::Flower => plants::flower(size),
            Self::Pebble => earth::stone(size, 2, 0.3),
            Self::Flint => earth::stone(size, 3, 0.36),
            Self::Aphid => food::aphid(size),
            Self::Seed => food::seed(size),
            Self::Meat => food::meat(size),
            Self::Bead => food::bead(size),
            Self::Mark => ant::mark(size),
            Self::Glow => light(size, |at| ramp(1.0, 0.0, at.length()).powi(2)),
            Self::Ring => light(size, |at| ramp(0.05, 0.01, (at.length() - 0.92).abs())),
            Self::Spark => light(size, |at| ramp(1.0, 0.35, at.x.abs().sqrt() + at.y.abs().sqrt())),
            Self::Line => light(size, |at| ramp(0.9, 0.5, at.y.abs()) * ramp(1.0, 0.9, at.x.abs())),
        }
    }
}

fn light(size: Size, opacity: impl Fn(Vec2) -> f32) -> Clay {
    let mut clay = Clay::new(size, 0.0);
    clay.wash(|at| (Vec3::ONE, opacity(at)));
    clay
}

/// The shapes of `theme::paint_marking`, in its order.
fn marking(size: Size, colour: usize) -> Clay {
    let triangle = |at: Vec2| (at.x.abs() * 1.75 + at.y).max(-at.y * 1.2);
    let cross = |at: Vec2| at.abs().max_element().max(at.abs().min_element() * 2.8);
    light(size, |at| {
        let out = match colour {
            0 => at.length() * 1.15,
            1 => at.abs().max_element() * 1.2,
            2 => triangle(at),
            3 => at.abs().element_sum(),
            4 => cross(at),
            5 => (at.length() - 0.62).abs() * 3.6,
            6 => triangle(-at),
            _ => cross(Vec2::from_angle(std::f32::consts::FRAC_PI_4).rotate(at)),
        };
        ramp(0.95, 0.8, out)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_are_indexed_in_the_order_that_they_are_baked() {
        assert!(Picture::all().enumerate().all(|(index, picture)| picture.index() == index));
    }
}
