//! How many ants a match has. Food, doors, the mound and the ground grow together, so that it stays the same game.

use serde::{Deserialize, Serialize};

use crate::names::named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    #[default]
    Normal,
    Large,
    Vast,
}

/// What a colony of a normal match has above ground at its busiest.
const PEAK_ANTS: u32 = 700;

impl Size {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Large, Self::Vast];

    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Large => "large",
            Self::Vast => "vast",
        }
    }

    pub fn about(self) -> String {
        match self {
            Self::Normal => "Hundreds of ants a side".into(),
            _ => format!("{} times the ants and the food, on wider ground", self.ants()),
        }
    }

    /// How many ants, and how much food, there is for each in a normal match.
    pub const fn ants(self) -> u32 {
        match self {
            Self::Normal => 1,
            Self::Large => 4,
            Self::Vast => 24,
        }
    }

    /// About the most that this many colonies have above ground.
    pub fn peak_ants(self, colonies: usize) -> u32 {
        PEAK_ANTS * self.ants() * colonies as u32
    }

    /// How many times as wide a mound is. Its area grows with the ants.
    pub const fn mound(self) -> i32 {
        match self {
            Self::Normal => 1,
            Self::Large => 2,
            Self::Vast => 5,
        }
    }

    /// How far apart things lie, and how fast ants are, in quarters of the normal. Ground that kept up with the ants
    /// would take minutes to cross, so it grows less, and they make up some of it.
    const fn quarters(self) -> (i32, i32) {
        match self {
            Self::Normal => (4, 4),
            Self::Large => (6, 5),
            Self::Vast => (11, 7),
        }
    }

    /// A distance on the ground.
    #[inline(always)]
    pub const fn distance(self, normal: i32) -> i32 {
        normal * self.quarters().0 / 4
    }

    pub(crate) const fn speed(self, normal: i32) -> i32 {
        normal * self.quarters().1 / 4
    }

    /// Whatever grows with the time that a trip takes.
    pub(crate) const fn per_trip(self, normal: u32) -> u32 {
        let (distance, speed) = (self.quarters().0 as u32, self.quarters().1 as u32);
        (normal * distance + speed / 2) / speed
    }
}

named!(Size, "size");
