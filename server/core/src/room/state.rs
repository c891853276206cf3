//! What a room holds, and the order in which it does things. The files beside this one each have one of its jobs.

use std::sync::Arc;

use antfront_format::protocol::{Dismissal, GameId, LobbyRevision, MatchCode, Terms};
use antfront_format::replay::EndReason;
use web_time::Instant;

use super::finished::FinishedGame;
use super::roster::Roster;
use crate::game::Game;
use crate::input::{Opening, RoomInput};
use crate::line_up::LineUp;
use crate::output::{Outputs, RoomOutput};
use crate::seating::Seating;
use crate::settings::HostSettings;
use crate::surroundings::Surroundings;

pub struct Room {
    pub(super) opening: Opening,
    pub(super) settings: Arc<HostSettings>,
    pub(super) outside: Surroundings,
    pub(super) roster: Roster,
    pub(super) seating: Seating,
    pub(super) line_up: LineUp,
    pub(super) next_game: NextGame,
    pub(super) game: Option<Game>,
    pub(super) finished: Option<FinishedGame>,
    pub(super) parking: Parking,
    /// In a lobby, the last request. In a game, the last time that anyone was connected.
    pub(super) active_at: Instant,
    pub(super) published: Published,
    pub(super) out: Outputs,
}

/// Whether another game may start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NextGame {
    First,
    Rematch,
    /// The seating as it stands makes no match, and the lobby has been told why.
    Impossible,
    /// The server is closing.
    Never,
}

#[derive(Default)]
pub(super) struct Parking {
    /// The hub has been asked for a place, and has not answered yet.
    pub(super) asked: bool,
    /// The game that has left this room for the disk.
    pub(super) parked: Option<GameId>,
    /// The code that the players dial, if their game has been parked before.
    pub(super) first_code: Option<MatchCode>,
    /// What is saved still says that the game has not gone on since it was parked.
    pub(super) is_saved_as_parked: bool,
}

/// What the members and the hub have been told, and when they are told next.
pub(super) struct Published {
    pub(super) lobby_is_stale: bool,
    pub(super) next_lobby: Instant,
    pub(super) next_summary: Instant,
    pub(super) revision: Option<LobbyRevision>,
    pub(super) terms: Option<Box<Terms>>,
    pub(super) joins: u64,
    pub(super) as_vacant: bool,
}

impl Room {
    pub fn new(now: Instant, opening: Opening, mut outside: Surroundings) -> Self {
        let settings = Arc::clone(&opening.settings);
        Self {
            seating: Seating::at_opening(&opening, outside.seed()),
            line_up: LineUp::default(),
            opening,
            settings,
            outside,
            roster: Roster::default(),
            next_game: NextGame::First,
            game: None,
            finished: None,
            parking: Parking::default(),
            active_at: now,
            published: Published {
                lobby_is_stale: false,
                next_lobby: now,
                next_summary: now,
                revision: None,
                terms: None,
                joins: 0,
                as_vacant: false,
            },
            out: Outputs::default(),
        }
    }

    pub fn handle(&mut self, now: Instant, input: RoomInput) {
        match input {
            RoomInput::Join(peer, newcomer) => {
                self.published.joins += 1;
                self.published.as_vacant = false;
                self.out.add_peer(peer, newcomer.version.protocol);
                if let Err(why) = self.join(now, peer, &newcomer) {
                    self.out.dismiss(peer, why);
                }
            }
            RoomInput::Message(peer, message) => self.handle_message(now, peer, message),
            RoomInput::Datagram(peer, datagram) => {
                if let Some(game) = &mut self.game {
                    game.handle_datagram(peer, datagram, &mut self.out);
                }
            }
            RoomInput::Disconnected(peer) => self.dropped(now, peer),
            RoomInput::MayPark(may) => self.hear_of_parking(now, may),
            RoomInput::Say(text) => self.chat_as_host(text),
            RoomInput::Remove(member, why) => self.expel(member, why),
            RoomInput::Whisper(member, text) => self.whisper(member, &text),
            RoomInput::Mute(member, is_muted) => {
                if let Some(person) = self.roster.people.get_mut(&member) {
                    person.is_muted = is_muted;
                }
            }
            RoomInput::Undrain => self.next_game = NextGame::Rematch,
            RoomInput::EndGame => match &mut self.game {
                Some(game) => game.stop(EndReason::Host),
                None => self.dismiss_all(Dismissal::LobbyClosed),
            },
            RoomInput::Drain => self.start_closing(now),
            RoomInput::HostLeft => {
                self.start_closing(now);
                if let Some(game) = &mut self.game {
                    game.stop(EndReason::Host);
                }
                self.finish_if_over(now);
                self.dismiss_all(Dismissal::HostLeft);
            }
        }
        // The next input must not find a game that has ended and is still in play.
        self.finish_if_over(now);
    }

    pub fn poll(&mut self, now: Instant) {
        self.seat_latecomers();
        self.publish_revision();
        self.start_if_ready(now);
        self.save_if_play_goes_on();
        if let Some(game) = &mut self.game {
            game.poll(now, &mut self.out);
            for news in game.take_news() {
                self.announce(news);
            }
        }
        self.expire(now);
        self.finish_if_over(now);
        self.ask_to_park_if_wanted(now);
        self.tend_finished_game(now);
        self.forget_the_absent(now);
        if self.is_closing() && self.game.is_none() && self.finished.as_ref().is_none_or(FinishedGame::is_settled) {
            self.dismiss_all(Dismissal::Closing);
            self.finished = None;
        }
        self.publish(now);
    }

    pub fn next_output(&mut self) -> Option<RoomOutput> {
        self.out.pop()
    }

    /// When to poll again, if nothing comes in before.
    pub fn deadline(&self) -> Instant {
        let lobby = self.published.lobby_is_stale.then_some(self.published.next_lobby);
        self.games().map(Game::deadline).chain(lobby).fold(self.published.next_summary, Instant::min)
    }

    /// The tick of the game being played, if there is one.
    pub fn tick(&self) -> Option<u32> {
        self.game.as_ref().map(Game::tick)
    }

    /// Who began the latest game.
    pub fn line_up(&self) -> &LineUp {
        &self.line_up
    }

    /// Whether one call may keep its thread for many milliseconds.
    pub fn is_heavy(&self) -> bool {
        self.games().any(Game::is_heavy)
    }

    /// The game being played, and the finished one whose result is still kept.
    fn games(&self) -> impl Iterator<Item = &Game> {
        self.game.iter().chain(self.finished.as_ref().map(|finished| &finished.game))
    }

    pub(super) fn is_closing(&self) -> bool {
        self.next_game == NextGame::Never
    }

    /// A game that has not gone on since it was parked goes back to the disk, and so holds nothing up.
    fn start_closing(&mut self, now: Instant) {
        self.next_game = NextGame::Never;
        if self.game.as_ref().is_some_and(Game::is_waiting_after_parking) {
            self.park(now);
        }
    }
}
