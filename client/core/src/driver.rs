//! All of a client but its sockets: bytes and the time go in, and bytes, events and views come out.
//!
//! A shell calls a `handle_` method or an action, then `poll`, and then carries out each `next_output`. It polls again
//! at the `deadline`.

use std::sync::Arc;
use std::time::Duration;

use antfront_format::codec;
use antfront_format::protocol::{
    Dismissal, Fingerprint, Greeting, Invite, Request, ServerMessage, Verdict, decode_server_datagram,
    decode_server_message,
};
use antfront_sim::Command;
use web_time::Instant;

use crate::event::ClientEvent;
use crate::options::JoinOptions;
use crate::problem::Problem;
use crate::saved::{Keeper, KnownServer};
use crate::session::{Session, SessionOutput};
use crate::spares::Spares;
use crate::store::Store;
use crate::view::{SessionView, Transport};

/// What a driver asks of its shell.
#[derive(Debug)]
pub enum Output<'a> {
    /// Try the server, beside any attempts that are still going on. Insist on the fingerprint, if there is one.
    Dial(&'a Invite),
    /// Drop the connection, and report nothing more of it.
    HangUp,
    /// One frame's payload, for the stream.
    Frame(&'a [u8]),
    Datagram(&'a [u8]),
    Event(ClientEvent),
}

/// What a shell has measured of one connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub rtt: Duration,
    pub sent_bytes: u64,
    pub received_bytes: u64,
}

/// How far the greetings have come on the connection.
#[derive(Clone, Copy, PartialEq)]
enum Greetings {
    NoConnection,
    OursIsOwed,
    TheirsIsAwaited,
    Exchanged,
}

pub struct Driver {
    session: Session,
    keeper: Keeper,
    /// With the fingerprint to insist on, once there is one.
    invite: Invite,
    /// That fingerprint came from an earlier visit, not from the invite.
    trusts_memory: bool,
    /// Our greeting: the newest, unless the server has turned out to be older.
    offer: Greeting,
    greetings: Greetings,
    transport: Option<Transport>,
    traffic: Traffic,
    /// Sent and received on connections that are over.
    earlier_bytes: (u64, u64),
    /// The frame or datagram that was last put out.
    outgoing: Vec<u8>,
    views: Spares<SessionView>,
}

impl Driver {
    /// Where the invite has no fingerprint, the server must have the one that it had before.
    pub fn new(now: Instant, options: JoinOptions, store: Arc<dyn Store>) -> Self {
        let mut driver = Self::unpinned(now, options, store);
        let known_server = KnownServer::at(&driver.invite);
        driver.trusts_memory = driver.invite.fingerprint.is_none();
        if driver.trusts_memory {
            let store = &*driver.keeper.store;
            match known_server.fingerprint(store).map_err(|cause| cause.sentence(store)) {
                Ok(known) => driver.invite.fingerprint = known,
                Err(cause) => driver.handle_problem(now, Problem::UnusablePin(cause)),
            }
        }
        driver.keeper.known_server = Some(known_server);
        driver
    }

    /// For a shell that knows its server by other means, as a page does. No fingerprint is looked up or stored.
    pub fn unpinned(now: Instant, options: JoinOptions, store: Arc<dyn Store>) -> Self {
        Self {
            keeper: Keeper::new(store, options.clone()),
            invite: options.invite.clone(),
            session: Session::new(now, options),
            trusts_memory: false,
            offer: Greeting::ours(),
            greetings: Greetings::NoConnection,
            transport: None,
            traffic: Traffic::default(),
            earlier_bytes: (0, 0),
            outgoing: Vec::new(),
            views: Spares::default(),
        }
    }

    /// A dial has got through to the server with this fingerprint. Any other attempts are to be given up.
    pub fn handle_connected(&mut self, now: Instant, server: Fingerprint, transport: Transport) {
        self.invite.fingerprint = Some(server);
        self.transport = Some(transport);
        if self.is_closed() {
            return self.session.hang_up();
        }
        match self.keeper.credentials(server, &mut self.session) {
            Ok(credentials) => {
                self.greetings = Greetings::OursIsOwed;
                self.session.handle_connected(credentials);
            }
            Err(error) => self.handle_problem(now, Problem::system(error)),
        }
    }

    /// One frame's payload, without its length.
    pub fn handle_frame(&mut self, now: Instant, payload: &[u8]) {
        let handled = match self.greetings {
            Greetings::NoConnection => Ok(()),
            Greetings::OursIsOwed | Greetings::TheirsIsAwaited => self.read_greeting(now, payload),
            Greetings::Exchanged => self.read_message(now, payload),
        };
        if let Err(problem) = handled {
            self.handle_problem(now, problem);
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, bytes: &[u8]) {
        if self.greetings == Greetings::Exchanged {
            match decode_server_datagram(bytes) {
                Ok(datagram) => self.session.handle_datagram(now, datagram),
                Err(error) => self.handle_problem(now, error.into()),
            }
        }
    }

    /// The connection has ended, or has been silent for too long.
    pub fn handle_closed(&mut self, now: Instant) {
        self.forget_connection();
        self.session.handle_disconnected(now);
    }

    /// A dial or a connection has failed in a way that silence would not explain.
    pub fn handle_problem(&mut self, now: Instant, problem: Problem) {
        let problem = match (problem, &self.keeper.known_server) {
            (Problem::WrongFingerprint { expected, found }, Some(known)) if self.trusts_memory => {
                Problem::ChangedCertificate { expected, found, pin: known.place(&*self.keeper.store) }
            }
            (problem, _) => problem,
        };
        self.session.handle_problem(now, problem);
    }

    /// The figures of the present connection, from its start.
    pub fn handle_traffic(&mut self, traffic: Traffic) {
        if self.greetings != Greetings::NoConnection {
            self.traffic = traffic;
        }
    }

    /// A command given while the connection is down is sent when it is back.
    pub fn command(&mut self, now: Instant, command: Command) {
        self.session.command(now, command);
    }

    pub fn request(&mut self, request: Request) {
        self.session.request(request);
    }

    /// Says goodbye. The server hangs up when it has heard.
    pub fn leave(&mut self) {
        self.session.leave();
    }

    /// Runs at most a few ticks. When more are due, the deadline has already passed.
    pub fn poll(&mut self, now: Instant) {
        self.session.poll(now);
    }

    pub fn next_output(&mut self) -> Option<Output<'_>> {
        if self.greetings == Greetings::OursIsOwed {
            self.greetings = Greetings::TheirsIsAwaited;
            self.outgoing = self.offer.encode();
            return Some(Output::Frame(&self.outgoing));
        }
        loop {
            if let Some(notice) = self.keeper.notices.pop_front() {
                return Some(Output::Event(ClientEvent::Notice(notice)));
            }
            match self.session.next_output()? {
                SessionOutput::Dial => return Some(Output::Dial(&self.invite)),
                SessionOutput::HangUp => {
                    self.forget_connection();
                    return Some(Output::HangUp);
                }
                SessionOutput::Send(_) | SessionOutput::Datagram(_) if self.greetings == Greetings::NoConnection => {}
                SessionOutput::Send(message) => {
                    self.outgoing = codec::encode(&message);
                    return Some(Output::Frame(&self.outgoing));
                }
                SessionOutput::Datagram(datagram) => {
                    self.outgoing.clear();
                    codec::encode_into(&mut self.outgoing, &datagram);
                    return Some(Output::Datagram(&self.outgoing));
                }
                SessionOutput::Keep(what) => self.keeper.keep(what),
                SessionOutput::Event(event) => return Some(Output::Event(event)),
            }
        }
    }

    /// When to poll again, if nothing comes in before.
    pub fn deadline(&self) -> Option<Instant> {
        self.session.deadline()
    }

    /// Nothing more will be dialled or played. The last outputs may still be waiting.
    pub fn is_closed(&self) -> bool {
        self.session.is_closed()
    }

    /// It copies the world, if that has changed since the last view.
    pub fn view(&mut self, now: Instant) -> Arc<SessionView> {
        let mut pending = Vec::new();
        for old in self.views.free() {
            // Its copy of the world can then be written over too.
            old.game = None;
            if old.pending.capacity() > pending.capacity() {
                std::mem::swap(&mut old.pending, &mut pending);
            }
        }
        let view = SessionView {
            rtt: self.traffic.rtt,
            sent_bytes: self.earlier_bytes.0 + self.traffic.sent_bytes,
            received_bytes: self.earlier_bytes.1 + self.traffic.received_bytes,
            transport: self.transport,
            replay: self.keeper.replay(),
            ..self.session.view(now, pending)
        };
        self.views.share(view)
    }

    fn read_greeting(&mut self, now: Instant, payload: &[u8]) -> Result<(), Problem> {
        let server = Greeting::decode(payload)?;
        match self.offer.judge(&server) {
            Verdict::Agreed(version) => {
                (self.greetings, self.session.protocol) = (Greetings::Exchanged, version.protocol)
            }
            Verdict::DialAgain(offer) => {
                self.offer = offer;
                self.forget_connection();
                self.session.dial_again(now);
            }
            Verdict::Incompatible => return Err(Problem::OtherVersion { server }),
        }
        Ok(())
    }

    fn read_message(&mut self, now: Instant, payload: &[u8]) -> Result<(), Problem> {
        let message = decode_server_message(payload)?;
        if message == ServerMessage::Dismissed(Dismissal::Restarting) {
            // It may come back as a newer release.
            self.offer = Greeting::ours();
        }
        self.session.handle_message(now, message);
        Ok(())
    }

    fn forget_connection(&mut self) {
        let ended = std::mem::take(&mut self.traffic);
        self.earlier_bytes = (self.earlier_bytes.0 + ended.sent_bytes, self.earlier_bytes.1 + ended.received_bytes);
        self.greetings = Greetings::NoConnection;
    }
}
