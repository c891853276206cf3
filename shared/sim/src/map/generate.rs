//! Draws one colony's slice of ground and turns it round the centre for the others, so that all have the same.

use super::plan::{Holding, Landmark, MapPlan, Place, SiteDesign};
use super::{MAX_SITES, Map, Obstacle, ObstacleKind, SiteKind, SitePlan};
use crate::math::{Offset, U};
use crate::rng::{Dice, Purpose};
use crate::{Angle, ColonyId, Length, Point, Revision, TeamId};

const SEEDS_DISTANCE: i32 = 24 * U;
/// Beyond the seeds, so that a program which goes to the nearest site does not dig.
const DIG_DISTANCE: i32 = 27 * U;
/// From the way to the seeds to the way to the spoil heap.
const DIG_TURN: i32 = Angle::fraction(70, 360).0 as i32;
const MARGIN: i32 = 44 * U;
/// Stones stay this far from each other, so that they form no pocket.
const STONE_GAP: i32 = 7 * U;
const NEST_CLEARING: i32 = 26 * U;
const SITE_CLEARING: i32 = 14 * U;
/// Guards at a site any nearer would stand at the nest's door.
const SITE_TO_NEST: i32 = 50 * U;
const SITE_TO_SITE: i32 = 20 * U;
const SITE_TO_WATER: i32 = 8 * U;
/// The seed makes a pond up to this much larger or smaller.
const POND_SWELL: i32 = 2 * U;

/// Why a plan makes no playable map.
pub(super) struct Flaw {
    pub part: Part,
    pub cause: String,
}

/// A table of a map's file.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Aphids,
    Site(usize),
    Stone(usize),
}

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
    /// The pond's radius.
    shore: i32,
}

impl MapPlan {
    /// The map for two or more colonies. Allies start side by side.
    pub(crate) fn lay_out(&self, revision: Revision, teams: &[TeamId], seed: u64) -> Map {
        let (mut slices, mut dice) = (Slices::new(self, teams.len()), Dice::new(seed, Purpose::Map, 0));
        let seeds_turn = dice.between(-16384, 16384);
        slices.map.nests = slices.by_seat(teams, Offset::ZERO);
        slices.place_behind_nests(teams, seeds_turn, SEEDS_DISTANCE, |of| SiteKind::Seeds { of });
        if self.has_pond {
            slices.fill_pond(dice.between(-POND_SWELL, POND_SWELL));
        }
        for (_, design) in self.designs(teams.len()) {
            let sites = slices.sites(&design);
            let is_first = design.least_colonies == 2 && design.holds != Holding::Herd;
            slices.map.sites.extend(match revision.has_living_ground {
                true => sites,
                false => sites.iter().filter(|_| is_first).map(|site| SitePlan::new(site.at, site.kind)).collect(),
            });
        }
        if revision.has_living_ground {
            let dig_turn = seeds_turn + if seeds_turn < 0 { DIG_TURN } else { -DIG_TURN };
            slices.place_behind_nests(teams, dig_turn, DIG_DISTANCE, |of| SiteKind::Dig { of });
        }
        slices.fit_field();
        for &(place, radius) in &self.stones {
            slices.try_stone(slices.offset(place), radius * U);
        }
        if self.has_ridge {
            slices.lay_ridge(&mut dice);
        }
        slices.scatter_stones(self.scattered_stones, &mut dice);
        slices.map
    }

    /// The first thing that would not fit, on any seed.
    pub(super) fn flaw(&self, colonies: usize) -> Option<Flaw> {
        [-POND_SWELL, POND_SWELL].into_iter().find_map(|swell| {
            let mut slices = Slices::new(self, colonies);
            slices.map.nests = slices.copies(slices.first_nest());
            if self.has_pond {
                slices.fill_pond(swell);
            }
            let mut designs = self.designs(colonies).into_iter();
            let of_site =
                designs.find_map(|(part, design)| Some(Flaw { part, cause: slices.try_sites(&design).err()? }));
            slices.fit_field();
            let of_stone = self.stones.iter().zip(0..).find_map(|(&(place, radius), index)| {
                let cause = slices.try_planned_stone(place, radius * U).err()?;
                Some(Flaw { part: Part::Stone(index), cause })
            });
            of_site.or(of_stone)
        })
    }

