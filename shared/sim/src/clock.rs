//! Ticks as people read them.

use std::fmt;
use std::str::FromStr;

use crate::TICKS_PER_SECOND;

/// A tick, shown as `M:SS`. It is read from `M:SS`, `H:MM:SS` or plain seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a time as minutes and seconds, such as 4:30")]
pub struct NotATime;

impl Clock {
    /// Reads a plain number as a tick, and not as seconds.
    pub fn from_tick_or_time(text: &str) -> Result<Self, NotATime> {
        if text.contains(':') { text.parse() } else { text.parse().map(Self).map_err(|_| NotATime) }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        f.pad(&format!("{}:{:02}", seconds / 60, seconds % 60))
    }
}

impl FromStr for Clock {
    type Err = NotATime;

    fn from_str(text: &str) -> Result<Self, NotATime> {
        let mut seconds: u32 = 0;
        for (place, part) in text.trim().split(':').enumerate() {
            let number: u32 = part.parse().map_err(|_| NotATime)?;
            if place > 2 || (place > 0 && number >= 60) {
                return Err(NotATime);
            }
            seconds = seconds.checked_mul(60).and_then(|whole| whole.checked_add(number)).ok_or(NotATime)?;
        }
        seconds.checked_mul(TICKS_PER_SECOND).map(Self).ok_or(NotATime)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_and_print() {
        assert_eq!("4:30".parse(), Ok(Clock(8100)));
        assert_eq!("270".parse(), Ok(Clock(8100)));
        assert_eq!("1:00:05".parse::<Clock>().unwrap().to_string(), "60:05");
        for wrong in ["", "4:60", "-1", "1:2:3:4", "4:", "99999999:00"] {
            assert_eq!(wrong.parse::<Clock>(), Err(NotATime), "{wrong}");
        }
    }
}
