//! The real session, with a home folder in memory that outlives it.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Instant;

use antfront::session::{ClientEvent, Credentials, JoinOptions, Link, Output, Problem, Session};
use antfront_format::protocol::GameId;
use antfront_format::replay::{End, Replay};
use antfront_format::secret::derive_secret;

use crate::network::Conditions;

pub struct Participant {
    pub options: JoinOptions,
    pub credentials: Credentials,
    pub address: SocketAddr,
    pub link: Conditions,
    /// A frozen process runs no code, and so answers nothing.
    pub frozen: bool,
    /// Over all its runs, less the events of the world.
    pub events: Vec<ClientEvent>,
    pub replays: Vec<Vec<u8>>,
    /// The first differing field of each desync.
    pub differences: Vec<String>,
    /// Sent and received, without QUIC's own.
    pub payload_bytes: usize,
    pub(super) session: Option<Session>,
    pub(super) connects_at: Option<Instant>,
    /// Something has reached the session. Otherwise it is polled only at its deadline, as the real shell does.
    pub(super) stirred: bool,
    remembered: Option<GameId>,
}

impl Participant {
    pub(super) fn new(number: usize, options: JoinOptions, link: Conditions) -> Self {
        let secret = |purpose: &[u8]| derive_secret(&[purpose, &number.to_le_bytes()]);
        Self {
            options,
            credentials: Credentials { key: secret(b"key"), token: secret(b"token") },
            address: (Ipv4Addr::new(192, 0, 2, number as u8), 1000).into(),
            link,
            frozen: false,
            events: Vec::new(),
            replays: Vec::new(),
            differences: Vec::new(),
            payload_bytes: 0,
            session: None,
            connects_at: None,
            stirred: false,
            remembered: None,
        }
    }

    pub(super) fn start(&mut self, now: Instant) {
        let session = self.session.insert(Session::new(now, self.options.clone()));
        if let Some(game) = self.remembered {
            let replay = self.replays.last().and_then(|file| Replay::read(&file[..]).ok());
            session.recall(game, replay.as_ref());
        }
        self.connects_at = None;
    }

    /// Deals with what concerns the home folder, and gives back what concerns the network.
    pub(super) fn next_output(&mut self) -> Option<Output> {
        loop {
            match self.session.as_mut()?.next_output()? {
                Output::NewReplay => self.replays.push(Vec::new()),
                Output::Append(bytes) => self.replays.last_mut()?.extend(bytes),
                Output::Remember { game, .. } => self.remembered = Some(game),
                Output::Forget => self.remembered = None,
                Output::SaveDesync { difference, .. } => self.differences.push(difference),
                Output::Event(ClientEvent::World(_)) => {}
                Output::Event(event) => self.events.push(event),
                output => return Some(output),
            }
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.session.is_some()
    }

    pub fn results(&self) -> Vec<End> {
        self.pick(|event| if let ClientEvent::Ended(end) = event { Some(*end) } else { None })
    }

    pub fn notices(&self) -> Vec<String> {
        self.pick(|event| if let ClientEvent::Notice(text) = event { Some(text.clone()) } else { None })
    }

    /// What people said, not what the server announced.
    pub fn heard(&self) -> Vec<String> {
        self.pick(|event| match event {
            ClientEvent::Chat(line) => line.from.as_ref().map(|name| format!("{name}: {}", line.text)),
            _ => None,
        })
    }

    pub fn rejoins(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, ClientEvent::Rejoined { .. })).count()
    }

    pub fn problem(&self, now: Instant) -> Option<Problem> {
        if let Link::Closed(problem) = self.session.as_ref()?.view(now).link { Some(problem) } else { None }
    }

    pub fn replay(&self) -> Replay {
        Replay::read(&self.replays.last().expect("no replay was begun")[..]).unwrap()
    }

    pub fn pick<T>(&self, pick: impl FnMut(&ClientEvent) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(pick).collect()
    }
}
