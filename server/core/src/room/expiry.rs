//! What ends by itself: a game that nobody attends, an idle lobby, and the places of the idle and the absent.

use std::time::Duration;

use antfront_format::protocol::{Dismissal, MemberId};
use antfront_format::replay::EndReason;
use web_time::Instant;

use super::roster::{LapsedPlace, Person};
use super::state::Room;
use crate::time::seconds;

/// A phone drops its connection when it is locked, or when its owner turns to another app to pass the link on.
const BROWSER_MEMORY: Duration = Duration::from_secs(600);

impl Room {
    pub(super) fn expire(&mut self, now: Instant) {
        if self.game.is_none() {
            return self.dismiss_the_idle(now);
        }
        if self.is_attended() {
            self.active_at = now;
        } else if self.is_abandoned(now)
            && !self.is_worth_parking()
            && let Some(game) = &mut self.game
        {
            game.stop(EndReason::Abandoned);
        }
    }

    pub(super) fn is_abandoned(&self, now: Instant) -> bool {
        !self.is_attended() && now >= self.active_at + seconds(self.settings.limits.abandoned_match_seconds)
    }

    /// A game that waits for a player gives its spectators nothing to watch, so they do not count.
    fn is_attended(&self) -> bool {
        let is_waiting = self.game.as_ref().is_some_and(|game| game.is_waiting());
        let mut here = self.roster.people.iter().filter(|(_, person)| person.link.is_some());
        here.any(|(&member, _)| !is_waiting || self.is_playing(member)) || (self.settings.players == 0 && !is_waiting)
    }

    /// Visitors keep a lobby open, but they do not keep a place for someone who has walked away and holds it up.
    fn dismiss_the_idle(&mut self, now: Instant) {
        let limit = seconds(self.settings.limits.idle_lobby_seconds);
        if now >= self.active_at + limit {
            return self.dismiss_all(Dismissal::IdleLobby);
        }
        let owner = self.roster.owner();
        let idle = self.roster.members(|member, person| {
            let holds_it_up = owner == Some(member) || (self.seating.seat_of(member).is_some() && !person.ready);
            holds_it_up && now >= person.active_at + limit && !self.is_hosting(member)
        });
        for member in idle {
            self.announce_of(member, "did nothing for too long, and lost their place");
            self.remove(member, Some(Dismissal::IdleSeat));
        }
    }

    /// A seat in a game is kept to its end. Any other place is kept for the grace period.
    pub(super) fn forget_the_absent(&mut self, now: Instant) {
        let grace = seconds(self.settings.limits.grace_seconds).div_f64(self.settings.speed);
        let is_gone = |member: MemberId, person: &Person| {
            person.link.is_none()
                && !self.is_playing(member)
                && (person.quit || person.departing || now >= person.away_since + grace)
        };
        for member in self.roster.members(is_gone) {
            let (person, seat) = (&self.roster.people[&member], self.seating.seat_of(member));
            let had_a_part = seat.is_some() || self.roster.owner() == Some(member);
            if person.in_browser && had_a_part && !person.quit && !person.departing {
                let (token, active_at) = (person.identity.token, person.active_at);
                let until = person.away_since + BROWSER_MEMORY;
                self.roster.remember(LapsedPlace { member, token, seat, active_at, until });
            }
            self.remove(member, None);
        }
        if self.roster.lapsed.extract_if(.., |place| now >= place.until).count() > 0 {
            self.reset_seating_if_deserted();
        }
    }
}
