//! A deed is something that an ant does to others. It is noted while the ants move, and carried out once all have.

use crate::rng::Luck;

#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub slot: u32,
    pub kind: DeedKind,
    /// Sets the order of the deeds. The grid's order would serve the south first.
    pub luck: Luck,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeedKind {
    Bite {
        victim: u32,
    },
    /// A bite on the creature that lives there.
    Maul {
        site: crate::SiteId,
    },
    Leap,
    /// It is near its goal, where its errand may have more for it to do.
    Arrive,
}
