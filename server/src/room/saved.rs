//! What a restart needs and a replay must not hold: who may take which seat.

use std::time::Instant;

use antfront_shared::bots::Strategy;
use antfront_shared::protocol::{GameId, Holder, MemberId, SPEEDS, Seat};
use antfront_shared::replay::{Fault, Replay};
use serde::{Deserialize, Serialize};

use super::people::{Identity, Person};
use super::{Room, RoomOutput};
use crate::game::{Game, Pilot, Terms};
use crate::peer::Digest;

/// Released servers have stored this: a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    id: GameId,
    speed: f64,
    password: Option<Digest>,
    seats: Vec<SavedSeat>,
    barred: Vec<Digest>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedSeat {
    /// `seniority` is 0 for whoever came first.
    Person {
        identity: Identity,
        seniority: u8,
    },
    Bot(Strategy),
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("its saved seats do not fit its replay")]
    Mismatch,
    #[error(transparent)]
    Replay(#[from] Fault),
}

impl SavedGame {
    pub fn password(&self) -> Option<Digest> {
        self.password
    }
}

impl Room {
    pub(super) fn save(&mut self) {
        let Some(game) = &self.game else { return };
        let seated = || self.people.iter().filter(|(member, _)| self.table.seat_of(**member).is_some());
        let seats = self.table.seats.iter().map(|seat| {
            let holds = |(_, (member, _)): &(u8, (&MemberId, &Person))| seat.holder == Holder::Person(**member);
            match ((0..).zip(seated()).find(holds), seat.holder) {
                (Some((seniority, (_, person))), _) => {
                    SavedSeat::Person { identity: person.identity.clone(), seniority }
                }
                (None, Holder::Bot(strategy)) => SavedSeat::Bot(strategy),
                // Its player was kicked.
                (None, _) => SavedSeat::Bot(Pilot::STAND_IN),
            }
        });
        let (password, barred) = (self.opening.password, self.barred.clone());
        let saved = SavedGame { id: game.id, speed: game.speed, password, seats: seats.collect(), barred };
        self.out.push(RoomOutput::Save(saved));
    }

    /// Takes up a game that the server was running when it stopped. This simulates up to two minutes of it.
    pub fn resume(&mut self, now: Instant, saved: SavedGame, replay: &Replay) -> Result<(), ResumeError> {
        let setup = &replay.header().setup;
        if saved.seats.len() != setup.map.nests.len().min(setup.teams.len()) || !SPEEDS.contains(&saved.speed) {
            return Err(ResumeError::Mismatch);
        }
        self.table.seats.clear();
        for (seat, &team) in saved.seats.into_iter().zip(&setup.teams) {
            let holder = match seat {
                SavedSeat::Bot(strategy) => Holder::Bot(strategy),
                SavedSeat::Person { identity, seniority } => {
                    let member = MemberId(self.opening.first_member.0 + u64::from(seniority));
                    self.people.insert(member, Person::new(identity, &self.config.limits, now));
                    Holder::Person(member)
                }
            };
            self.table.seats.push(Seat { team, holder });
        }
        self.table.map = setup.map.kind.unwrap_or(self.table.map);
        self.table.seed = setup.seed;
        self.table.time_limit_seconds = setup.rules.time_limit_seconds;
        self.barred = saved.barred;
        self.has_played = true;
        let terms = Terms { id: saved.id, speed: saved.speed, pilots: self.pilots(), limits: self.config.limits };
        self.game = Some(Game::resume(now, terms, replay)?);
        self.out.push(RoomOutput::Resumed { tick: replay.last_tick() });
        Ok(())
    }
}
