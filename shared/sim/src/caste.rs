//! The five kinds of ant. Each has one chamber and one door.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::names::named;

/// A kind of ant, and so one chamber of a nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Caste {
    Worker,
    Soldier,
    TrapJaw,
    Spitter,
    Major,
}

impl Caste {
    pub const ALL: [Self; 5] = [Self::Worker, Self::Soldier, Self::TrapJaw, Self::Spitter, Self::Major];
    #[doc(hidden)]
    pub const FIGHTERS: [Self; 4] = [Self::Soldier, Self::TrapJaw, Self::Spitter, Self::Major];

    #[doc(hidden)]
    pub fn index(self) -> usize {
        self as usize
    }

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
pub struct PerCaste<T>(#[doc(hidden)] pub [T; 5]);

impl<T> PerCaste<T> {
    #[doc(hidden)]
    pub fn from_fn(value: impl FnMut(Caste) -> T) -> Self {
        Self(Caste::ALL.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Caste, &T)> {
        Caste::ALL.into_iter().zip(&self.0)
    }

    #[doc(hidden)]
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
