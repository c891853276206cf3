use serde::{Deserialize, Serialize};

use crate::math::Offset;
use crate::traits::Breed;
use crate::{Angle, Caste, ColonyId, Point, SiteId};

/// An ant above ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
// The fields lie in the order in which `words.rs` reads them.
#[repr(C)]
pub struct Ant {
    /// Its last step or leap, in the bits of a `Length`.
    #[doc(hidden)]
    pub moved: [i16; 2],
    /// Straight at what it walks toward, as of its last scan.
    pub(crate) bearing: Angle,
    /// Off that, away from friends.
    pub(crate) veer: Angle,
    /// Off that again, to feel its way round what blocks it. Counted toward `side`.
    pub(crate) turn: Angle,
    #[doc(hidden)]
    pub facing: Angle,
    /// Per tick, in the bits of a `Length`.
    pub(crate) speed: u16,
    /// 1 for left, -1 for right, 0 before it has picked one.
    pub(crate) side: i8,
    pub(crate) straight_ticks: u8,

    /// Above 0.
    pub health: u16,
    /// The food that it carries.
    pub load: u8,
    /// Since it met the crowd at its goal. 0 before.
    pub(crate) crowd_ticks: u8,
    /// Until it can bite again.
    #[doc(hidden)]
    pub cooldown_ticks: u8,
    /// Until the acid on it has worn off.
    #[doc(hidden)]
    pub scald_ticks: u8,
    pub(crate) ticks_to_scan: u8,
    /// Since an alarm reached it.
    #[doc(hidden)]
    pub alarmed_ticks: u8,

    /// Left of a leap's flight.
    #[doc(hidden)]
    pub leap_ticks: u8,
    pub(crate) still_ticks: u8,
    /// Whose it is.
    pub colony: ColonyId,
    /// Its kind.
    pub caste: Caste,
    /// Where it stands.
    pub at: Point,
    /// Its chamber had been enlarged when it left, so it has its caste's trait.
    pub has_trait: bool,
    pub(crate) settled: bool,
    /// What it knows of the enemy.
    #[doc(hidden)]
    pub state: AntState,
    /// What it is out for.
    pub errand: Errand,

    /// The chamber that a gatherer's load is for, or that a digger enlarges.
    pub feeds: Caste,
    /// Since it came near its goal. 0 on the way.
    pub(crate) errand_ticks: u16,
    /// New for each trip.
    pub id: u32,
    /// Its own target, or the freshest that friends told it of.
    #[doc(hidden)]
    pub sighting: Sighting,
    /// Where its errand leads.
    pub goal: Point,
    /// Spent on alarms and fights on the way there.
    pub(crate) waylaid_ticks: u16,
    /// Until it can leap again.
    pub(crate) leap_wait_ticks: u16,
    /// One of the gatherers that the colony keeps on its seeds.
    pub(crate) on_seeds: bool,
    /// It left after a long rest, and bites harder on this trip.
    pub rested: bool,
    /// It left in a wave, which makes it stronger on this trip.
    pub in_wave: bool,
    /// How much harder its wave makes it bite, in tenths.
    #[doc(hidden)]
    pub fury: u8,
}

/// What an ant knows of the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AntState {
    /// Knows of no enemy, or minds none.
    March,
    /// Knows of an enemy only through friends.
    Alerted,
    /// Steered by the director, or set on a creature.
    Directed,
    /// Has its own target.
    Chase,
    /// Has an enemy in reach.
    Bite,
}

/// What an ant is out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[repr(u8)]
pub enum Errand {
    /// In a scenario: never moves.
    Stand,
    /// In a scenario: gathers round its goal.
    Rally,
    /// Goes to bite this colony's queen.
    Raid(ColonyId),
    /// Stands round this friendly colony's nest.
    GuardNest(ColonyId),
    /// Stands round this site.
    GuardSite(SiteId),
    /// Goes home from a raid or a guard.
    Return,
    /// Goes to fetch food from this site, or takes soil to it.
    Gather(SiteId),
    /// Goes home from gathering.
    Carry,
    /// Goes home from gathering, bitten.
    Flee,
}

