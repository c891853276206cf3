//! Who is here, and who was here in the last day.

use std::collections::BTreeMap;
use std::net::IpAddr;

use antfront_format::protocol::{MatchCode, MemberId};
use antfront_format::secret::Digest;

use super::state::Hub;
use crate::output::{HubOutput, PersonSummary, Presence};

const DAY_SECONDS: i64 = 86_400;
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

/// The latest under each key and name.
#[derive(Default)]
pub(super) struct Visits(BTreeMap<(Digest, String), Visit>);

impl Visits {
    fn note(&mut self, code: &MatchCode, person: &PersonSummary, seen_unix: i64) {
        let (member, key, name) = (person.member, person.key, person.name.clone());
        let before = self.0.get(&(key, name.clone())).and_then(|visit| visit.address);
        let address = person.address.map(|address| address.ip()).or(before);
        self.0.insert((key, name.clone()), Visit { member, code: code.clone(), name, key, address, seen_unix });
        if self.0.len() > MAX_VISITS
            && let Some((oldest, _)) = self.0.iter().min_by_key(|(_, visit)| visit.seen_unix)
        {
            self.0.remove(&oldest.clone());
        }
    }

    pub(super) fn forget_the_old(&mut self, now_unix: i64) {
        self.0.retain(|_, visit| now_unix - visit.seen_unix < DAY_SECONDS);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Visit> {
        self.0.values()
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
        }
    }
}

/// Finds the one who is meant by an id or a name. Since a name can be anything, `id:N` is only ever an id.
pub(super) fn one_meant<T>(
    who: &str,
    among: impl Iterator<Item = T>,
    describe: impl Fn(&T) -> (MemberId, &str, &MatchCode),
) -> Result<Option<T>, String> {
    let only_id = who.strip_prefix("id:").and_then(|id| id.parse::<u64>().ok());
    let is_meant = |one: &T| match (only_id, describe(one)) {
        (Some(id), (member, ..)) => member.0 == id,
        (None, (member, name, _)) => name == who || who.parse() == Ok(member.0),
    };
    let mut meant: Vec<T> = among.filter(is_meant).collect();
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
