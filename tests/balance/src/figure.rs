//! One measured number, with the bounds that it must lie in.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Player, Venue, clock};

pub struct Figure {
    name: String,
    value: usize,
    bounds: RangeInclusive<usize>,
    unit: fn(usize) -> String,
}

impl Figure {
    pub(crate) fn percent(name: impl fmt::Display, value: usize, bounds: RangeInclusive<usize>) -> Self {
        Self { name: name.to_string(), value, bounds, unit: |value| format!("{value}%") }
    }

    pub(crate) fn count(name: impl fmt::Display, value: usize, bounds: RangeInclusive<usize>) -> Self {
        Self { name: name.to_string(), value, bounds, unit: |value| value.to_string() }
    }

    pub(crate) fn seconds(name: impl fmt::Display, value: usize, bounds: RangeInclusive<usize>) -> Self {
        Self { name: name.to_string(), value, bounds, unit: clock }
    }

    pub fn is_met(&self) -> bool {
        self.bounds.contains(&self.value)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [value, least, most] = [self.value, *self.bounds.start(), *self.bounds.end()].map(self.unit);
        write!(f, "{:6} {value:>5}  {} ({least} to {most})", if self.is_met() { "met" } else { "MISSED" }, self.name)
    }
}

/// The share of their duels that the first wins.
pub(crate) fn duel(venue: &Venue, games: u32, [first, second]: [Player; 2], bounds: RangeInclusive<usize>) -> Figure {
    Figure::percent(format_args!("{first} beats {second}"), venue.duels(first, second, games).percent(), bounds)
}
