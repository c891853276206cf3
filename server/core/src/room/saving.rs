//! Saving who has which seat, and taking a saved game up again.

use antfront_format::protocol::{Holder, MemberId, SPEEDS, Seat, clean_name};
use antfront_format::replay::{Fault, Replay};
use antfront_sim::{MAX_COLONIES, UnknownName};
use web_time::Instant;

use super::roster::{Identity, Person};
use super::state::{NextGame, Room};
use crate::game::{Entrant, Game};
use crate::input::Source;
use crate::output::{RoomEvent, RoomWrite};
use crate::stored::{SavedGame, SavedSeat};

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("its saved seats do not fit its replay")]
    Mismatch,
    #[error(transparent)]
    Bot(#[from] UnknownName),
    #[error(transparent)]
    Replay(#[from] Fault),
}

impl Room {
    pub(super) fn save(&mut self) {
        if let Some(saved) = self.saved_game() {
            self.parking.is_saved_as_parked = saved.was_parked;
            self.out.write(RoomWrite::Save(saved));
        }
    }

    /// To be called before any tick, so that a restart knows that clients may be ahead of the replay again.
    pub(super) fn save_if_play_goes_on(&mut self) {
        if self.parking.is_saved_as_parked && self.game.as_ref().is_some_and(|game| !game.is_waiting_after_parking()) {
            self.save();
        }
    }

    pub(super) fn saved_game(&self) -> Option<SavedGame> {
        let (game, people) = (self.game.as_ref()?, &self.roster.people);
        let seats = self.entrants().into_iter().map(|entrant| match entrant {
            Entrant::Bot(strategy) => SavedSeat::Bot(strategy.name().into()),
            Entrant::Person { member, name } => {
                let Identity { key, token, one_game, .. } = people[&member].identity;
                let seniors = people.range(..member).filter(|(other, _)| self.seating.seat_of(**other).is_some());
                SavedSeat::Person { name, key, token, one_game, seniority: seniors.count() as u8 }
            }
        });
        Some(SavedGame {
            id: game.id,
            speed: game.speed,
            password: self.opening.password,
            seats: seats.collect(),
            barred: self.roster.barred.clone(),
            first_code: self.parking.first_code.clone(),
            was_parked: game.is_waiting_after_parking(),
            is_listed: self.seating.is_listed,
        })
    }

    /// Takes up the game that the room was opened for. This simulates up to two minutes of it.
    pub fn resume(&mut self, now: Instant, saved: SavedGame, replay: &Replay) -> Result<(), ResumeError> {
        let setup = &replay.header().setup;
        if saved.seats.len() != setup.map.nests.len().min(setup.teams.len()) || !SPEEDS.contains(&saved.speed) {
            return Err(ResumeError::Mismatch);
        }
        self.seating.seats.clear();
        for (seat, &team) in saved.seats.into_iter().zip(&setup.teams) {
            let holder = self.restore_holder(now, seat)?;
            self.seating.seats.push(Seat { team, holder });
        }
        self.seating.copy_terms_of(setup, &self.settings);
        self.seating.is_listed = saved.is_listed;
        self.note_line_up(setup);
        self.seating.colours = replay.header().colours;
        self.roster.barred = saved.barred;
        self.parking.first_code = saved.first_code;
        self.parking.is_saved_as_parked = saved.was_parked;
        self.next_game = NextGame::Rematch;
        self.game = Some(Game::resume(now, self.game_settings(saved.id, saved.speed), replay, saved.was_parked)?);
        match replay.end() {
            None => self.out.event(RoomEvent::Resumed { tick: replay.last_tick() }),
            // An earlier run has reported and counted it. It is back only for those who missed its result.
            Some(end) => self.return_to_lobby(now, end, false),
        }
        Ok(())
    }

    fn restore_holder(&mut self, now: Instant, seat: SavedSeat) -> Result<Holder, ResumeError> {
        let (Source::Saved { first_member } | Source::Parked { first_member, .. }) = self.opening.source else {
            return Err(ResumeError::Mismatch);
        };
        match seat {
            SavedSeat::Bot(name) => Ok(Holder::Bot(name.parse()?)),
            SavedSeat::Person { name, key, token, one_game, seniority } => {
                let member = MemberId(first_member.0 + u64::from(seniority));
                if usize::from(seniority) >= MAX_COLONIES || self.roster.people.contains_key(&member) {
                    return Err(ResumeError::Mismatch);
                }
                let identity = Identity { name: clean_name(&name), key, token, one_game };
                self.roster.people.insert(member, Person::new(identity, &self.settings.limits, now));
                Ok(Holder::Person(member))
            }
        }
    }
}
