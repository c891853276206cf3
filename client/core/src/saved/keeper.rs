//! Keeps one session's seat, replay and reports. A store that refuses costs a notice, never the match.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use antfront_format::protocol::{Fingerprint, Secret};
use antfront_format::replay::Replay;
use antfront_format::secret::random_secret;
use antfront_sim::World;

use super::client_key::key_for;
use super::desyncs;
use super::known_server::KnownServer;
use super::ticket::{Record, Ticket};
use crate::options::JoinOptions;
use crate::playback;
use crate::session::{Credentials, Keep, Session};
use crate::store::json::StoreProblem;
use crate::store::{ReplaySink, Shelf, Store};
use crate::view::StoredReplay;

pub(crate) struct Keeper {
    pub store: Arc<dyn Store>,
    options: JoinOptions,
    /// None where something else vouches for the server, as a browser does for its page's.
    pub known_server: Option<KnownServer>,
    identity: Option<(Credentials, Ticket)>,
    replay: Option<(Box<dyn ReplaySink>, Arc<StoredReplay>)>,
    /// For the player.
    pub notices: VecDeque<String>,
}

impl Keeper {
    pub(crate) fn new(store: Arc<dyn Store>, options: JoinOptions) -> Self {
        Self { store, options, known_server: None, identity: None, replay: None, notices: VecDeque::new() }
    }

    /// Called after a handshake. The first time, it reminds `session` of any game that an earlier run was in.
    pub(crate) fn credentials(&mut self, server: Fingerprint, session: &mut Session) -> io::Result<Credentials> {
        if let Some((credentials, _)) = &self.identity {
            return Ok(*credentials);
        }
        let (store, mut problems) = (&self.store, Vec::new());
        let key = key_for(&**store, server).map_err(|problem| problems.push(problem)).or_else(|()| random_secret())?;
        let ticket = Ticket::claim(store, &self.options, server, &mut problems)?;
        if self.options.remember {
            let trust = |()| self.known_server.as_ref().map_or(Ok(()), |known| known.trust(&**store, server));
            problems.extend(ticket.save().and_then(trust).err());
            problems.iter().for_each(|problem| self.report(problem));
        }
        if let Some(game) = ticket.record.game {
            let earlier = ticket.record.replay.as_deref().and_then(|name| self.reopen_replay(name));
            session.recall(game, earlier.as_ref());
        }
        let credentials = Credentials { key, token: Secret(ticket.record.token.0) };
        self.identity = Some((credentials, ticket));
        Ok(credentials)
    }

    pub(crate) fn keep(&mut self, what: Keep) {
        match what {
            Keep::NewReplay => {
                self.record_to(self.store.create_replay(&self.options.code()));
                self.report_replay_error();
            }
            Keep::Append(bytes) => self.append(&bytes),
            Keep::Remember { game, watch } => {
                let replay = self.replay.as_ref().map(|(sink, _)| sink.name());
                self.change_ticket(|record| {
                    (record.game, record.replay, record.watch, record.parked_days) = (Some(game), replay, watch, None);
                });
            }
            Keep::Parked { days } => self.change_ticket(|record| record.parked_days = Some(days)),
            Keep::Forget => {
                self.change_ticket(|record| (record.game, record.replay, record.parked_days) = (None, None, None))
            }
            Keep::Desync { worlds, difference } => self.save_desync(&worlds.0, &worlds.1, &difference),
        }
    }

    pub(crate) fn replay(&self) -> Option<Arc<StoredReplay>> {
        self.replay.as_ref().map(|(_, stored)| Arc::clone(stored))
    }

    fn report(&mut self, problem: &StoreProblem) {
        let sentence = problem.sentence(&*self.store);
        if !self.notices.contains(&sentence) {
            self.notices.push_back(sentence);
        }
    }

    fn change_ticket(&mut self, change: impl FnOnce(&mut Record)) {
        let Some((_, ticket)) = &mut self.identity else { return };
        let before = ticket.record.clone();
        change(&mut ticket.record);
        if ticket.record != before
            && let Err(problem) = ticket.save()
        {
            self.report(&problem);
        }
    }

    /// What is appended from now on continues that replay, if it is there and unfinished.
    fn reopen_replay(&mut self, name: &str) -> Option<Replay> {
        let replay = playback::open(&*self.store, name).ok().filter(|replay| replay.end().is_none())?;
        self.record_to(self.store.reopen_replay(name, replay.sound_bytes()));
        Some(replay)
    }

    fn record_to(&mut self, sink: Box<dyn ReplaySink>) {
        let name = sink.name();
        let place = self.store.describe(Shelf::Replays, &name);
        self.replay = Some((sink, Arc::new(StoredReplay { name, place })));
    }

    fn append(&mut self, bytes: &[u8]) {
        let Some((sink, _)) = &mut self.replay else { return };
        let was_sound = sink.error().is_none();
        sink.append(bytes);
        if was_sound {
            self.report_replay_error();
        }
    }

    fn report_replay_error(&mut self) {
        if let Some((sink, stored)) = &self.replay
            && let Some(error) = sink.error()
        {
            self.notices.push_back(format!("The replay cannot be written to {}: {error}.", stored.place));
        }
    }

    fn save_desync(&mut self, ours: &World, servers: &World, difference: &str) {
        let tick = servers.tick();
        let whereabouts = match desyncs::save(&*self.store, &self.options.code(), ours, servers, difference) {
            Ok(place) => format!("Both states are saved in {place}"),
            Err(error) => format!("The two states could not be saved: {error}"),
        };
        self.notices.push_back(format!(
            "This game fell out of step, and was repaired at tick {tick}. First difference: {difference}. {whereabouts}."
        ));
    }
}
