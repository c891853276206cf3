//! The five kinds of ant. Each has one chamber and one door.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::names::named;

/// A kind of ant, and so one chamber of a nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Caste {
    /// Gathers food, and runs from a fight.
    Worker,
    /// The plain fighter.
    Soldier,
    /// Leaps over the front line.
    TrapJaw,
    /// Sprays acid from afar.
    Spitter,
    /// Large and armoured, and bites several at once.
    Major,
}

impl Caste {
    /// In the order of the doors.
    pub const ALL: [Self; 5] = [Self::Worker, Self::Soldier, Self::TrapJaw, Self::Spitter, Self::Major];
    /// All but the worker.
    pub const FIGHTERS: [Self; 4] = [Self::Soldier, Self::TrapJaw, Self::Spitter, Self::Major];

    /// Its place in [`Caste::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// In lower case, as it prints and parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Worker => "worker",
            Self::Soldier => "soldier",
            Self::TrapJaw => "trap-jaw",
            Self::Spitter => "spitter",
            Self::Major => "major",
        }
    }
}

named!(Caste, "caste");

/// One value for each caste, indexed by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerCaste<T>(pub [T; 5]);

impl<T> PerCaste<T> {
    /// Asks for each caste's value.
    pub fn from_fn(value: impl FnMut(Caste) -> T) -> Self {
        Self(Caste::ALL.map(value))
    }

    /// In the order of [`Caste::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (Caste, &T)> {
        Caste::ALL.into_iter().zip(&self.0)
    }

    /// In the order of [`Caste::ALL`].
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Caste, &mut T)> {
        Caste::ALL.into_iter().zip(&mut self.0)
    }
}

impl<T> Index<Caste> for PerCaste<T> {
    type Output = T;

    #[inline]
    fn index(&self, caste: Caste) -> &T {
        &self.0[caste as usize]
    }
}

impl<T> IndexMut<Caste> for PerCaste<T> {
    #[inline]
    fn index_mut(&mut self, caste: Caste) -> &mut T {
        &mut self.0[caste as usize]
    }
}
