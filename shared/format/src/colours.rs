//! Which of the eight colours each colony wears.

use antfront_sim::{ColonyId, MAX_COLONIES};
use serde::{Deserialize, Serialize};

/// Every colour is in it once. Those after a match's last colony are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; MAX_COLONIES]")]
pub struct Colours([u8; MAX_COLONIES]);

impl Default for Colours {
    fn default() -> Self {
        Self(std::array::from_fn(|colony| colony as u8))
    }
}

impl TryFrom<[u8; MAX_COLONIES]> for Colours {
    type Error = &'static str;

    fn try_from(colours: [u8; MAX_COLONIES]) -> Result<Self, Self::Error> {
        let has_each = Self::default().0.iter().all(|colour| colours.contains(colour));
        has_each.then_some(Self(colours)).ok_or("two colonies have one colour")
    }
}

impl Colours {
    pub fn of(self, colony: ColonyId) -> usize {
        self.0[colony.index() % MAX_COLONIES].into()
    }

    /// None if there is no such colour.
    pub fn wearer(self, colour: u8) -> Option<ColonyId> {
        self.0.iter().position(|&worn| worn == colour).map(|index| ColonyId(index as u8))
    }

    pub fn swap(&mut self, one: ColonyId, other: ColonyId) {
        self.0.swap(one.index(), other.index());
    }

    /// The colonies after this one move up a place, and keep their colours.
    pub fn remove(&mut self, colony: ColonyId) {
        self.0[colony.index()..].rotate_left(1);
    }
}
