//! What never changes during a match, worked out once in the units of the hot loops.

use super::terrain::Terrain;
use crate::math::{Offset, U};
use crate::record::InLayout;
use crate::revision::Revision;
use crate::rules::TraitRules;
use crate::traits::Breed;
use crate::{
    Angle, CasteRules, ColonyId, Obstacle, ObstacleKind, PerCaste, Point, Rules, Setup, Switch, TICKS_PER_SECOND,
    TeamId, codec, in_layout,
};

/// A longer reach than this is a spray of acid.
const JAW_REACH: i32 = U;

pub(crate) struct Constants {
    pub setup: Setup,
    pub revision: Revision,
    /// Of the setup, which every state hash includes.
    pub digest: u64,
    pub(super) terrain: Terrain,
    pub(super) pond: Option<Obstacle>,
    pub(super) swarm: Swarm,
    /// From an ant's centre to the farthest that any can step, bite or spray.
    pub(super) longest_reach: i32,
    /// How far a sideways push of so many thousandths turns an ant, up to the limit.
    pub(super) veers: Vec<Angle>,
    pub(super) in_lanes: LaneFigures,
    /// Without their traits, and with them.
    breeds: [PerCaste<Body>; 2],
    /// By colony, at a length that no id can overrun.
    teams: [TeamId; 256],
}

/// The swarm's constants. A rule that is off has the value that makes it do nothing.
#[derive(Clone, Copy)]
pub(super) struct Swarm {
    pub scan_radius: i32,
    pub scan_period_ticks: u8,
    /// In thousandths.
    pub spread: i64,
    pub spread_limit: i64,
    pub prespread_enemies: u8,
    pub jitter_percent: i32,
    pub relays: bool,
    pub alarm_ticks: u32,
    pub feel_turn: Angle,
    pub feel_ease: Angle,
    pub feel_side_ticks: u8,
    pub feel_wait_ticks: u8,
    pub settle_ticks: u8,
    pub director_square: i32,
    pub director_range: i32,
    pub leap_ticks: u8,
    pub waylaid_ticks: u16,
}

/// Some of each [`Body`], as vectors look them up: by caste, without their traits and with them.
pub(super) struct LaneFigures {
    pub top_speeds: [[i16; 8]; 2],
    pub touch_reaches: [[i16; 8]; 2],
    pub extents: [[i16; 8]; 2],
}

/// A breed's figures. Lengths are in the bits of a `Length`.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub radius: i32,
    /// Per tick, before jitter.
    pub speed: i32,
    pub top_speed: i32,
    pub reach: i32,
    pub sprays: bool,
    /// The part of its reach that is tested every tick. A spray finds its range by scanning.
    pub touch_reach: i32,
    /// From its centre to the farthest that it can bite or step.
    pub extent: i32,
    /// How far it sees enemies, from centre to centre.
    pub sight: i32,
    pub leap: i32,
    pub row: CasteRules,
    /// All zeros without a trait.
    pub gift: TraitRules,
}