    /// In the order that programs rely on: aphids, then prey, then the rest.
    fn designs(&self, colonies: usize) -> Vec<(Part, SiteDesign)> {
        let mut sites: Vec<_> = (0..).map(Part::Site).zip(self.sites.iter().copied()).collect();
        sites.retain(|(_, site)| site.least_colonies <= colonies);
        sites.sort_by_key(|(_, site)| site.holds.creature().is_none());
        [vec![(Part::Aphids, self.aphids)], sites].concat()
    }
}

impl Slices {
    fn new(plan: &MapPlan, count: usize) -> Self {
        let count = count as u32;
        let half_slice = Angle::fraction(1, 2 * count);
        let unit = half_slice.precise_unit();
        let per_sine = |part: i64| (i64::from(plan.spacing * U / 2) * part / i64::from(unit.y)) as i32;
        let own_name = if plan.kind.is_some() { String::new() } else { plan.name.clone() };
        Self {
            map: Map { kind: plan.kind, own_name, ..Map::bare(Point::ORIGIN) },
            turns: (0..count).map(|slice| Angle::fraction(slice, count)).collect(),
            radius: per_sine(1 << Angle::PRECISE_BITS),
            border: per_sine(unit.x.into()),
            border_angle: Angle::fraction(1, 2) - half_slice,
            shore: 0,
        }
    }

    /// The first slice's nest lies due west.
    fn first_nest(&self) -> Offset {
        Offset { x: -self.radius, y: 0 }
    }

    /// Where a place is in the first slice.
    fn offset(&self, Place { from, out, aside }: Place) -> Offset {
        let along_border = |start: i32| Offset { x: start + out * U, y: aside * U }.turned(self.border_angle);
        match from {
            Landmark::Nest => self.first_nest() - Offset { x: out * U, y: aside * U },
            Landmark::Border => along_border(self.border),
            Landmark::Halfway => along_border(self.border / 2),
            Landmark::Shore => along_border(self.shore),
            Landmark::Centre => along_border(0),
        }
    }

    /// One for each slice, or just one at the centre.
    fn copies(&self, place: Offset) -> Vec<Point> {
        let count = if place == Offset::ZERO { 1 } else { self.turns.len() };
        self.turns[..count].iter().map(|&turn| Point::ORIGIN + place.turned(turn)).collect()
    }

    /// The same place beside each nest, in the order of the colonies.
    fn by_seat(&self, teams: &[TeamId], from_nest: Offset) -> Vec<Point> {
        let copies = self.copies(self.first_nest() + from_nest);
        let slice = |own: (usize, &TeamId)| teams.iter().zip(0..).filter(|&other| other < (own.1, own.0)).count();
        teams.iter().enumerate().map(|own| copies[slice(own)]).collect()
    }

    fn place_behind_nests(&mut self, teams: &[TeamId], turn: i32, distance: i32, kind: fn(ColonyId) -> SiteKind) {
        let places = self.by_seat(teams, (Angle::fraction(1, 2) + Angle::from_signed(turn)).reach(distance));
        self.map
            .sites
            .extend(places.into_iter().zip(0..).map(|(at, colony)| SitePlan::new(at, kind(ColonyId(colony)))));
    }

    fn sites(&self, design: &SiteDesign) -> Vec<SitePlan> {
        let kind = match design.holds {
            Holding::Beetle | Holding::Spider => SiteKind::Prey,
            Holding::Herd => SiteKind::Herd,
            Holding::Aphids => SiteKind::Aphids,
        };
        let site = |at| SitePlan { at, kind, worth: design.worth, creature: design.holds.creature() };
        self.copies(self.offset(design.place)).into_iter().map(site).collect()
    }

