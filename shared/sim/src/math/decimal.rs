use std::fmt;

use serde::{Deserialize, Serialize};

use super::U;

/// A number of the balance table, held exactly in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Decimal(pub i32);

impl Decimal {
    /// As the bits of a `Length`.
    pub(crate) fn bits(self) -> i32 {
        self.times(U)
    }

    /// Rounded to the nearest whole number.
    pub(crate) fn times(self, factor: i32) -> i32 {
        let thousandths = i64::from(self.0) * i64::from(factor);
        ((thousandths + 500 * thousandths.signum()) / 1000) as i32
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}