/// Where enemies were seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    /// The nearest of them.
    pub at: Point,
    /// When an ant saw this with its own eyes. A copy keeps the time, or alarms would echo for ever.
    pub tick: u32,
    /// How many were seen. 0 once the ant has been there and found none.
    pub enemies: u8,
}

impl AntState {
    pub(crate) const ALL: [Self; 5] = [Self::March, Self::Alerted, Self::Directed, Self::Chase, Self::Bite];

    /// As traces print it.
    pub fn name(self) -> &'static str {
        match self {
            Self::March => "march",
            Self::Alerted => "alerted",
            Self::Directed => "directed",
            Self::Chase => "chase",
            Self::Bite => "bite",
        }
    }
}

impl Errand {
    /// A gatherer raises the alarm, but never fights.
    #[inline(always)]
    pub(crate) fn is_peaceful(self) -> bool {
        matches!(self, Self::Gather(_) | Self::Carry | Self::Flee)
    }

    /// A fighter's way out, to a raid or a guard.
    #[inline(always)]
    pub(crate) fn is_sortie(self) -> bool {
        matches!(self, Self::Raid(_) | Self::GuardNest(_) | Self::GuardSite(_))
    }

    /// Only guards go after gatherers. Raiders have a queen to reach, and under revision 1 bite just those in their
    /// way.
    #[inline(always)]
    pub(crate) fn hunts_gatherers(self) -> bool {
        matches!(self, Self::GuardNest(_) | Self::GuardSite(_))
    }

    #[inline(always)]
    pub(crate) fn is_homeward(self) -> bool {
        matches!(self, Self::Return | Self::Carry | Self::Flee)
    }
}

impl Ant {
    /// An ant that stands where it is, until `sim::spawn` sends it on its way.
    pub(crate) fn new(id: u32, colony: ColonyId, caste: Caste, at: Point, health: u16) -> Self {
        Self {
            id,
            colony,
            caste,
            at,
            health,
            state: AntState::March,
            goal: at,
            load: 0,
            errand: Errand::Stand,
            errand_ticks: 0,
            waylaid_ticks: 0,
            feeds: Caste::Worker,
            on_seeds: false,
            rested: false,
            in_wave: false,
            has_trait: false,
            fury: 0,
            sighting: Sighting::default(),
            alarmed_ticks: u8::MAX,
            ticks_to_scan: 0,
            bearing: Angle(0),
            veer: Angle(0),
            turn: Angle(0),
            side: 0,
            straight_ticks: 0,
            still_ticks: 0,
            crowd_ticks: 0,
            settled: false,
            speed: 0,
            moved: [0; 2],
            facing: Angle(0),
            cooldown_ticks: 0,
            scald_ticks: 0,
            leap_ticks: 0,
            leap_wait_ticks: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn breed(&self) -> Breed {
        Breed { caste: self.caste, has_trait: self.has_trait }
    }

    /// Whether it has been near its goal on this leg of its trip.
    #[doc(hidden)]
    pub fn has_arrived(&self) -> bool {
        self.errand_ticks > 0
    }

    /// Where it stood before its last step or leap.
    #[doc(hidden)]
    pub fn was_at(&self) -> Point {
        self.at + (Offset::ZERO - self.last_move())
    }

    #[inline(always)]
    pub(crate) fn last_move(&self) -> Offset {
        Offset { x: self.moved[0].into(), y: self.moved[1].into() }
    }

    /// Asked during a scan: whether it stood still last tick, or is feeling its way.
    #[inline(always)]
    pub(crate) fn is_held_up(&self) -> bool {
        self.still_ticks > 1 || self.turn.0 > 0
    }

    /// Starts the next leg of its trip.
    pub(crate) fn head_for(&mut self, errand: Errand, goal: Point) {
        self.errand = errand;
        self.goal = goal;
        self.bearing = Angle::of(self.at.to(goal));
        self.turn = Angle(0);
        self.errand_ticks = 0;
        self.waylaid_ticks = 0;
        self.crowd_ticks = 0;
        self.settled = false;
    }
}
