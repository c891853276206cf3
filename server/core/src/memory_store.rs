//! A data folder in memory, for a [`Host`](crate::Host).

use std::collections::BTreeMap;

use antfront_format::protocol::MatchCode;
use antfront_format::replay::Replay;

use crate::input::{Opening, Source};
use crate::moderation::Bans;
use crate::output::{HubWrite, RoomWrite};
use crate::stored::{ParkedGame, SavedGame, Stored};

#[derive(Clone, Debug)]
pub enum Write {
    Hub(HubWrite),
    Room(MatchCode, RoomWrite),
}

/// It may outlive a host, and the next one goes on from it.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    /// The bytes of every replay, in the order begun.
    pub replays: Vec<Vec<u8>>,
    /// Which of them is each room's latest.
    pub journals: BTreeMap<MatchCode, usize>,
    pub saved: BTreeMap<MatchCode, SavedGame>,
    /// Each with the number of its replay.
    pub parked: Vec<(ParkedGame, usize)>,
    bans: Bans,
    next_id: u64,
    is_draining: bool,
}

impl MemoryStore {
    pub fn apply(&mut self, write: Write) {
        match write {
            Write::Hub(HubWrite::Bans(bans)) => self.bans = bans,
            Write::Hub(HubWrite::Draining(is_draining)) => self.is_draining = is_draining,
            Write::Hub(HubWrite::Audit(_)) => {}
            Write::Hub(HubWrite::NextId(id)) => self.next_id = id,
            Write::Hub(HubWrite::ForgetParked(id)) => self.parked.retain(|(parked, _)| parked.id() != id),
            Write::Room(code, RoomWrite::NewReplay) => {
                self.journals.insert(code, self.replays.len());
                self.replays.push(Vec::new());
            }
            Write::Room(code, RoomWrite::Append(bytes)) => {
                if let Some(&journal) = self.journals.get(&code) {
                    self.replays[journal].extend(bytes);
                }
            }
            Write::Room(code, RoomWrite::Save(game)) => drop(self.saved.insert(code, game)),
            Write::Room(code, RoomWrite::Park(parked)) => {
                self.parked.extend(self.journals.remove(&code).map(|journal| (parked, journal)));
                self.saved.remove(&code);
            }
            Write::Room(code, RoomWrite::Forget) => drop(self.saved.remove(&code)),
        }
    }

    pub(crate) fn stored(&self) -> Stored {
        let parked = self.parked.iter().map(|(parked, _)| parked.clone()).collect();
        Stored {
            bans: self.bans.clone(),
            next_id: self.next_id,
            saved: self.saved.clone(),
            parked,
            is_draining: self.is_draining,
        }
    }

    /// The game that a room opens with. Its replay is cut back to what is sound, ready to be appended to.
    pub(crate) fn load(&mut self, opening: &Opening) -> Option<(SavedGame, Replay)> {
        if let Source::Parked { game, .. } = opening.source {
            let (parked, journal) = self.parked.extract_if(.., |(parked, _)| parked.id() == game).next()?;
            self.saved.insert(opening.code.clone(), parked.game);
            self.journals.insert(opening.code.clone(), journal);
        }
        let bytes = self.replays.get_mut(*self.journals.get(&opening.code)?)?;
        let replay = Replay::read(&bytes[..]).ok()?;
        bytes.truncate(replay.sound_bytes() as usize);
        Some((self.saved.get(&opening.code)?.clone(), replay))
    }
}
