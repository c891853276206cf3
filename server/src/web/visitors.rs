//! The limits on HTTP itself. Once a visitor is playing, the hub's limits take over.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use antfront_server_core::{Household, Limits, Throttle};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::lock::locked;

pub(super) const MAX_CONNECTIONS: u32 = 1024;
/// For each player that an address may have. A browser opens up to six, but seldom needs them all at once.
const CONNECTIONS_PER_PLAYER: u32 = 4;
/// However few players an address may have, it can load the page.
const MIN_PLAYERS: u32 = 4;
const REQUESTS_PER_SECOND: u32 = 20;
/// For each player that an address may have: enough for all of them to load the page at once.
const BURST_PER_PLAYER: u32 = 64;
/// A download counts as one more request for each of these, which bounds an address's bandwidth.
const BYTES_PER_REQUEST: u64 = 256 << 10;
/// Each is held in memory until it has been read.
const REPLAYS_AT_ONCE: usize = 4;
/// Past this, an address is remembered only while it is connected.
const MAX_ADDRESSES: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Visitors {
    players_per_address: u32,
    exempts_loopback: bool,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    connections: u32,
    addresses: BTreeMap<Household, Record>,
}

struct Record {
    connections: u32,
    requests: Throttle,
    replays: Arc<Semaphore>,
}

/// One connection's place, given up when this is dropped.
pub(super) struct Visit {
    visitors: Visitors,
    /// None for an address that is exempt.
    household: Option<Household>,
}

impl Visitors {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            players_per_address: limits.max_connections_per_address.max(MIN_PLAYERS),
            exempts_loopback: limits.exempt_loopback && limits.exempt_loopback_tcp,
            counts: Arc::default(),
        }
    }

    pub(super) fn admit(&self, now: Instant, address: IpAddr) -> Option<Visit> {
        let is_exempt = self.exempts_loopback && address.to_canonical().is_loopback();
        self.admit_from(now, (!is_exempt).then(|| Household::of(address)))
    }

    /// A proxy's connection counts against no address. Each of its requests is counted against the visitor's own.
    pub(super) fn admit_proxy(&self, now: Instant) -> Option<Visit> {
        self.admit_from(now, None)
    }

    fn admit_from(&self, now: Instant, household: Option<Household>) -> Option<Visit> {
        let mut counts = self.counts();
        if counts.connections >= MAX_CONNECTIONS {
            return None;
        }
        if let Some(household) = household {
            let requests = Throttle::per_second(REQUESTS_PER_SECOND, BURST_PER_PLAYER * self.players_per_address, now);
            let record = counts.addresses.entry(household).or_insert(Record {
                connections: 0,
                requests,
                replays: Semaphore::new(REPLAYS_AT_ONCE).into(),
            });
            if record.connections >= CONNECTIONS_PER_PLAYER * self.players_per_address {
                return None;
            }
            record.connections += 1;
        }
        counts.connections += 1;
        Some(Visit { visitors: self.clone(), household })
    }

    pub(super) fn forget_the_quiet(&self, now: Instant) {
        self.counts().addresses.retain(|_, record| record.connections > 0 || !record.requests.is_rested(now));
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        locked(&self.counts)
    }
}

impl Visit {
    pub(super) fn may_ask(&self, now: Instant) -> bool {
        self.spend(now, 1)
    }

    pub(super) fn may_download(&self, now: Instant, bytes: u64) -> bool {
        self.spend(now, bytes / BYTES_PER_REQUEST)
    }

    /// To be held until the replay has gone.
    pub(super) fn place_for_replay(&self, now: Instant, bytes: u64) -> Option<OwnedSemaphorePermit> {
        let own = self.household.and_then(|it| Some(Arc::clone(&self.visitors.counts().addresses.get(&it)?.replays)));
        let place = own.unwrap_or_else(|| Semaphore::new(1).into()).try_acquire_owned().ok();
        place.filter(|_| self.may_download(now, bytes))
    }

