//! Draws one colony's slice of ground and turns it round the centre for the others, so that all have the same.

use super::{Map, MapKind, Obstacle, ObstacleKind, SiteKind, SitePlan};
use crate::math::{Offset, U};
use crate::rng::{Dice, Purpose};
use crate::{Angle, ColonyId, Length, Point, TeamId};

const NEST_SPACING: i32 = 180 * U;
const SEEDS_DISTANCE: i32 = 24 * U;
/// Outward from the middle of a border, which puts aphids 105 u from the nests on both sides.
const APHIDS_OFFSET: i32 = 54 * U;
const MARGIN: i32 = 44 * U;
/// Stones stay this far from each other, so that they form no pocket.
const STONE_GAP: i32 = 7 * U;
const NEST_CLEARING: i32 = 26 * U;
const SITE_CLEARING: i32 = 14 * U;

struct Slices {
    map: Map,
    /// The turn from the first slice to each.
    turns: Vec<Angle>,
    /// From the centre to a nest.
    radius: i32,
    /// From the centre to the middle of a border, halfway between two nests.
    border: i32,
    /// From the centre, along the first slice's border.
    border_angle: Angle,
    dice: Dice,
}

impl Map {
    /// A map for two or more colonies. Allies start side by side.
    pub(crate) fn generate(kind: MapKind, teams: &[TeamId], seed: u64) -> Self {
        let mut slices = Slices::new(kind, teams.len() as u32, seed);
        slices.place_nests(teams);
        slices.place_on_borders(slices.border + APHIDS_OFFSET, SiteKind::Aphids);
        match kind {
            MapKind::Meadow | MapKind::Passes => {
                slices.map.sites.push(SitePlan { at: Point::ORIGIN, kind: SiteKind::Prey })
            }
            MapKind::Pond => slices.fill_pond(),
        }
        slices.fit_field();
        match kind {
            MapKind::Meadow => {}
            MapKind::Passes => slices.lay_ridge(),
            MapKind::Pond => slices.scatter_stones(3),
        }
        slices.map
    }
}

impl Slices {
    fn new(kind: MapKind, count: u32, seed: u64) -> Self {
        let half_slice = Angle::fraction(1, 2 * count);
        let unit = half_slice.precise_unit();
        let per_sine = |part: i64| (i64::from(NEST_SPACING / 2) * part / i64::from(unit.y)) as i32;
        Self {
            map: Map { kind: Some(kind), half_size: Point::ORIGIN, nests: vec![], sites: vec![], obstacles: vec![] },
            turns: (0..count).map(|slice| Angle::fraction(slice, count)).collect(),
            radius: per_sine(1 << Angle::PRECISE_BITS),
            border: per_sine(unit.x.into()),
            border_angle: Angle::fraction(1, 2) - half_slice,
            dice: Dice::new(seed, Purpose::Map, 0),
        }
    }

    /// The first slice's nest lies due west.
    fn first_nest(&self) -> Offset {
        Offset { x: -self.radius, y: 0 }
    }

    fn copies(&self, place: Offset) -> Vec<Point> {
        self.turns.iter().map(|&turn| Point::ORIGIN + place.turned(turn)).collect()
    }

    fn place_nests(&mut self, teams: &[TeamId]) {
        let behind = Angle::fraction(1, 2) + Angle::from_signed(self.dice.between(-16384, 16384));
        let nests = self.copies(self.first_nest());
        let seeds = self.copies(self.first_nest() + behind.reach(SEEDS_DISTANCE));
        for (colony, team) in teams.iter().enumerate() {
            let slice = teams.iter().enumerate().filter(|&(other, its)| (its, other) < (team, colony)).count();
            self.map.nests.push(nests[slice]);
            self.map.sites.push(SitePlan { at: seeds[slice], kind: SiteKind::Seeds { of: ColonyId(colony as u8) } });
        }
    }

    fn place_on_borders(&mut self, distance: i32, kind: SiteKind) {
        let places = self.copies(Offset { x: distance, y: 0 }.turned(self.border_angle));
        self.map.sites.extend(places.into_iter().map(|at| SitePlan { at, kind }));
    }

    /// Prey falls on the shore, at every border at once.
    fn fill_pond(&mut self) {
        let radius = (self.border * 3 / 5).max(18 * U) + self.dice.between(-2 * U, 2 * U);
        let water = Obstacle { at: Point::ORIGIN, radius: Length::from_bits(radius), kind: ObstacleKind::Water };
        self.map.obstacles.push(water);
        self.place_on_borders(radius + 10 * U, SiteKind::Prey);
    }

    fn fit_field(&mut self) {
        let places = || self.map.nests.iter().copied().chain(self.map.sites.iter().map(|site| site.at));
        let farthest = |part: fn(Offset) -> i32| places().map(|at| part(at.offset()).abs()).max().unwrap_or(0);
        let (across, up) = match self.turns.len() {
            2 => (farthest(|at| at.x), farthest(|at| at.y)),
            // Only a square is as far from every nest of a ring.
            _ => (farthest(Offset::length), farthest(Offset::length)),
        };
        self.map.half_size = Point::from_bits((across + MARGIN) / U * U, (up + MARGIN) / U * U);
    }

    /// An arc of stones round the nest, across its ways to food and rivals.
    fn lay_ridge(&mut self) {
        let mut bearing = self.dice.between(-21000, -18000);
        while bearing < 21000 {
            let (distance, radius) = (self.dice.between(52 * U, 62 * U), self.dice.between(6 * U, 10 * U));
            self.try_stone(self.first_nest() + Angle::from_signed(bearing).reach(distance), radius);
            bearing += self.dice.between(4600, 5800);
        }
        self.scatter_stones(2);
    }

    fn scatter_stones(&mut self, count: usize) {
        let wanted = self.map.obstacles.len() + count * self.turns.len();
        for _ in 0..40 {
            if self.map.obstacles.len() < wanted {
                let from_nest = self.dice.roll().angle().reach(self.dice.between(30 * U, 85 * U));
                let radius = self.dice.between(3 * U, 6 * U);
                self.try_stone(self.first_nest() + from_nest, radius);
            }
        }
    }

    /// Adds a stone to every slice, or to none.
    fn try_stone(&mut self, place: Offset, radius: i32) {
        let before = self.map.obstacles.len();
        for at in self.copies(place) {
            if !self.has_room(at, radius) {
                return self.map.obstacles.truncate(before);
            }
            self.map.obstacles.push(Obstacle { at, radius: Length::from_bits(radius), kind: ObstacleKind::Stone });
        }
    }

    fn has_room(&self, at: Point, radius: i32) -> bool {
        let map = &self.map;
        let edge = radius + STONE_GAP;
        map.contains(Point::from_bits(at.x.to_bits().abs() + edge, at.y.to_bits().abs() + edge))
            && !map.nests.iter().any(|&nest| at.is_within(radius + NEST_CLEARING, nest))
            && !map.sites.iter().any(|site| at.is_within(radius + SITE_CLEARING, site.at))
            && !map.obstacles.iter().any(|other| at.is_within(edge + other.radius.to_bits(), other.at))
    }
}