impl Constants {
    pub fn new(setup: Setup) -> Self {
        let rules = &setup.rules;
        let revision = Revision::numbered(setup.revision);
        let swarm = Swarm::new(rules);
        let widest = rules.castes.iter().map(|(_, caste)| caste.radius.bits()).max().unwrap_or(0);
        let body = |caste, has_trait: bool| {
            let gift = if has_trait { *rules.of_trait(setup.offer.to(caste)) } else { TraitRules::default() };
            Body::new(gift.applied_to(&rules.castes[caste]), gift, &swarm, widest)
        };
        let breeds = [false, true].map(|has_trait| PerCaste::from_fn(|caste| body(caste, has_trait)));
        let most = |of: fn(&Body) -> i32| breeds.iter().flat_map(|bodies| &bodies.0).map(of).max().unwrap_or(0);
        let table = |of: fn(&Body) -> i32| {
            breeds.map(|bodies| std::array::from_fn(|caste| bodies.0.get(caste).map_or(0, of) as i16))
        };
        Self {
            revision,
            veers: (0..=swarm.spread_limit as i32).map(|y| Angle::of(Offset { x: 1000, y })).collect(),
            in_lanes: LaneFigures {
                top_speeds: table(|body| body.top_speed),
                touch_reaches: table(|body| body.touch_reach),
                extents: table(|body| body.extent),
            },
            longest_reach: most(|body| body.extent.max(body.radius + body.reach)),
            digest: in_layout!(revision.layout, N => codec::digest(0, &InLayout::<N, _>(&setup))),
            terrain: Terrain::new(&setup.map, most(|body| body.extent)),
            pond: setup.map.obstacles.iter().copied().find(|obstacle| obstacle.kind == ObstacleKind::Water),
            swarm,
            breeds,
            teams: std::array::from_fn(|colony| setup.teams.get(colony).copied().unwrap_or(TeamId(0))),
            setup,
        }
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    #[inline(always)]
    pub(super) fn team(&self, colony: ColonyId) -> TeamId {
        self.teams[colony.index()]
    }

    #[inline(always)]
    pub(crate) fn body(&self, breed: Breed) -> &Body {
        &self.breeds[usize::from(breed.has_trait)][breed.caste]
    }

    /// No trait changes it.
    #[inline(always)]
    pub(super) fn radius(&self, caste: crate::Caste) -> i32 {
        self.breeds[0][caste].radius
    }

    /// One of a normal match's distances, on this match's ground.
    #[inline(always)]
    pub(super) fn distance(&self, normal: i32) -> i32 {
        self.setup.size.distance(normal)
    }

    pub(super) fn nest(&self, colony: ColonyId) -> Point {
        self.setup.map.nests[colony.index()]
    }
}

impl Swarm {
    fn new(rules: &Rules) -> Self {
        let swarm = &rules.swarm;
        let if_on = |rule: Switch, value: u32| if swarm.is_on(rule) { value } else { 0 };
        Self {
            scan_radius: swarm.scan_radius.bits(),
            scan_period_ticks: swarm.scan_period_ticks as u8,
            spread: if_on(Switch::Spread, swarm.spread.0 as u32).into(),
            spread_limit: swarm.spread_limit.0.into(),
            prespread_enemies: if_on(Switch::Prespread, swarm.prespread_enemies) as u8,
            jitter_percent: if_on(Switch::Jitter, swarm.jitter_percent) as i32,
            relays: swarm.is_on(Switch::Relay),
            alarm_ticks: swarm.alarm_ticks,
            feel_turn: Angle::fraction(if_on(Switch::Feel, swarm.feel_turn_degrees), 360),
            feel_ease: Angle::fraction(swarm.feel_ease_degrees, 360),
            feel_side_ticks: swarm.feel_side_ticks as u8,
            feel_wait_ticks: swarm.feel_wait_ticks as u8,
            settle_ticks: swarm.settle_ticks as u8,
            director_square: swarm.director_square.bits(),
            director_range: if_on(Switch::Director, swarm.director_range.bits() as u32) as i32,
            leap_ticks: swarm.leap_ticks as u8,
            waylaid_ticks: (rules.colony.waylaid_seconds * TICKS_PER_SECOND) as u16,
        }
    }
}

impl Body {
    fn new(caste: CasteRules, gift: TraitRules, swarm: &Swarm, widest_radius: i32) -> Self {
        let (radius, reach) = (caste.radius.bits(), caste.reach.bits());
        let sprays = reach > JAW_REACH;
        let touch_reach = if sprays { U / 4 } else { reach };
        let ticks = TICKS_PER_SECOND as i32;
        let speed = (caste.speed.bits() + ticks / 2) / ticks;
        let top_speed = speed + speed * swarm.jitter_percent / 100;
        Self {
            radius,
            speed,
            top_speed,
            reach,
            sprays,
            touch_reach,
            // Rounding may lengthen a step by a few bits.
            extent: radius + touch_reach.max(top_speed + 8),
            sight: swarm.scan_radius.max(radius + reach + widest_radius),
            leap: caste.leap.bits(),
            row: caste,
            gift,
        }
    }
}
