//! What a session does with each message from the server.

use std::sync::Arc;

use antfront_format::protocol::{
    Audience, ChatLine, ClientMessage, Dismissal, Lobby, Request, ServerMessage, Standing, Welcome,
};
use antfront_format::replay::Note;
use antfront_sim::{ColonyId, World};
use web_time::Instant;

use super::io::Keep;
use super::link::Phase;
use super::play::Play;
use super::state::Session;
use crate::event::ClientEvent;
use crate::problem::{Problem, garbled};

const MAX_CHAT_LINES: usize = 200;

impl Session {
    pub(crate) fn handle_message(&mut self, now: Instant, message: ServerMessage) {
        if matches!(self.link.phase, Phase::Joining | Phase::Online)
            && let Err(problem) = self.read(now, message)
        {
            self.handle_problem(now, problem);
        }
    }

    fn read(&mut self, now: Instant, message: ServerMessage) -> Result<(), Problem> {
        match message {
            ServerMessage::Welcome(welcome) => self.welcomed(now, welcome),
            ServerMessage::Dismissed(why) => self.dismissed(now, why)?,
            ServerMessage::Lobby(lobby) => self.see_lobby(lobby),
            ServerMessage::Enter(entrance) => self.enter(now, entrance)?,
            ServerMessage::History(span) => self.fill_in(now, span)?,
            ServerMessage::Backlog(span) => self.playing()?.receive(now, span),
            ServerMessage::Snapshot(bytes) => {
                let play = self.play.as_mut().ok_or_else(|| garbled("a snapshot outside a game"))?;
                play.repair(now, World::restore(&bytes).map_err(garbled)?, &mut self.out)?;
            }
            ServerMessage::Standing(standing) => self.see_standing(standing)?,
            ServerMessage::Ended(end, notes) if end.tick == self.playing()?.ticks_received() => {
                self.playing()?.announced_end = Some((end, notes));
            }
            ServerMessage::Ended(..) => return Err(garbled("a result for another tick than the last")),
            ServerMessage::CommandRefused { number, why } => {
                self.playing()?.commands.refused(number);
                self.out.event(ClientEvent::Notice(why));
            }
            ServerMessage::Notice(text) => self.out.event(ClientEvent::Notice(text)),
            ServerMessage::Revision(revision) => self.revision = Some(Arc::new(revision)),
            ServerMessage::Terms(terms) => self.terms = terms.into(),
            ServerMessage::ReplayKey(key) => self.playing()?.replay_key = Some(key),
            ServerMessage::ParkVote(vote) => self.playing()?.park_vote = Arc::new(vote),
            ServerMessage::Chat(line) => self.hear(line),
            ServerMessage::Ping { colony, at } => {
                self.playing_with(colony)?.recorder.note(Note::Ping { colony, at });
                self.out.event(ClientEvent::Ping { colony, at });
            }
        }
        Ok(())
    }

    pub(super) fn playing(&mut self) -> Result<&mut Play, Problem> {
        self.play.as_mut().ok_or_else(|| garbled("part of a game, outside one"))
    }

    fn playing_with(&mut self, colony: ColonyId) -> Result<&mut Play, Problem> {
        let play = self.playing()?;
        if colony.index() < play.players.len() { Ok(play) } else { Err(garbled("a colony that is not there")) }
    }

    fn welcomed(&mut self, now: Instant, welcome: Welcome) {
        if !self.link.has_place {
            self.out.event(ClientEvent::Joined { colony: welcome.colony });
        }
        let is_rejoin = self.link.has_place || welcome.returning;
        self.rejoining = is_rejoin && welcome.entering;
        if is_rejoin && !welcome.entering {
            self.out.event(ClientEvent::Rejoined { tick: self.play.as_ref().map_or(0, |play| play.tick) });
        }
        if !welcome.entering {
            self.recalled = None;
            self.out.keep(Keep::Forget);
        }
        self.welcomed_at = Some(now).filter(|_| welcome.entering);
        self.me = Some(welcome.member);
        self.link.welcomed();
    }

    fn dismissed(&mut self, now: Instant, why: Dismissal) -> Result<(), Problem> {
        self.play_out(now)?;
        match why {
            Dismissal::MatchGone | Dismissal::Kicked | Dismissal::Banned | Dismissal::Fault => {
                self.out.keep(Keep::Forget)
            }
            Dismissal::Parked { days } => self.out.keep(Keep::Parked { days }),
            _ => {}
        }
        Err(why.into())
    }

    /// Runs a finished game to its result now, because the server is moving on.
    pub(super) fn play_out(&mut self, now: Instant) -> Result<(), Problem> {
        match &mut self.play {
            Some(play) if play.announced_end.is_some() => play.run_through(u32::MAX, now, &self.options, &mut self.out),
            _ => Ok(()),
        }
    }

    fn see_lobby(&mut self, lobby: Lobby) {
        let me = self.me.and_then(|me| lobby.member(me));
        if self.options.ready && !lobby.playing && me.is_some_and(|me| !me.ready) {
            self.out.send(ClientMessage::Request(Request::Ready(true)));
        }
        self.options.ready &= !lobby.playing;
        // Whoever gave up their seat in the lobby must not ask for one on reconnecting.
        if let Some(me) = self.me.filter(|_| lobby.playing) {
            self.options.watch = lobby.seat_of(me).is_none();
        }
        if self.protocol < 2 {
            self.terms = Arc::new(antfront_format::protocol::Terms::implied_by(&lobby));
        }
        self.lobby = Some(Arc::new(lobby));
    }

    fn see_standing(&mut self, standing: Standing) -> Result<(), Problem> {
        let play = self.playing()?;
        if standing.players.len() != play.players.len() {
            return Err(garbled("another number of players"));
        }
        if play.pause.paused && !standing.pause.paused {
            play.pacer.restart();
        }
        (play.players, play.pause) = (standing.players.into(), Arc::new(standing.pause));
        Ok(())
    }

    fn hear(&mut self, line: ChatLine) {
        if let Some((play, name)) = self.play.as_mut().zip(line.from.clone()) {
            let speaker = line.colony.and_then(|colony| play.players.get(colony.index()));
            let team = (line.audience == Audience::Team).then(|| speaker.map_or(Note::SPECTATORS, |it| it.team));
            play.recorder.note(Note::Chat { name, team, text: line.text.clone() });
        }
        let chat = Arc::make_mut(&mut self.chat);
        chat.push(line.clone());
        chat.drain(..chat.len().saturating_sub(MAX_CHAT_LINES));
        self.out.event(ClientEvent::Chat(line));
    }
}
