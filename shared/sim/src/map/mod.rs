//! The ground of a match: its size, nests, food sites and obstacles.

mod generate;

use serde::{Deserialize, Serialize};

use crate::math::U;
use crate::names::named;
use crate::{ColonyId, Length, Point};

/// The widest field, in u.
pub(crate) const MAX_SIDE: i32 = 4000;
pub(crate) const MIN_SIDE: i32 = 8;
pub(crate) const MAX_OBSTACLES: usize = 256;
const MAX_SITES: usize = 64;

/// A built-in map. A new one goes last, because lobbies send its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapKind {
    /// Open ground.
    #[default]
    Meadow,
    /// Rows of stones, with gaps to fight in.
    Passes,
    /// Water in the middle, to walk round.
    Pond,
}

/// The ground, which never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// None in a scenario.
    #[doc(hidden)]
    pub kind: Option<MapKind>,
    /// The north-east corner. The field's edge is a wall.
    pub half_size: Point,
    /// One for each colony.
    pub nests: Vec<Point>,
    /// Each colony's seeds, then as many aphids, then where prey falls. Any other kind comes after those.
    pub sites: Vec<SitePlan>,
    /// Stones and water.
    #[doc(hidden)]
    pub obstacles: Vec<Obstacle>,
}

/// Where food grows or falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SitePlan {
    /// Its centre.
    pub at: Point,
    /// What is there.
    pub kind: SiteKind,
}

/// What a site yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SiteKind {
    /// A small flow beside a nest, which dries up in time.
    Seeds {
        /// Whose nest.
        of: ColonyId,
    },
    /// A larger flow, farther out, which never dries up.
    Aphids,
    /// A large store that falls now and then, and is announced first.
    Prey,
}

/// A disc that no ant enters. Being convex, it can be passed by feel alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Obstacle {
    /// Its centre.
    pub at: Point,
    /// In u.
    pub radius: Length,
    /// What it is made of.
    pub kind: ObstacleKind,
}

/// How ants get past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObstacleKind {
    /// They feel their way round it.
    Stone,
    /// They see it from afar, and walk round it.
    Water,
}

impl MapKind {
    /// In the order that they are listed in.
    pub const ALL: [Self; 3] = [Self::Meadow, Self::Passes, Self::Pond];

    /// As it prints and parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "meadow",
            Self::Passes => "passes",
            Self::Pond => "pond",
        }
    }
}

named!(MapKind, "map");

impl Map {
    pub(crate) fn contains(&self, point: Point) -> bool {
        point.x.unsigned_abs() <= self.half_size.x && point.y.unsigned_abs() <= self.half_size.y
    }

    /// What is wrong with a map that came from outside, if anything.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let half_sides = MIN_SIDE * U / 2..=MAX_SIDE * U / 2;
        let sites = self.sites.iter().map(|site| site.at);
        let obstacles = self.obstacles.iter().map(|obstacle| obstacle.at);
        let radii = 1..=MAX_SIDE * U / 2;
        if ![self.half_size.x, self.half_size.y].iter().all(|half| half_sides.contains(&half.to_bits())) {
            Some("its sides must be from 8 to 4,000 u")
        } else if self.sites.len() > MAX_SITES || self.obstacles.len() > MAX_OBSTACLES {
            Some("it may hold 64 food sites and 256 obstacles")
        } else if !self.nests.iter().copied().chain(sites).chain(obstacles).all(|point| self.contains(point)) {
            Some("something lies outside the field")
        } else if !self.obstacles.iter().all(|obstacle| radii.contains(&obstacle.radius.to_bits())) {
            Some("an obstacle's radius must be above 0 and at most 2,000 u")
        } else {
            None
        }
    }
}
