//! How long a ban lasts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const UNITS: [(&str, u32); 5] = [("week", 604_800), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)];

/// In seconds, up to 136 years.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period(pub u32);

impl FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let written = text.trim().to_lowercase();
        let (count, unit) = written.split_at(written.find(|it: char| !it.is_ascii_digit()).unwrap_or(0));
        let unit = unit.trim();
        let is_unit = |name: &str| !unit.is_empty() && (name.starts_with(unit) || unit.strip_suffix('s') == Some(name));
        let seconds =
            UNITS.iter().find(|(name, _)| is_unit(name)).and_then(|(_, each)| each.checked_mul(count.parse().ok()?));
        let period = seconds.filter(|&seconds| seconds > 0).map(Self);
        period.ok_or_else(|| format!("{text:?} is not a time such as 30m, 2h, 7d or 4w"))
    }
}

/// To the nearest of the largest unit that it holds twice.
impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fits = |&(_, each): &(&str, u32)| self.0 == each || self.0 >= 2 * each;
        let (name, each) = UNITS.into_iter().find(fits).unwrap_or(UNITS[4]);
        let count = self.0.saturating_add(each / 2) / each;
        write!(f, "{count} {name}{}", if count == 1 { "" } else { "s" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_needs_a_count_and_a_unit() {
        let read = |text: &str| text.parse::<Period>().ok().map(|period| period.to_string());
        for (written, meant) in [("2h", "2 hours"), ("90 Min", "90 minutes"), ("7days", "1 week"), ("1s", "1 second")] {
            assert_eq!(read(written).as_deref(), Some(meant));
        }
        assert_eq!(["2", "h", "0m", "1.5h", "1month", "2h30m", "99999w"].map(read), [const { None }; 7]);
    }
}
