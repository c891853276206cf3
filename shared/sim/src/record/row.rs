//! An ant's record in the second layout: a row of ten words. A hash takes in a row at the speed of a copy, and a
//! snapshot stores the rows column by column, where like lies beside like.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::frozen::Frozen;
use crate::{Angle, Ant, AntState, Caste, ColonyId, Errand, Point, Sighting, SiteId};

pub(crate) const WORDS: usize = 10;
pub(crate) type Row = [u64; WORDS];

impl Frozen<2> for Ant {
    #[inline]
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_row().serialize(to)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_row(Row::deserialize(from)?).ok_or_else(|| D::Error::custom("an ant's row is impossible"))
    }
}

#[inline(always)]
fn of_words([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
fn of_halves(halves: [u16; 4]) -> u64 {
    halves.iter().rev().fold(0, |word, &half| word << 16 | u64::from(half))
}

#[inline(always)]
fn of_point(point: Point) -> u64 {
    of_words([point.x.to_bits() as u32, point.y.to_bits() as u32])
}

impl Ant {
    #[inline(always)]
    #[rustfmt::skip]
    pub(crate) fn to_row(self) -> Row {
        let Self {
            moved, bearing, veer, turn, facing, speed, side, straight_ticks, health, load, crowd_ticks, cooldown_ticks,
            scald_ticks, ticks_to_scan, alarmed_ticks, leap_ticks, still_ticks, colony, caste, at, has_trait, settled,
            state, errand, feeds, errand_ticks, id, sighting, goal, waylaid_ticks, leap_wait_ticks, on_seeds, rested,
            in_wave, fury,
        } = self;
        let target = match errand {
            Errand::Raid(ColonyId(target)) | Errand::GuardNest(ColonyId(target)) => target,
            Errand::GuardSite(SiteId(target)) | Errand::Gather(SiteId(target)) => target,
            _ => 0,
        };
        let flags = [has_trait, settled, on_seeds, rested, in_wave];
        let flags = flags.iter().rev().fold(0, |bits, &it| bits << 1 | u8::from(it));
        [
            of_point(at),
            of_point(goal),
            of_point(sighting.at),
            of_words([id, sighting.tick]),
            of_halves([bearing.0, veer.0, turn.0, facing.0]),
            of_halves([moved[0] as u16, moved[1] as u16, speed, health]),
            of_halves([errand_ticks, waylaid_ticks, leap_wait_ticks, 0]),
            u64::from_le_bytes([colony.0, caste as u8, errand.number(), target, feeds as u8, load, fury, flags]),
            u64::from_le_bytes([state as u8, sighting.enemies, side as u8, straight_ticks, 0, 0, 0, 0]),
            u64::from_le_bytes([
                crowd_ticks, cooldown_ticks, scald_ticks, ticks_to_scan, alarmed_ticks, leap_ticks, still_ticks, 0,
            ]),
        ]
    }

    /// None if no ant has this row.
    #[rustfmt::skip]
    pub(crate) fn from_row(row: Row) -> Option<Self> {
        let point = |word: u64| Point::from_bits(word as i32, (word >> 32) as i32);
        let halves = |word: u64| [0, 16, 32, 48].map(|shift| (word >> shift) as u16);
        let [bearing, veer, turn, facing] = halves(row[4]).map(Angle);
        let [east, north, speed, health] = halves(row[5]);
        let [errand_ticks, waylaid_ticks, leap_wait_ticks, _] = halves(row[6]);
        let [colony, caste, errand, target, feeds, load, fury, flags] = row[7].to_le_bytes();
        let [state, enemies, side, straight_ticks, ..] = row[8].to_le_bytes();
        let [crowd_ticks, cooldown_ticks, scald_ticks, ticks_to_scan, alarmed_ticks, leap_ticks, still_ticks, _] =
            row[9].to_le_bytes();
        let [has_trait, settled, on_seeds, rested, in_wave] = [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
        let ant = Self {
            at: point(row[0]),
            goal: point(row[1]),
            sighting: Sighting { at: point(row[2]), tick: (row[3] >> 32) as u32, enemies },
            id: row[3] as u32,
            moved: [east as i16, north as i16],
            colony: ColonyId(colony),
            caste: *Caste::ALL.get(usize::from(caste))?,
            feeds: *Caste::ALL.get(usize::from(feeds))?,
            errand: *Errand::all(target).get(usize::from(errand))?,
            state: *AntState::ALL.get(usize::from(state))?,
            side: side as i8,
            bearing, veer, turn, facing, speed, straight_ticks, health, load, crowd_ticks, cooldown_ticks, scald_ticks,
            ticks_to_scan, alarmed_ticks, leap_ticks, still_ticks, has_trait, settled, errand_ticks, waylaid_ticks,
            leap_wait_ticks, on_seeds, rested, in_wave, fury,
        };
        // What is spare must be 0, so that an ant has only one row.
        (ant.to_row() == row).then_some(ant)
    }
}