    fn try_sites(&mut self, design: &SiteDesign) -> Result<(), String> {
        let (sites, colonies) = (self.sites(design), self.turns.len());
        if self.map.sites.is_empty() && sites.len() < colonies {
            return Err("the aphids are at the centre, but each colony needs some of its own".into());
        }
        for site in sites {
            let too_near = |what: &str, least: i32| Err(format!("this site is less than {} u from {what}", least / U));
            if self.map.nests.iter().any(|&nest| site.at.is_within(SITE_TO_NEST - 1, nest)) {
                return too_near("a nest", SITE_TO_NEST);
            } else if self.map.sites.iter().any(|other| site.at.is_within(SITE_TO_SITE - 1, other.at)) {
                return too_near("another site, or from a copy of itself", SITE_TO_SITE);
            } else if self.shore > 0 && site.at.is_within(self.shore + SITE_TO_WATER - 1, Point::ORIGIN) {
                return too_near("the water", SITE_TO_WATER);
            } else if self.map.sites.len() + 2 * colonies >= MAX_SITES {
                return Err(format!("this makes more than {MAX_SITES} sites, with each nest's seeds and spoil heap"));
            }
            self.map.sites.push(site);
        }
        Ok(())
    }

    fn fill_pond(&mut self, swell: i32) {
        self.shore = (self.border * 3 / 5).max(18 * U) + swell;
        let water = Obstacle { at: Point::ORIGIN, radius: Length::from_bits(self.shore), kind: ObstacleKind::Water };
        self.map.obstacles.push(water);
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
    fn lay_ridge(&mut self, dice: &mut Dice) {
        let mut bearing = dice.between(-21000, -18000);
        while bearing < 21000 {
            let (distance, radius) = (dice.between(52 * U, 62 * U), dice.between(6 * U, 10 * U));
            self.try_stone(self.first_nest() + Angle::from_signed(bearing).reach(distance), radius);
            bearing += dice.between(4600, 5800);
        }
    }

    fn scatter_stones(&mut self, count: usize, dice: &mut Dice) {
        let wanted = self.map.obstacles.len() + count * self.turns.len();
        for _ in 0..40 {
            if self.map.obstacles.len() < wanted {
                let from_nest = dice.roll().angle().reach(dice.between(30 * U, 85 * U));
                let radius = dice.between(3 * U, 6 * U);
                self.try_stone(self.first_nest() + from_nest, radius);
            }
        }
    }

    /// A stone that a file places must leave room for seeds and a spoil heap on any side of a nest.
    fn try_planned_stone(&mut self, place: Place, radius: i32) -> Result<(), String> {
        let (place, to_nest) = (self.offset(place), DIG_DISTANCE + SITE_CLEARING);
        let is_clear = |&at: &Point| !self.map.nests.iter().any(|&nest| at.is_within(radius + to_nest, nest));
        if self.copies(place).iter().all(is_clear) && self.try_stone(place, radius) {
            return Ok(());
        }
        let [nest, site, gap] = [to_nest, SITE_CLEARING, STONE_GAP].map(|length| length / U);
        Err(format!(
            "this stone needs {nest} u to a nest, {site} u to a site, and {gap} u to a stone, the water or the edge"
        ))
    }

    /// Adds a stone to every slice, or to none.
    fn try_stone(&mut self, place: Offset, radius: i32) -> bool {
        let before = self.map.obstacles.len();
        for at in self.copies(place) {
            if !self.has_room(at, radius) {
                self.map.obstacles.truncate(before);
                return false;
            }
            self.map.obstacles.push(Obstacle { at, radius: Length::from_bits(radius), kind: ObstacleKind::Stone });
        }
        true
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
