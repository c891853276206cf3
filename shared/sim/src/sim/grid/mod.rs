//! Finds an ant's neighbours.
//!
//! Each tick the ants are sorted by row, 2 u high, and from west to east within it. What a neighbour needs to know
//! of an ant is copied into parallel arrays in that order, so the candidates in one row are one short run. There is
//! no index to clear or fill: ants are updated in the same order, and a cursor for each row moves along with them.

mod choice;
mod kernel;
mod plain;
mod sort;
mod vector;

pub use self::choice::Kernels;
pub(super) use self::kernel::{Look, Seen, Touch, Touched};
use self::sort::Sorter;
use super::Constants;
use crate::map::MAX_SIDE;
use crate::math::{Offset, U, squared};
use crate::{Ant, Point, TeamId};

const ROW_BITS: u32 = 11;
const ROW_HEIGHT: i32 = 1 << ROW_BITS;
/// Along a row, ants are sorted to a quarter of a u.
const COLUMN_BITS: u32 = 8;
/// From a key to the key one row north of it.
const ROW_STRIDE: i32 = 1 << 15;
/// Keeps keys positive, for any search from anywhere on the largest field.
const BIAS: i32 = (MAX_SIDE / 2 + 48) * U;
/// The arrays have this many blanks at each end, so that a vector can be loaded anywhere.
const PAD: usize = 24;

#[derive(Default)]
pub(super) struct Grid {
    keys: Vec<i32>,
    /// Packed positions.
    places: Vec<i32>,
    tags: Vec<i32>,
    /// For each slot, which of the previous tick's ants it holds. Not padded.
    order: Vec<u32>,
    /// The radius of the widest ant present.
    widest: i32,
    /// Flips bits of the tickets that break ties.
    scramble: i32,
    /// Friends are in one lane if their tags differ by less than this.
    lane: i32,
    sorter: Sorter,
}

/// What neighbours read of an ant besides its place, in one word.
#[derive(Clone, Copy, Default)]
pub(super) struct Tag(i32);

/// An ant that a search found.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub slot: usize,
    pub offset: Offset,
    pub tag: Tag,
}

impl Grid {
    /// Friends block each other only within a lane. Ants on their way home have their own, or two crowds that met head
    /// on would lock for minutes. So may gatherers, or guards would wall in the workers whom they guard.
    #[inline(always)]
    pub fn are_solid(&self, one: Tag, other: Tag) -> bool {
        let difference = one.0 ^ other.0;
        (difference > Tag::FRIENDLY) | (difference < self.lane)
    }
}

impl Tag {
    const RADIUS: i32 = (1 << 11) - 1;
    const WALKING: i32 = 1 << 11;
    const SETTLED: i32 = 1 << 12;
    const FRESHNESS_SHIFT: u32 = 13;
    const FRESHNESS: i32 = 255 << Self::FRESHNESS_SHIFT;
    /// These two lie just below the team, so that one comparison tells whether friends are in one lane.
    const PEACEFUL: i32 = 1 << 21;
    const HOMEWARD: i32 = 1 << 22;
    const TEAM_SHIFT: u32 = 23;
    /// Two tags are enemies if they differ by more than this.
    const FRIENDLY: i32 = (1 << Self::TEAM_SHIFT) - 1;

    #[inline(always)]
    pub fn of(ant: &Ant, consts: &Constants, tick: u32) -> Self {
        let freshness = consts.swarm.alarm_ticks.saturating_sub(tick - ant.sighting.tick) as i32;
        Self(
            consts.radius(ant.caste)
                | (Self::WALKING * i32::from(ant.still_ticks < consts.swarm.feel_wait_ticks))
                | (Self::SETTLED * i32::from(ant.settled))
                | (Self::PEACEFUL * i32::from(ant.errand.is_peaceful()))
                | ((freshness * i32::from(ant.sighting.enemies > 0)) << Self::FRESHNESS_SHIFT)
                | (Self::HOMEWARD * i32::from(ant.errand.is_homeward()))
                | (i32::from(consts.team(ant.colony).0) << Self::TEAM_SHIFT),
        )
    }

    #[inline(always)]
    pub fn radius(self) -> i32 {
        self.0 & Self::RADIUS
    }

    #[inline(always)]
    pub fn is_walking(self) -> bool {
        self.0 & Self::WALKING != 0
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.0 & Self::SETTLED != 0
    }

    #[inline(always)]
    pub fn is_peaceful(self) -> bool {
        self.0 & Self::PEACEFUL != 0
    }

    /// The ticks for which its sighting will still be believed.
    #[inline(always)]
    pub fn freshness(self) -> i32 {
        (self.0 & Self::FRESHNESS) >> Self::FRESHNESS_SHIFT
    }

    #[inline(always)]
    pub fn team(self) -> TeamId {
        TeamId((self.0 >> Self::TEAM_SHIFT) as u8)
    }
}

#[inline(always)]
fn key(x: i32, y: i32) -> i32 {
    ((y + BIAS) >> ROW_BITS) * ROW_STRIDE + ((x + BIAS) >> COLUMN_BITS)
}

impl Grid {
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Which of the previous tick's ants is in each slot.
    #[inline(always)]
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    #[inline(always)]
    pub fn tag(&self, slot: usize) -> Tag {
        Tag(self.tags[slot + PAD])
    }

    #[inline(always)]
    pub fn neighbour(&self, from: Point, slot: usize) -> Neighbour {
        let offset = Offset::between_packed(from.offset().pack(), self.places[slot + PAD]);
        Neighbour { slot, offset, tag: self.tag(slot) }
    }

    /// The ants whose bodies come nearer than `gap` to a point. For rare questions: the kernels answer the others.
    pub fn near(&self, at: Point, gap: i32) -> impl Iterator<Item = Neighbour> {
        let (Offset { x, y }, range) = (at.offset(), gap + self.widest);
        let rows = ((y - range) >> ROW_BITS)..=((y + range) >> ROW_BITS);
        let mut start = PAD;
        let runs = rows.flat_map(move |row| {
            let (first, last) = (key(x - range, row << ROW_BITS), key(x + range, row << ROW_BITS));
            start += self.keys[start..].partition_point(|&key| key < first);
            (start..).take_while(move |&index| self.keys[index] <= last)
        });
        let candidates = runs.map(move |index| self.neighbour(at, index - PAD));
        candidates.filter(move |other| other.offset.length_sq() < squared(gap + other.tag.radius()))
    }
}
