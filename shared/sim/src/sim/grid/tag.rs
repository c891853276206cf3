//! What neighbours read of an ant besides its place. Each question of the grid needs one word of it.
//!
//! The low half of either word is the ant's ticket: its slot, scrambled anew each tick. To pick the best of several
//! neighbours, each gets a score in a word's high half above its ticket, so that a tie favours no direction.

use crate::sim::Constants;
use crate::{Ant, TeamId};

pub(super) const TICKET: i32 = 0xffff;

/// What a step meets.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Tag(pub i32);

/// What a scan sees. From the top: the team, and the ticks for which its sighting will still be believed.
#[derive(Clone, Copy)]
pub(super) struct News(pub i32);

impl Tag {
    pub(super) const CASTE_SHIFT: u32 = 16;
    pub(super) const CASTE: i32 = 7 << Self::CASTE_SHIFT;
    pub(super) const WALKING: i32 = 1 << 19;
    pub(super) const SETTLED: i32 = 1 << 20;
    /// These two lie just below the team, so that one comparison tells whether friends are in one lane.
    pub(super) const PEACEFUL: i32 = 1 << 21;
    pub(super) const HOMEWARD: i32 = 1 << 22;
    pub(super) const TEAM_SHIFT: u32 = 23;
    /// Two tags are enemies if they differ by more than this.
    pub(super) const FRIENDLY: i32 = (1 << Self::TEAM_SHIFT) - 1;

    /// With no ticket yet.
    #[inline(always)]
    pub fn of(ant: &Ant, consts: &Constants) -> Self {
        Self(
            ((ant.caste as i32) << Self::CASTE_SHIFT)
                | (Self::WALKING * i32::from(ant.still_ticks < consts.swarm.feel_wait_ticks))
                | (Self::SETTLED * i32::from(ant.settled))
                | (Self::PEACEFUL * i32::from(ant.errand.is_peaceful()))
                | (Self::HOMEWARD * i32::from(ant.errand.is_homeward()))
                | (i32::from(consts.team(ant.colony).0) << Self::TEAM_SHIFT),
        )
    }

    #[inline(always)]
    pub(super) fn caste_index(self) -> usize {
        ((self.0 & Self::CASTE) >> Self::CASTE_SHIFT) as usize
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

    #[inline(always)]
    pub fn team(self) -> TeamId {
        TeamId((self.0 >> Self::TEAM_SHIFT) as u8)
    }
}

impl News {
    const FRESHNESS_SHIFT: u32 = 16;
    pub const TEAM_SHIFT: u32 = 24;
    pub const TEAM: i32 = -1 << Self::TEAM_SHIFT;

    #[inline(always)]
    pub fn new(tag: Tag, freshness: u8) -> Self {
        let team = i32::from(tag.team().0) << Self::TEAM_SHIFT;
        Self(team | (i32::from(freshness) << Self::FRESHNESS_SHIFT) | (tag.0 & TICKET))
    }

    pub fn freshness(self) -> u8 {
        (self.0 >> Self::FRESHNESS_SHIFT) as u8
    }
}
