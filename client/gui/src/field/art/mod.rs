//! Every picture, made by code once at start-up and packed into one atlas.

mod ant;
mod clay;
mod earth;
mod food;
pub mod noise;
mod plants;
mod texture;

use std::sync::LazyLock;

use antfront_sim::{Caste, ColonyId, MAX_COLONIES};
use bevy::math::{Vec2, Vec3};
use rayon::prelude::*;

pub use ant::{Anatomy, Part, Pose, WALK_FRAMES};
use clay::Clay;
pub use clay::{SUN, rgb};
pub use earth::{GRAIN_SIZE, STONE_RADIUS};
use noise::ramp;
pub use texture::{CELL_UNIT, Cell, Texture, bytes};

pub static ART: LazyLock<Art> = LazyLock::new(Art::make);

pub fn start_making_pictures() {
    std::thread::spawn(|| LazyLock::force(&ART));
}

pub fn are_pictures_made() -> bool {
    LazyLock::get(&ART).is_some()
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
    Queen,
    Tuft,
    ThinTuft,
    Clover,
    LilyPad,
    BeechLeaf,
    OakLeaf,
    WillowLeaf,
    Twig,
    Flower,
    Pebble,
    Flint,
    Aphid,
    Seed,
    Meat,
    Bead,
    Mark,
    Glow,
    Ring,
    Spark,
    Line,
}

impl Prop {
    #[rustfmt::skip]
    const ALL: [Self; 29] = [
        Self::Mound, Self::Rosette, Self::Boulder, Self::MossyBoulder, Self::Beetle, Self::BeetleOpened,
        Self::BeetleStripped, Self::BeetleHusk, Self::Queen, Self::Tuft, Self::ThinTuft, Self::Clover, Self::LilyPad,
        Self::BeechLeaf, Self::OakLeaf, Self::WillowLeaf, Self::Twig, Self::Flower, Self::Pebble, Self::Flint,
        Self::Aphid, Self::Seed, Self::Meat, Self::Bead, Self::Mark, Self::Glow, Self::Ring, Self::Spark, Self::Line,
    ];

    fn model(self) -> Clay {
        match self {
            Self::Mound => earth::mound(),
            Self::Rosette => plants::rosette(),
            Self::Boulder => earth::stone(0, 448, 0.16),
            Self::MossyBoulder => earth::stone(1, 448, 0.16),
            Self::Beetle => food::beetle(0),
            Self::BeetleOpened => food::beetle(1),
            Self::BeetleStripped => food::beetle(2),
            Self::BeetleHusk => food::beetle(3),
            Self::Queen => ant::queen(),
            Self::Tuft => plants::tuft(0),
            Self::ThinTuft => plants::tuft(1),
            Self::Clover => plants::clover(),
            Self::LilyPad => plants::lily_pad(),
            Self::BeechLeaf => plants::dead_leaf(0),
            Self::OakLeaf => plants::dead_leaf(1),
            Self::WillowLeaf => plants::dead_leaf(2),
            Self::Twig => plants::twig(),
            Self::Flower => plants::flower(),
            Self::Pebble => earth::stone(2, 64, 0.3),
            Self::Flint => earth::stone(3, 64, 0.36),
            Self::Aphid => food::aphid(),
            Self::Seed => food::seed(),
            Self::Meat => food::meat(),
            Self::Bead => food::bead(),
            Self::Mark => ant::mark(),
            Self::Glow => light(64, |at| ramp(1.0, 0.0, at.length()).powi(2)),
            Self::Ring => light(128, |at| ramp(0.05, 0.01, (at.length() - 0.92).abs())),
            Self::Spark => light(64, |at| ramp(1.0, 0.35, at.x.abs().sqrt() + at.y.abs().sqrt())),
            Self::Line => light(32, |at| ramp(0.9, 0.5, at.y.abs()) * ramp(1.0, 0.9, at.x.abs())),
        }
    }
}

fn light(size: usize, opacity: impl Fn(Vec2) -> f32) -> Clay {
    let mut clay = Clay::new(size, size, 0.0);
    clay.wash(|at| (Vec3::ONE, opacity(at)));
    clay
}

/// The shapes of `theme::paint_marking`, in its order.
fn marking(colony: usize) -> Clay {
    let triangle = |at: Vec2| (at.x.abs() * 1.75 + at.y).max(-at.y * 1.2);
    let cross = |at: Vec2| at.abs().max_element().max(at.abs().min_element() * 2.8);
    light(32, |at| {
        let out = match colony {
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

pub struct Art {
    /// Premultiplied colour and coverage.
    pub colour: Texture,
    /// Premultiplied slope east, slope north, gloss and dye.
    pub surface: Texture,
    pub grain: Texture,
    props: Vec<Cell>,
    markings: Vec<Cell>,
    ants: Vec<Cell>,
    poses: usize,
}

impl Art {
    fn make() -> Self {
        let poses = || Caste::ALL.into_iter().flat_map(|caste| Pose::all().map(move |pose| (caste, pose)));
        let ants: Vec<_> = Part::ALL.into_iter().flat_map(|part| poses().map(move |pose| (part, pose))).collect();
        let props = Prop::ALL.par_iter().map(|prop| prop.model());
        let markings = (0..MAX_COLONIES).into_par_iter().map(marking);
        let models =
            props.chain(markings).chain(ants.par_iter().map(|&(part, (caste, pose))| ant::ant(caste, pose, part)));
        let ((mut props, colour, surface), grain) = rayon::join(
            || texture::pack(&models.collect::<Vec<_>>()),
            || Texture::new(GRAIN_SIZE, earth::grain()).with_mips(8),
        );
        let ants = props.split_off(Prop::ALL.len() + MAX_COLONIES);
        let markings = props.split_off(Prop::ALL.len());
        Self { colour, surface, grain, props, markings, ants, poses: Pose::all().count() }
    }

    #[inline]
    pub fn prop(&self, prop: Prop) -> Cell {
        self.props[prop as usize]
    }

    pub fn marking(&self, colony: ColonyId) -> Cell {
        self.markings[colony.index() % MAX_COLONIES]
    }

    pub fn ant(&self, caste: Caste, pose: Pose) -> Cell {
        self.ant_part(caste, pose, Part::Whole)
    }

    #[inline]
    pub fn ant_part(&self, caste: Caste, pose: Pose, part: Part) -> Cell {
        self.ants[(part as usize * Caste::ALL.len() + caste.index()) * self.poses + pose.index()]
    }

    /// One picture, lit and dyed, at 1/2^`level` of its size: for the interface, which has no shader to do that.
    pub fn portrait(&self, cell: Cell, level: usize, dye: Vec3) -> Texture {
        let [left, top, width, height] = cell.map(|units| (usize::from(units) * CELL_UNIT) >> level);
        let texels = (0..width * height).map(|index| {
            let place = (top + index / width) * (self.colour.width >> level) + left + index % width;
            let texel = texture::unpack(self.colour.levels[level][place], self.surface.levels[level][place]);
            bytes(texel.lit(dye).min(Vec3::splat(texel.cover)), texel.cover)
        });
        Texture::new(width, texels.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn props_are_indexed_in_the_order_that_they_are_baked() {
        assert!(Prop::ALL.into_iter().enumerate().all(|(index, prop)| prop as usize == index));
    }
}
