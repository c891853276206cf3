use serde::{Deserialize, Serialize};

use crate::{Angle, CreatureKind, Point, SiteId};

/// Living prey. Guards who are sent to its site attack it, and its body is food for whoever carries it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    /// Where it lives.
    pub site: SiteId,
    /// What it is.
    pub kind: CreatureKind,
    /// Where it stands, or died.
    pub at: Point,
    /// 0 until it comes, and from its death until the next one does.
    pub health: u32,
    /// The tick at which it came, or at which the next one will.
    pub arrives_at: u32,
    /// Where it stood a tick ago.
    #[doc(hidden)]
    pub was_at: Point,
    #[doc(hidden)]
    pub facing: Angle,
    /// Until it can bite again.
    #[doc(hidden)]
    pub cooldown_ticks: u8,
    /// Since it was last hurt.
    #[doc(hidden)]
    pub calm_ticks: u8,
}

impl Creature {
    /// Whether it is on the field.
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }
}
