//! The ground of a match: its size, nests, food sites and obstacles.

mod file;
mod generate;
mod plan;

use serde::{Deserialize, Serialize};

pub use self::plan::MapPlan;
use crate::math::U;
use crate::names::named;
use crate::{ColonyId, Length, Percent, Point, Size, name_fault};

use std::ops::RangeInclusive;

/// The widest field, in u.
pub(crate) const MAX_SIDE: i32 = 4000;
pub(crate) const MIN_SIDE: i32 = 8;
pub(crate) const MAX_OBSTACLES: usize = 256;
const MAX_SITES: usize = 64;
const WORTHS: RangeInclusive<Percent> = Percent(10)..=Percent(1000);

/// The maps that every revision has, and that a lobby of protocol 1 can name. [`MapPlan`] has all the maps.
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
    /// None in a scenario, and on any map that revision 1 lacks.
    #[doc(hidden)]
    pub kind: Option<MapKind>,
    /// Empty if it has a `kind`.
    #[doc(hidden)]
    pub own_name: String,
    /// The north-east corner. The field's edge is a wall.
    pub half_size: Point,
    /// One for each colony.
    pub nests: Vec<Point>,
    /// Each colony's seeds, then as many aphids, then where prey falls. Any other kind comes after those,
    /// and shows no food unless there is some to carry.
    pub sites: Vec<SitePlan>,
    /// Stones and water.
    #[doc(hidden)]
    pub obstacles: Vec<Obstacle>,
}

/// Where food grows or falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SitePlan {
    /// Its centre.
    pub at: Point,
    /// What is there.
    pub kind: SiteKind,
    /// Its food, against the usual for its kind.
    #[doc(hidden)]
    pub worth: Percent,
    /// The prey here is alive, and must be killed before it can be carried.
    #[doc(hidden)]
    pub creature: Option<CreatureKind>,
}

impl SitePlan {
    #[doc(hidden)]
    pub fn new(at: Point, kind: SiteKind) -> Self {
        Self { at, kind, worth: Percent::EVEN, creature: None }
    }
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
    /// A large store that comes now and then: the body of a creature, or under revision 1, prey that falls.
    Prey,
    /// It pays the colony whose wave guarded it last. There is nothing to carry.
    Herd,
    /// Workers who are sent here bring soil out of the chamber that `feeds` names. There is nothing to carry home.
    Dig {
        /// Whose nest. Nobody else can be sent here.
        of: ColonyId,
    },
}

/// Living prey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CreatureKind {
    /// Slow to kill, and its shell sheds acid. It takes a wave of jaws.
    Beetle,
    /// It kills whatever comes near. Only spitters hurt it safely.
    Spider,
}

impl CreatureKind {
    pub(crate) const ALL: [Self; 2] = [Self::Beetle, Self::Spider];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beetle => "beetle",
            Self::Spider => "spider",
        }
    }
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
    /// Open ground with nothing on it.
    #[doc(hidden)]
    pub fn bare(half_size: Point) -> Self {
        Self { kind: None, own_name: String::new(), half_size, nests: vec![], sites: vec![], obstacles: vec![] }
    }

    /// Empty in a scenario.
    #[doc(hidden)]
    pub fn name(&self) -> &str {
        self.kind.map_or(&self.own_name, |kind| kind.name())
    }

    /// The first site of this kind.
    #[doc(hidden)]
    pub fn site_of(&self, kind: SiteKind) -> Option<crate::SiteId> {
        self.sites.iter().position(|plan| plan.kind == kind).map(|index| crate::SiteId(index as u8))
    }

    /// The same map, drawn larger.
    pub(crate) fn at(mut self, size: Size) -> Self {
        let sites = self.sites.iter_mut().map(|site| &mut site.at);
        let obstacles = self.obstacles.iter_mut().map(|obstacle| &mut obstacle.at);
        for place in self.nests.iter_mut().chain(sites).chain(obstacles).chain([&mut self.half_size]) {
            *place = Point::from_bits(size.distance(place.x.to_bits()), size.distance(place.y.to_bits()));
        }
        for Obstacle { radius, kind, .. } in &mut self.obstacles {
            let grown = Length::from_bits(size.distance(radius.to_bits()));
            // Stones grow less, since the gaps between them must let through far more ants.
            *radius = if *kind == ObstacleKind::Water { grown } else { (2 * *radius + grown) / 3 };
        }
        self
    }

    /// Whether it holds nothing that revision 1 lacks.
    pub(crate) fn suits_revision_1(&self) -> bool {
        let is_first = |site: &SitePlan| {
            *site == SitePlan::new(site.at, site.kind) && !matches!(site.kind, SiteKind::Herd | SiteKind::Dig { .. })
        };
        self.own_name.is_empty() && self.sites.iter().all(is_first)
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        point.x.unsigned_abs() <= self.half_size.x && point.y.unsigned_abs() <= self.half_size.y
    }

    /// What is wrong with a map that came from outside, if anything.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<&'static str> {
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
        } else if !self.sites.iter().all(|site| WORTHS.contains(&site.worth)) {
            Some("a site's worth must be from 10% to 1,000%")
        } else if self.sites.iter().any(|site| site.creature.is_some() && site.kind != SiteKind::Prey) {
            Some("a creature lives where there is no prey")
        } else if !self.own_name.is_empty() && name_fault(&self.own_name).is_some() {
            Some("its name is not a plain one")
        } else {
            None
        }
    }
}
