//! What a restart needs and a replay must not hold: who may take which seat.

use std::time::Instant;

use antfront_format::protocol::{GameId, Holder, MemberId, SPEEDS, Seat, clean_name};
use antfront_format::replay::{Fault, Replay};
use antfront_sim::{MAX_COLONIES, UnknownName};
use serde::{Deserialize, Serialize};

use super::people::{Identity, Person};
use super::{Room, RoomOutput};
use crate::game::{Game, Pilot, Terms};
use antfront_format::secret::Digest;

/// Released servers have stored this: a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    id: GameId,
    speed: f64,
    password: Option<Digest>,
    seats: Vec<SavedSeat>,
    /// The keys of those who were kicked.
    barred: Vec<Digest>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedSeat {
    /// `seniority` is 0 for whoever came first.
    Person { name: String, key: Digest, token: Digest, one_game: bool, seniority: u8 },
    /// By its name on the command line.
    Bot(String),
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("its saved seats do not fit its replay")]
    Mismatch,
    #[error(transparent)]
    Bot(#[from] UnknownName),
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
        let seats = self.pilots().into_iter().map(|pilot| match pilot {
            Pilot::Bot(strategy) => SavedSeat::Bot(strategy.name().into()),
            Pilot::Person { member, name } => {
                let Identity { key, token, one_game, .. } = self.people[&member].identity;
                let seniors = self.people.range(..member).filter(|(other, _)| self.table.seat_of(**other).is_some());
                SavedSeat::Person { name, key, token, one_game, seniority: seniors.count() as u8 }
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
                SavedSeat::Bot(name) => Holder::Bot(name.parse()?),
                SavedSeat::Person { name, key, token, one_game, seniority } => {
                    let member = MemberId(self.opening.first_member.0 + u64::from(seniority));
                    if usize::from(seniority) >= MAX_COLONIES || self.people.contains_key(&member) {
                        return Err(ResumeError::Mismatch);
                    }
                    let identity = Identity { name: clean_name(&name), key, token, one_game };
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
        match replay.end() {
            None => self.out.push(RoomOutput::Resumed { tick: replay.last_tick() }),
            // An earlier run has reported and counted it. It is back only for those who missed its result.
            Some(end) => self.return_to_lobby(now, end, false),
        }
        Ok(())
    }
}
