//! A share that leaves things as they are unless someone changes it: a seat's income, or a site's worth.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The incomes that a seat may be given.
pub const HANDICAPS: RangeInclusive<Percent> = Percent(25)..=Percent(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Percent(pub u16);

impl Percent {
    pub const EVEN: Self = Self(100);

    /// Rounded down.
    pub fn of(self, whole: u32) -> u32 {
        (u64::from(whole) * u64::from(self.0) / 100) as u32
    }

    /// Reads a handicap as people write it, with or without the sign.
    pub fn handicap(text: &str) -> Result<Self, String> {
        let percent = crate::text_file::whole(text.trim().trim_end_matches('%')).map(Self);
        percent.filter(|percent| HANDICAPS.contains(percent)).ok_or_else(|| {
            let (least, most) = HANDICAPS.into_inner();
            format!(
                "a handicap is a seat's income, from {least} to {most}, and `{:.20}` is not",
                text.escape_debug().to_string()
            )
        })
    }
}

impl Default for Percent {
    fn default() -> Self {
        Self::EVEN
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}
