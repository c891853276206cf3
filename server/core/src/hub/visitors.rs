//! Who is here, and who was here in the last day.

use std::collections::BTreeMap;
use std::net::IpAddr;

use antfront_format::protocol::{MatchCode, MemberId};
use antfront_format::secret::Digest;

use super::state::Hub;
use crate::output::{HubOutput, PersonSummary, Presence};
use crate::time::DAY_SECONDS;

/// Past this, whoever was seen longest ago is forgotten.
const MAX_VISITS: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub(super) member: MemberId,
    pub(super) code: MatchCode,
    pub(super) name: String,
    pub(super) key: Digest,
    /// None for someone who has not connected since the server started.
    pub(super) address: Option<IpAddr>,
    seen_unix: i64,
}

#[derive(Default)]
pub(super) struct Visits(BTreeMap<MemberId, Visit>);

impl Visits {
    fn note(&mut self, code: &MatchCode, person: &PersonSummary, seen_unix: i64) {
        let (member, key, name) = (person.member, person.key, person.name.clone());
        let before = self.0.get(&member).and_then(|visit| visit.address);
        let address = person.address.map(|address| address.ip()).or(before);
        self.0.insert(member, Visit { member, code: code.clone(), name, key, address, seen_unix });
        if self.0.len() > MAX_VISITS
            && let Some((&oldest, _)) = self.0.iter().min_by_key(|(_, visit)| visit.seen_unix)
        {
            self.0.remove(&oldest);
        }
    }

    pub(super) fn forget_the_old(&mut self, now_unix: i64) {
        self.0.retain(|_, visit| now_unix - visit.seen_unix < DAY_SECONDS);
    }

    pub(super) fn last_with(&self, key: Digest) -> Option<&Visit> {
        self.0.values().rfind(|visit| visit.key == key)
    }

    /// Someone who has come several times is one person.
    pub(super) fn find(&self, who: &str) -> Result<Option<&Visit>, String> {
        let meant = self.0.values().filter(|visit| is_meant(who, visit.member, &visit.name));
        let by_key = BTreeMap::from_iter(meant.map(|visit| (visit.key, visit)));
        only_one(who, by_key.into_values().collect(), |visit| (visit.member, &visit.name, &visit.code))
    }
}

impl Hub {
    /// Compares a room's people with those of its last report.
    pub(super) fn notice_comings_and_goings(&mut self, code: &MatchCode, now: &[PersonSummary]) {
        let before = self.rooms.get(code).map(|room| room.summary.people.clone()).unwrap_or_default();
        let is_among = |people: &[PersonSummary], one: &PersonSummary| {
            people.iter().any(|other| other.member == one.member && other.address.is_some())
        };
        for (has_joined, these, those) in [(false, &before[..], now), (true, now, &before[..])] {
            for person in these.iter().filter(|one| one.address.is_some() && !is_among(those, one)) {
                let (code, name) = (code.clone(), person.name.clone());
                self.out.push_back(HubOutput::Presence(Presence { has_joined, code, name, key: person.key }));
            }
        }
        for person in now {
            self.visits.note(code, person, self.unix_seconds);
            // A seat can be taken back under a new key. Joining checked only that one, and not the seat's first.
            if person.key != person.first_key {
                self.enforce_bans_on(code, person);
            }
        }
    }
}

/// Whether `who` is this person's id or name. A name can be anything, so `id:N` is only ever taken for an id.
pub(super) fn is_meant(who: &str, member: MemberId, name: &str) -> bool {
    match who.strip_prefix("id:").and_then(|id| id.parse::<u64>().ok()) {
        Some(id) => member.0 == id,
        None => name == who || who.parse() == Ok(member.0),
    }
}

pub(super) fn only_one<T>(
    who: &str,
    mut meant: Vec<T>,
    describe: impl Fn(&T) -> (MemberId, &str, &MatchCode),
) -> Result<Option<T>, String> {
    meant.sort_by_key(|one| describe(one).0);
    if meant.len() > 1 {
        let each =
            meant.iter().map(&describe).map(|(member, name, code)| format!("id:{} ({name:?}, in {code})", member.0));
        return Err(format!(
            "{who:?} is ambiguous. Give one of these ids: {}.",
            Vec::from_iter(each.take(20)).join(", ")
        ));
    }
    Ok(meant.pop())
}
