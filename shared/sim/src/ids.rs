//! The numbers that name colonies, teams and food sites.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A colony, counted from 0. In a scenario, an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColonyId(pub u8);

/// A team, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TeamId(pub u8);

/// A food site, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SiteId(pub u8);

impl ColonyId {
    /// Its place in the world's list of colonies.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As people count, from 1.
    pub fn number(self) -> u8 {
        self.0.saturating_add(1)
    }
}

impl SiteId {
    /// Its place in the world's list of sites.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As people count, from 1.
    pub fn number(self) -> u8 {
        self.0.saturating_add(1)
    }
}

impl fmt::Display for TeamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
