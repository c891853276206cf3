//! Stopping a game until another day. It goes to the disk, and the room empties.

use antfront_format::protocol::Dismissal;
use antfront_format::replay::EndReason;
use web_time::Instant;

use super::state::Room;
use crate::game::Game;
use crate::output::{Report, RoomEvent, RoomWrite};
use crate::stored::{ParkedGame, SavedGame};

impl Room {
    /// Whether a game that nobody attends is kept, and not ended: its players never chose to leave it.
    pub(super) fn is_worth_parking(&self) -> bool {
        let Some(game) = &self.game else { return false };
        let mut players = self.roster.people.iter().filter(|(member, _)| game.may_be_played_by(**member));
        let a_phone_may_be_asleep = players.any(|(_, person)| person.in_browser && !person.quit);
        // A server that is to exit after its matches would wait for ever.
        game.is_waiting_after_parking()
            || (self.settings.matches.is_none() && (game.is_waiting() || a_phone_may_be_asleep))
    }

    pub(super) fn ask_to_park_if_wanted(&mut self, now: Instant) {
        if self.wants_to_park(now) && !std::mem::replace(&mut self.parking.asked, true) {
            self.out.report(Report::AsksToPark);
        }
    }

    pub(super) fn hear_of_parking(&mut self, now: Instant, may_park: bool) {
        self.parking.asked = false;
        if !self.wants_to_park(now) {
            return;
        }
        match &mut self.game {
            _ if may_park => self.park(now),
            Some(game) if game.wants_to_park() => {
                game.forget_park_votes();
                self.announce("The server has no place left to keep the match for another day.".into());
            }
            Some(game) => game.stop(EndReason::Abandoned),
            None => {}
        }
    }

    pub(super) fn park(&mut self, now: Instant) {
        let Some((saved, mut game)) = self.saved_game().zip(self.game.take()) else { return };
        game.park(&mut self.out);
        let (code, tick) = (self.opening.code.clone(), game.tick());
        let first_code = saved.first_code.clone().or_else(|| Some(code.clone()));
        let game = SavedGame { first_code, was_parked: true, ..saved };
        let parked = ParkedGame { code, parked_unix: self.outside.unix_seconds_at(now), tick, game };
        self.parking.parked = Some(parked.id());
        self.parking.is_saved_as_parked = false;
        // The hub hears before the clients do, so that one which comes straight back finds the game.
        self.out.write(RoomWrite::Park(parked.clone()));
        self.out.report(Report::Parked(parked));
        self.out.event(RoomEvent::Parked { tick });
        self.dismiss_all(Dismissal::Parked { days: self.settings.limits.parked_days });
        self.active_at = now;
    }

    fn wants_to_park(&self, now: Instant) -> bool {
        self.game.as_ref().is_some_and(Game::wants_to_park) || (self.is_abandoned(now) && self.is_worth_parking())
    }
}
