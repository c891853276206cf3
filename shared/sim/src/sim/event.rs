use serde::{Deserialize, Serialize};

use crate::{Angle, Caste, ColonyId, Point, SiteId, TeamId};

/// Something to be seen or heard. Events are no part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The caste and colony are the biter's.
    Bite {
        from: Point,
        at: Point,
        caste: Caste,
        colony: ColonyId,
    },
    Death {
        at: Point,
        facing: Angle,
        caste: Caste,
        colony: ColonyId,
        in_wave: bool,
    },
    /// A raider or a defender was killed in the tunnel of `nest`. Defenders fight as a wave.
    DeathBelow {
        nest: ColonyId,
        caste: Caste,
        colony: ColonyId,
        in_wave: bool,
    },
    Leap {
        at: Point,
        colony: ColonyId,
    },
    Hatched {
        colony: ColonyId,
        caste: Caste,
    },
    Delivered {
        colony: ColonyId,
        food: u32,
    },
    QueenBitten {
        colony: ColonyId,
        by: ColonyId,
    },
    Emergency {
        colony: ColonyId,
    },
    QueenDied {
        colony: ColonyId,
    },
    PreyAnnounced {
        site: SiteId,
    },
    PreyLanded {
        site: SiteId,
    },
    CreatureAnnounced {
        site: SiteId,
    },
    CreatureArrived {
        site: SiteId,
    },
    /// It bit an ant there.
    CreatureBit {
        site: SiteId,
        at: Point,
    },
    CreatureKilled {
        site: SiteId,
        by: ColonyId,
    },
    HerdTaken {
        site: SiteId,
        by: ColonyId,
        from: Option<ColonyId>,
    },
    ChamberEnlarged {
        colony: ColonyId,
        chamber: Caste,
    },
    /// Raiders have undone what was dug and not finished.
    CaveIn {
        colony: ColonyId,
    },
    /// A challenge's wave has set out. It is counted from 0.
    WaveSent {
        wave: u32,
    },
    /// The queen has just used the last of her reserve.
    ReserveSpent {
        colony: ColonyId,
    },
    CountdownStarted {
        team: TeamId,
    },
    /// A countdown against this colony made its queen hatch fighters.
    LastBrood {
        colony: ColonyId,
    },
    CountdownBroken {
        team: TeamId,
    },
}
