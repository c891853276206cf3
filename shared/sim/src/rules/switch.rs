//! The swarm's rules that can be turned off, to see what each one does.

use serde::{Deserialize, Serialize};

use super::SwarmRules;
use crate::names::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Spread,
    Jitter,
    Prespread,
    Relay,
    Feel,
    Director,
}

/// A bit for each [`Switch`] that is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches(u8);

impl Switch {
    pub const ALL: [Self; 6] = [Self::Spread, Self::Jitter, Self::Prespread, Self::Relay, Self::Feel, Self::Director];

    pub fn name(self) -> &'static str {
        match self {
            Self::Spread => "spread",
            Self::Jitter => "jitter",
            Self::Prespread => "prespread",
            Self::Relay => "relay",
            Self::Feel => "feel",
            Self::Director => "director",
        }
    }
}

named!(Switch, "rule");

impl SwarmRules {
    pub fn is_on(&self, rule: Switch) -> bool {
        self.off.0 & (1 << rule as u8) == 0
    }

    pub fn set(&mut self, rule: Switch, on: bool) {
        self.off.0 = self.off.0 & !(1 << rule as u8) | (u8::from(!on) << rule as u8);
    }
}
