//! Telling the members and the hub what has changed.

use std::time::Duration;

use antfront_format::protocol::{ListedMatch, Lobby, Member, ServerMessage, Terms};
use antfront_sim::TICKS_PER_SECOND;
use web_time::Instant;

use super::finished::FinishedGame;
use super::state::Room;
use crate::output::{PersonSummary, Report, Summary};

/// However fast the lobby changes, it is sent no more often than this.
const LOBBY_INTERVAL: Duration = Duration::from_millis(50);
const SUMMARY_INTERVAL: Duration = Duration::from_secs(1);

impl Room {
    pub(super) fn publish(&mut self, now: Instant) {
        if self.published.lobby_is_stale || now >= self.published.next_summary {
            self.published.next_summary = now + SUMMARY_INTERVAL;
            self.out.report(Report::Summary(self.summary()));
        }
        if self.published.lobby_is_stale && now >= self.published.next_lobby {
            self.published.next_lobby = now + LOBBY_INTERVAL;
            self.send_lobby();
        }
        let vacant = self.roster.tokens().next().is_none() && self.game.is_none() && self.finished.is_none();
        if vacant && !std::mem::replace(&mut self.published.as_vacant, true) {
            self.out.report(Report::Vacant { joins: self.published.joins });
        }
    }

    pub(super) fn send_lobby(&mut self) {
        self.publish_revision();
        self.published.lobby_is_stale = false;
        let terms = self.terms();
        if self.published.terms.replace(terms.clone()).as_ref() != Some(&terms) {
            self.tell_all(&ServerMessage::Terms(terms));
        }
        self.tell_all(&ServerMessage::Lobby(self.lobby()));
    }

    pub(super) fn terms(&self) -> Box<Terms> {
        Box::new(self.seating.terms(&self.settings, self.revision().revision))
    }

    pub(super) fn lobby(&self) -> Lobby {
        let members = self.roster.people.iter().map(|(&id, person)| Member {
            id,
            name: person.identity.name.clone(),
            ready: person.ready,
            connected: person.link.is_some(),
        });
        Lobby {
            code: self.opening.code.clone(),
            owner: self.roster.owner(),
            members: members.collect(),
            seats: self.seating.seats.clone(),
            map: self.seating.map.kind().unwrap_or_default(),
            seed: self.seating.seed,
            time_limit_seconds: self.seating.time_limit_seconds,
            playing: self.game.is_some(),
        }
    }

    fn summary(&self) -> Summary {
        let people = self.roster.people.iter().map(|(&member, person)| PersonSummary {
            member,
            name: person.identity.name.clone(),
            key: person.shown_key,
            first_key: person.identity.key,
            colony: self.seating.seat_of(member),
            address: person.link.map(|(_, origin)| origin.address),
        });
        let tokens = self.roster.tokens().chain(self.finished.iter().flat_map(FinishedGame::tokens));
        Summary {
            tick: self.tick(),
            people: people.collect(),
            tokens: tokens.collect(),
            listed: self.seating.is_listed.then(|| self.listing()),
        }
    }

    fn listing(&self) -> ListedMatch {
        let seated = self.roster.people.iter().filter(|(member, _)| self.seating.seat_of(**member).is_some());
        let empty = self.seating.listing(&self.opening.code);
        ListedMatch {
            players: seated.map(|(_, person)| person.identity.name.clone()).collect(),
            open_seats: if self.game.is_some() { 0 } else { empty.open_seats },
            seconds: self.tick().map(|tick| tick / TICKS_PER_SECOND),
            ..empty
        }
    }
}
