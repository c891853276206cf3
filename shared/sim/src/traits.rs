//! What an enlarged chamber gives its caste. Each caste has two traits, and a match offers one of them to everyone.

use serde::{Deserialize, Serialize};

use crate::Caste;
use crate::names::named;
use crate::rng::{Dice, Purpose};

/// A trait from nature. What it changes is a row of the balance table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trait {
    /// Workers make more of each load.
    Honeypot,
    /// Workers walk faster.
    Trail,
    /// Soldiers bite harder.
    Sting,
    /// Soldiers have more health.
    Carapace,
    /// Trap-jaws leap more often, and last longer.
    Spring,
    /// Trap-jaws bite more often, more at once and through armour.
    Snap,
    /// Spitters hit more than one.
    Spray,
    /// Spitters reach farther.
    LongShot,
    /// Majors have more armour and health.
    DoorHead,
    /// Majors bite more often, and more at once.
    Crusher,
}

impl Trait {
    /// Two for each caste, in the order of the castes.
    pub(crate) const ALL: [Self; 10] = [
        Self::Honeypot,
        Self::Trail,
        Self::Sting,
        Self::Carapace,
        Self::Spring,
        Self::Snap,
        Self::Spray,
        Self::LongShot,
        Self::DoorHead,
        Self::Crusher,
    ];

    /// Every one of them.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// The caste that it changes.
    pub fn caste(self) -> Caste {
        Caste::ALL[self as usize / 2]
    }

    /// In lower case, as it prints and parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Honeypot => "honeypot",
            Self::Trail => "trail",
            Self::Sting => "sting",
            Self::Carapace => "carapace",
            Self::Spring => "spring",
            Self::Snap => "snap",
            Self::Spray => "spray",
            Self::LongShot => "long-shot",
            Self::DoorHead => "door-head",
            Self::Crusher => "crusher",
        }
    }
}

named!(Trait, "trait");

/// The five traits of a match: a bit for each caste, which picks one of its two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer(u8);

impl Offer {
    pub(crate) fn of_seed(seed: u64) -> Self {
        Self(Dice::new(seed, Purpose::Traits, 0).roll().below(1 << Caste::ALL.len()) as u8)
    }

    /// The one that is offered to this caste.
    pub fn to(self, caste: Caste) -> Trait {
        Trait::ALL[2 * caste.index() + usize::from(self.0 >> caste.index() & 1)]
    }

    /// The same, but with this one for its caste.
    pub fn with(self, wanted: Trait) -> Self {
        let bit = wanted.caste().index();
        Self(self.0 & !(1 << bit) | ((wanted as u8 & 1) << bit))
    }
}

/// A caste, with or without its trait. It says which row of figures an ant has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breed {
    pub caste: Caste,
    pub has_trait: bool,
}