    fn spend(&self, now: Instant, requests: u64) -> bool {
        let mut counts = self.visitors.counts();
        let Some(record) = self.household.and_then(|household| counts.addresses.get_mut(&household)) else {
            return true;
        };
        // All or nothing, or a visitor who keeps trying would never save up for a large file.
        let mut after = record.requests.clone();
        let is_allowed = (0..requests).all(|_| after.allow(now));
        if is_allowed {
            record.requests = after;
        }
        is_allowed
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut counts = self.visitors.counts();
        counts.connections -= 1;
        let is_crowded = counts.addresses.len() > MAX_ADDRESSES;
        if let Some(household) = self.household
            && let Some(record) = counts.addresses.get_mut(&household)
        {
            record.connections -= 1;
            if is_crowded && record.connections == 0 {
                counts.addresses.remove(&household);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::time::Duration;

    use super::*;

    const HOME: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

    fn fill(visitors: &Visitors, now: Instant, address: IpAddr) -> Vec<Visit> {
        std::iter::from_fn(|| visitors.admit(now, address)).collect()
    }

    #[test]
    fn all_the_phones_behind_one_address_load_the_page_in_the_same_instant() {
        let (limits, now) = (Limits::default(), Instant::now());
        let visitors = Visitors::new(&limits);
        let phones: Vec<_> = (0..limits.max_connections_per_address).map(|_| visitors.admit(now, HOME)).collect();
        for phone in phones.iter().map(|phone| phone.as_ref().unwrap()) {
            assert!((0..20).all(|_| phone.may_ask(now)) && phone.may_download(now, 7_500_000));
        }
    }

    #[test]
    fn one_address_cannot_take_every_place_and_many_cannot_take_more_than_there_are() {
        let (visitors, now) = (Visitors::new(&Limits::default()), Instant::now());
        let mut taken: Vec<_> = (1..=9).map(|last| fill(&visitors, now, [192, 0, 2, last].into())).collect();
        assert_eq!(taken.iter().map(Vec::len).collect::<Vec<_>>(), [128, 128, 128, 128, 128, 128, 128, 128, 0]);
        taken[0].clear();
        assert_eq!(fill(&visitors, now, HOME).len(), 128);
    }

    #[test]
    fn a_flood_is_held_to_the_steady_rate_even_on_new_connections() {
        let (visitors, start) = (Visitors::new(&Limits::default()), Instant::now());
        let allowed_at = |second| {
            let now = start + Duration::from_secs(second);
            visitors.forget_the_quiet(now);
            (0..3000).filter(|_| visitors.admit(now, HOME).unwrap().may_ask(now)).count()
        };
        assert_eq!([allowed_at(0), allowed_at(1)], [2048, 20]);
        let later = start + Duration::from_secs(2);
        let visit = visitors.admit(later, HOME).unwrap();
        assert!(!visit.may_download(later, 6 << 20) && visit.may_download(later, 5 << 20));
    }

    #[test]
    fn one_address_holds_only_a_few_replays_in_memory() {
        let (visitors, now) = (Visitors::new(&Limits::default()), Instant::now());
        let fetch = |address| visitors.admit(now, address).unwrap().place_for_replay(now, 1);
        let mut held: Vec<_> = std::iter::from_fn(|| fetch(HOME)).take(9).collect();
        assert!(held.len() == 4 && fetch([192, 0, 2, 2].into()).is_some());
        held.pop();
        assert!(fetch(HOME).is_some());
    }

    #[test]
    fn loopback_is_exempt_only_when_tcp_is_named() {
        for (exempt_loopback_tcp, places) in [(false, 128), (true, 1024)] {
            let visitors = Visitors::new(&Limits { exempt_loopback_tcp, ..Limits::default() });
            assert_eq!(fill(&visitors, Instant::now(), Ipv4Addr::LOCALHOST.into()).len(), places);
        }
    }
}
