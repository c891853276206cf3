//! A key or some addresses.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use antfront_format::secret::Digest;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::peer::Household;

/// Written as `203.0.113.0/24`, or as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range(IpNet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Target {
    Key(Digest),
    /// An IPv4 address, or the /64 round an IPv6 one.
    Household(IpAddr),
    Range(Range),
}

impl Range {
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = || text.trim().parse().map(|address: IpAddr| address.to_canonical().into());
        let range = text.trim().parse::<IpNet>().or_else(|_| one()).map(|range| Self(range.trunc()));
        range.map_err(|_| format!("{text:?} is neither an address nor a range such as 203.0.113.0/24"))
    }
}

impl Target {
    pub(crate) fn covers(self, key: Digest, address: Option<IpAddr>) -> bool {
        match self {
            Self::Key(wanted) => wanted == key,
            Self::Household(one) => address.map(Household::of) == Some(Household::of(one)),
            Self::Range(range) => address.is_some_and(|address| range.contains(address)),
        }
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Key(_) => "key",
            Self::Household(_) => "address",
            Self::Range(_) => "range",
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let household = |_| text.trim().parse().map(|address: IpAddr| Self::Household(address.to_canonical()));
        let target = text.trim().parse().map(Self::Key).or_else(household).or_else(|_| text.parse().map(Self::Range));
        target.map_err(|_| {
            format!("{text:?} is not a key of 32 hex digits, an address or a range such as 203.0.113.0/24")
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(f),
            Self::Household(address) => address.fmt(f),
            Self::Range(range) => range.0.fmt(f),
        }
    }
}

impl TryFrom<String> for Target {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Target> for String {
    fn from(target: Target) -> Self {
        target.to_string()
    }
}

#[cfg(test)]
mod tests {
    use antfront_format::protocol::Hex;

    use super::*;

    #[test]
    fn a_target_covers_what_it_names_and_no_more() {
        let covers =
            |target: &str, address: &str| target.parse::<Target>().unwrap().covers(Hex([0; 16]), address.parse().ok());
        assert!(covers("192.0.2.77/24", "::ffff:192.0.2.1") && !covers("192.0.2.77/24", "192.0.3.1"));
        assert!(covers("2001:db8::1", "2001:db8::ffff") && !covers("2001:db8::1", "2001:db8:0:1::1"));
        assert!(covers(&"0".repeat(32), "") && !covers(&"1".repeat(32), "") && !covers("0.0.0.0/0", ""));
        assert!(["192.0.2.0/33", "192.0.2", "Ada"].iter().all(|text| text.parse::<Target>().is_err()));
    }
}
