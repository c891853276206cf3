//! The limits that go by a client's address.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Instant;

use antfront_format::protocol::Dismissal;

use crate::config::Limits;
use crate::throttle::Throttle;

/// Each join costs a snapshot. In a burst, everyone behind one router may join twice.
const JOINS_PER_SECOND: u32 = 2;
/// Past this, an address is remembered only while it is connected.
const MAX_ADDRESSES: usize = 1 << 16;

/// An IPv4 address, or an IPv6 network: one customer usually has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Household(IpAddr);

impl Household {
    pub(super) fn of(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }
}

struct Record {
    connections: u32,
    joins: Throttle,
    wrong_passwords: Throttle,
}

pub(super) struct Door {
    limits: Limits,
    records: BTreeMap<Household, Record>,
}

impl Door {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, records: BTreeMap::new() }
    }

    pub(super) fn is_exempt(&self, household: Household) -> bool {
        self.limits.exempt_loopback && household.0.is_loopback()
    }

    pub(super) fn connect(&mut self, now: Instant, household: Household) -> Result<(), Dismissal> {
        if self.is_exempt(household) {
            return Ok(());
        }
        let Limits { max_connections_per_address: max_connections, password_tries_per_minute: tries, .. } = self.limits;
        let record = self.records.entry(household).or_insert_with(|| Record {
            connections: 0,
            joins: Throttle::per_second(JOINS_PER_SECOND, max_connections.saturating_mul(2), now),
            wrong_passwords: Throttle::per_minute(tries, tries, now),
        });
        if record.connections >= max_connections {
            return Err(Dismissal::TooManyConnections);
        }
        record.connections += 1;
        Ok(())
    }

    pub(super) fn disconnect(&mut self, household: Household) {
        let crowded = self.records.len() > MAX_ADDRESSES;
        if let Some(record) = self.records.get_mut(&household) {
            record.connections -= 1;
            if crowded && record.connections == 0 {
                self.records.remove(&household);
            }
        }
    }

    pub(super) fn join(&mut self, now: Instant, household: Household) -> Result<(), Dismissal> {
        let allowed = self.records.get_mut(&household).is_none_or(|record| record.joins.allow(now));
        if allowed { Ok(()) } else { Err(Dismissal::TooManyJoins) }
    }

    /// Past the limit even the right password is refused, or guessing would go on as before.
    pub(super) fn try_password(&mut self, now: Instant, household: Household, right: bool) -> Result<(), Dismissal> {
        if let Some(Record { wrong_passwords, .. }) = self.records.get_mut(&household)
            && !(if right { wrong_passwords.has_room(now) } else { wrong_passwords.allow(now) })
        {
            return Err(Dismissal::TooManyPasswords);
        }
        if right { Ok(()) } else { Err(Dismissal::WrongPassword) }
    }

    pub(super) fn forget_the_quiet(&mut self, now: Instant) {
        self.records.retain(|_, record| {
            record.connections > 0 || !record.joins.is_rested(now) || !record.wrong_passwords.is_rested(now)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_is_an_ipv4_address_or_an_ipv6_network() {
        let of = |address: &str| Household::of(address.parse().unwrap());
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert_ne!(of("192.0.2.1"), of("192.0.2.2"));
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
    }
}
