//! What a session does with each message from the server.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use antfront_shared::World;
use antfront_shared::protocol::{
    Audience, ChatLine, ClientMessage, Dismissal, Entrance, Lobby, Past, Request, ServerMessage, Span, Standing,
    Welcome,
};
use antfront_shared::replay::{self, Header, Note};

use super::orders::Orders;
use super::pacer::Pacer;
use super::play::Play;
use super::recorder::Recorder;
use super::{ClientEvent, Output, Problem, Session};

const MAX_CHAT_LINES: usize = 200;

fn garbled(what: impl ToString) -> Problem {
    Problem::Garbled(what.to_string())
}

impl Session {
    pub(super) fn read(&mut self, now: Instant, message: ServerMessage) -> Result<(), Problem> {
        match message {
            ServerMessage::Welcome(welcome) => self.welcomed(welcome),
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
                self.playing()?.orders.refused(number);
                self.out.event(ClientEvent::Notice(why));
            }
            ServerMessage::Notice(text) => self.out.event(ClientEvent::Notice(text)),
            ServerMessage::Chat(line) => self.hear(line),
            ServerMessage::Ping { colony, at } => {
                self.playing()?.recorder.note(Note::Ping { colony, at });
                self.out.event(ClientEvent::Ping { colony, at });
            }
        }
        Ok(())
    }

    fn playing(&mut self) -> Result<&mut Play, Problem> {
        self.play.as_mut().ok_or_else(|| garbled("part of a game, outside one"))
    }

    fn welcomed(&mut self, welcome: Welcome) {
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
            self.out.push(Output::Remember(None));
        }
        self.me = Some(welcome.member);
        self.link.welcomed();
    }

    fn dismissed(&mut self, now: Instant, why: Dismissal) -> Result<(), Problem> {
        self.play_out(now)?;
        if matches!(why, Dismissal::MatchGone | Dismissal::Kicked | Dismissal::Banned | Dismissal::Fault) {
            self.out.push(Output::Remember(None));
        }
        Err(why.into())
    }

    /// Runs a finished game to its result now, because the server is moving on.
    fn play_out(&mut self, now: Instant) -> Result<(), Problem> {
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
        self.lobby = Some(lobby);
    }

    fn see_standing(&mut self, standing: Standing) -> Result<(), Problem> {
        let play = self.playing()?;
        if standing.players.len() != play.standing.players.len() {
            return Err(garbled("another number of players"));
        }
        if play.standing.pause.paused && !standing.pause.paused {
            play.pacer.restart();
        }
        play.standing = standing;
        Ok(())
    }

    fn hear(&mut self, line: ChatLine) {
        if let Some((play, name)) = self.play.as_mut().zip(line.from.clone()) {
            let speaker = line.colony.and_then(|colony| play.standing.players.get(colony.index()));
            let team = speaker.filter(|_| line.audience == Audience::Team).map(|player| player.team);
            play.recorder.note(Note::Chat { name, team, text: line.text.clone() });
        }
        let chat = Arc::make_mut(&mut self.chat);
        chat.push(line.clone());
        chat.drain(..chat.len().saturating_sub(MAX_CHAT_LINES));
        self.out.event(ClientEvent::Chat(line));
    }

    /// Starts from the server's snapshot. Of a game that we were in, the orders, the graphs and the replay go on.
    fn enter(&mut self, now: Instant, entrance: Entrance) -> Result<(), Problem> {
        let world = World::restore(&entrance.snapshot).map_err(garbled)?;
        if world.colonies().len() != entrance.standing.players.len() || world.colonies().is_empty() {
            return Err(garbled("a world that does not fit its players"));
        }
        if self.play.as_ref().is_some_and(|play| play.id != entrance.game) {
            self.play_out(now)?;
        }
        self.play.iter_mut().for_each(|play| play.recorder.write(&mut self.out));
        let (mut orders, history, recorder) = match self.play.take().filter(|play| play.id == entrance.game) {
            Some(play) => (play.orders, play.history, Some(play.recorder)),
            None => {
                self.out.event(ClientEvent::Started);
                (Orders::new(now), Arc::default(), self.recalled.take().and_then(|(_, recorder)| recorder))
            }
        };
        let recorder = self.recorder_for(&entrance, &world, recorder)?;
        orders.doubt();
        if !recorder.is_awaiting_history() {
            orders.resolve();
        }
        self.out.push(Output::Remember(Some(entrance.game)));
        if std::mem::take(&mut self.rejoining) {
            self.out.event(ClientEvent::Rejoined { tick: world.tick() });
        }
        self.entered = true;
        let play = self.play.insert(Play {
            id: entrance.game,
            colony: entrance.colony,
            speed: entrance.speed,
            standing: entrance.standing,
            tick: world.tick(),
            world: Arc::new(world),
            ahead: VecDeque::new(),
            pacer: Pacer::new(entrance.speed, now),
            orders,
            recorder,
            awaiting: None,
            repairs: 0,
            announced_end: None,
            result: None,
            history,
            ticked_at: now,
        });
        play.sample();
        Ok(())
    }

    fn recorder_for(
        &mut self,
        entrance: &Entrance,
        world: &World,
        earlier: Option<Recorder>,
    ) -> Result<Recorder, Problem> {
        let players = entrance.standing.players.iter();
        let players = players.map(|player| replay::Player { name: player.name.clone(), bot: player.bot }).collect();
        let header = Header::new(self.options.code(), entrance.started_unix, players, world.setup().clone());
        let mut recorder = match entrance.past {
            Past::None => return Ok(Recorder::new(&header, world, &mut self.out)),
            Past::Missed => earlier.ok_or_else(|| garbled("the rest of a log that we do not have"))?,
            Past::Whole => Recorder::new(&header, &World::new(header.setup.clone()).map_err(garbled)?, &mut self.out),
        };
        recorder.await_history(world.tick());
        Ok(recorder)
    }

    fn fill_in(&mut self, now: Instant, history: Span) -> Result<(), Problem> {
        let play = self.playing()?;
        if !play.recorder.awaits(&history) {
            return Err(garbled("a history that does not fit"));
        }
        // A bot that stood in for us may have given the very command that we are looking for.
        let mut was_bot = false;
        for entry in &history.entries {
            for note in &entry.notes {
                match *note {
                    Note::TakenOver { colony } if Some(colony) == play.colony => was_bot = true,
                    Note::Rejoined { colony } if Some(colony) == play.colony => was_bot = false,
                    _ => {}
                }
            }
            if !was_bot {
                play.confirm_orders(now, entry);
            }
        }
        play.orders.resolve();
        play.recorder.fill_in(history);
        Ok(())
    }
}
