//! The limits that go by a client's address.

use std::collections::BTreeMap;

use antfront_format::protocol::Dismissal;
use web_time::Instant;

use crate::limits::Limits;
use crate::peer::{Household, Origin};
use crate::throttle::Throttle;

/// Each join costs a snapshot. In a burst, everyone behind one router may join twice.
const JOINS_PER_SECOND: u32 = 2;
/// Past this, an address is remembered only while it is connected.
const MAX_ADDRESSES: usize = 1 << 16;

struct Record {
    connections: u32,
    joins: Throttle,
    wrong_passwords: Throttle,
}

pub(super) struct AddressLimits {
    limits: Limits,
    records: BTreeMap<Household, Record>,
}

impl AddressLimits {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, records: BTreeMap::new() }
    }

    /// An address keeps its rates until it has been quiet for a while.
    pub(super) fn set_limits(&mut self, limits: Limits) {
        // A connection must be taken off the count that it was put on.
        let Limits { exempt_loopback, exempt_loopback_tcp, .. } = self.limits;
        self.limits = Limits { exempt_loopback, exempt_loopback_tcp, ..limits };
    }

    /// Whom a connection counts against. Nobody, if it is exempt.
    pub(super) fn household(&self, origin: Origin) -> Option<Household> {
        let is_local = origin.is_this_machine() || (origin.is_loopback() && self.limits.exempt_loopback_tcp);
        (!(is_local && self.limits.exempt_loopback)).then(|| Household::of(origin.address.ip()))
    }

    pub(super) fn connect(&mut self, now: Instant, origin: Origin) -> Result<(), Dismissal> {
        let Some(household) = self.household(origin) else { return Ok(()) };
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

    pub(super) fn disconnect(&mut self, origin: Origin) {
        let crowded = self.records.len() > MAX_ADDRESSES;
        if let Some(record) = self.record(origin) {
            record.connections -= 1;
            if crowded && record.connections == 0 {
                self.records.remove(&Household::of(origin.address.ip()));
            }
        }
    }

    pub(super) fn join(&mut self, now: Instant, origin: Origin) -> Result<(), Dismissal> {
        let allowed = self.record(origin).is_none_or(|record| record.joins.allow(now));
        if allowed { Ok(()) } else { Err(Dismissal::TooManyJoins) }
    }

    /// Past the limit even the right password is refused, or guessing would go on as before.
    pub(super) fn try_password(&mut self, now: Instant, origin: Origin, right: bool) -> Result<(), Dismissal> {
        if let Some(Record { wrong_passwords, .. }) = self.record(origin)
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

    fn record(&mut self, origin: Origin) -> Option<&mut Record> {
        self.records.get_mut(&self.household(origin)?)
    }
}
