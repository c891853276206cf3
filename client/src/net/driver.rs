//! The session's thread: it feeds the state machine, and carries out what comes back.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use antfront_format::protocol::Invite;
use tokio::task::JoinSet;

use super::dial::{Dialled, Dialler};
use super::files::Files;
use super::mailbox::{Action, Mailbox};
use super::wire::{Arrival, Wire};
use crate::home::Home;
use crate::session::{ClientEvent, JoinOptions, Output, Problem, Session, View};

/// The longest that leaving waits for the server to hear of it.
const GOODBYE: Duration = Duration::from_secs(1);
/// Lets the last packet out before the socket is closed.
const FLUSH: Duration = Duration::from_millis(5);
/// A name server that does not answer must not collect a thread a second.
const MAX_DIALS: usize = 8;

struct Driver<'a> {
    session: Session,
    mailbox: &'a Mailbox,
    files: Files,
    /// With the fingerprint to insist on, once there is one.
    invite: Invite,
    /// That fingerprint came from an earlier visit, not from the invite.
    trusts_memory: bool,
    dialler: Dialler,
    dials: JoinSet<Dialled>,
    wire: Option<Wire>,
    /// Sent and received on connections that are over.
    earlier_bytes: (u64, u64),
}

pub(super) fn run(options: JoinOptions, home: Home, mailbox: &Mailbox) {
    // Packets have a thread of their own, so they are acknowledged during a long tick or a slow write.
    let runtime =
        match tokio::runtime::Builder::new_multi_thread().worker_threads(1).thread_name("packets").enable_all().build()
        {
            Ok(runtime) => runtime,
            Err(error) => return mailbox.fail(Problem::System(error.to_string())),
        };
    if catch_unwind(AssertUnwindSafe(|| runtime.block_on(Driver::new(options, home, mailbox).run()))).is_err() {
        mailbox.fail(Problem::Bug);
    }
    runtime.shutdown_background();
}

impl<'a> Driver<'a> {
    fn new(options: JoinOptions, home: Home, mailbox: &'a Mailbox) -> Self {
        let files = Files::new(home.clone(), options.clone());
        let mut invite = options.invite.clone();
        let trusts_memory = invite.fingerprint.is_none();
        let mut session = Session::new(Instant::now(), options);
        if trusts_memory {
            match files.known_server.fingerprint() {
                Ok(known) => invite.fingerprint = known,
                Err(cause) => session.handle_problem(Instant::now(), Problem::UnusablePin(cause.sentence(&home))),
            }
        }
        Self {
            session,
            mailbox,
            files,
            invite,
            trusts_memory,
            dialler: Dialler::default(),
            dials: JoinSet::new(),
            wire: None,
            earlier_bytes: (0, 0),
        }
    }

    async fn run(mut self) {
        loop {
            self.turn();
            if self.session.is_closed() {
                break;
            }
            let deadline = self.session.deadline();
            tokio::select! {
                () = self.mailbox.has_actions.notified() => {}
                () = reach(deadline) => {}
                Some(Ok(dialled)) = self.dials.join_next() => self.dialled(dialled),
                Some(arrival) = async { Some(self.wire.as_mut()?.next().await) } => self.arrived(arrival),
            }
        }
        if let Some(wire) = self.wire.take() {
            wire.linger(GOODBYE).await;
        }
        tokio::time::sleep(FLUSH).await;
    }

    fn turn(&mut self) {
        while let Some(arrival) = self.wire.as_mut().and_then(Wire::next_waiting) {
            self.arrived(arrival);
        }
        let now = Instant::now();
        for action in self.mailbox.take_actions() {
            match action {
                Action::Command(command) => self.session.command(now, command),
                Action::Request(request) => self.session.request(request),
                Action::Leave => self.session.leave(),
            }
        }
        self.session.poll(now);
        let mut events = Vec::new();
        while let Some(output) = self.session.next_output() {
            events.extend(self.carry_out(output));
            events.extend(self.files.notices.drain(..).map(ClientEvent::Notice));
        }
        let (sent_bytes, received_bytes) = self.bytes();
        let rtt = self.wire.as_ref().map_or(Duration::ZERO, |wire| wire.connection.rtt());
        let replay = self.files.replay_path();
        self.mailbox.publish(View { rtt, sent_bytes, received_bytes, replay, ..self.session.view(now) }, events);
    }

    fn carry_out(&mut self, output: Output) -> Option<ClientEvent> {
        match output {
            Output::Dial if self.dials.len() >= MAX_DIALS => {}
            Output::Dial => drop(self.dials.spawn(self.dialler.clone().dial(self.invite.clone()))),
            Output::HangUp => self.hang_up(),
            Output::Send(message) => self.wire.iter().for_each(|wire| wire.send(&message)),
            Output::Datagram(datagram) => self.wire.iter().for_each(|wire| wire.send_datagram(&datagram)),
            Output::NewReplay => self.files.new_replay(),
            Output::Append(bytes) => self.files.append(&bytes),
            Output::Remember { game, watch } => self.files.remember(game, watch),
            Output::Forget => self.files.forget(),
            Output::SaveDesync { ours, servers, difference } => self.files.save_desync(&ours, &servers, &difference),
            Output::Event(event) => return Some(event),
        }
        None
    }

    fn dialled(&mut self, dialled: Dialled) {
        let problem = match dialled {
            Ok((connection, server)) => {
                self.dials = JoinSet::new();
                self.invite.fingerprint = Some(server);
                self.wire = Some(Wire::open(connection));
                match self.files.credentials(server, &mut self.session) {
                    Ok(credentials) => return self.session.handle_connected(credentials),
                    Err(error) => Problem::System(error.to_string()),
                }
            }
            Err(None) => return,
            // Our own earlier dial may hold the last place.
            Err(Some(Problem::Dismissed(_))) if !self.dials.is_empty() => return,
            Err(Some(Problem::WrongFingerprint { expected, found })) if self.trusts_memory => {
                Problem::ChangedCertificate { expected, found, pin: self.files.known_server.path.clone() }
            }
            Err(Some(problem)) => problem,
        };
        self.session.handle_problem(Instant::now(), problem);
    }

    fn arrived(&mut self, (at, arrival): (Instant, Arrival)) {
        match arrival {
            Arrival::Message(message) => self.session.handle_message(at, *message),
            Arrival::Datagram(datagram) => self.session.handle_datagram(at, datagram),
            Arrival::Problem(problem) => self.session.handle_problem(at, problem),
            Arrival::Closed => {
                self.hang_up();
                self.session.handle_disconnected(Instant::now());
            }
        }
    }

    fn hang_up(&mut self) {
        self.earlier_bytes = self.bytes();
        self.wire = None;
    }

    fn bytes(&self) -> (u64, u64) {
        let stats = self.wire.as_ref().map(|wire| wire.connection.stats()).unwrap_or_default();
        (self.earlier_bytes.0 + stats.udp_tx.bytes, self.earlier_bytes.1 + stats.udp_rx.bytes)
    }
}

/// A deadline that has passed does not wait for the timer's next millisecond.
async fn reach(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) if deadline <= Instant::now() => {}
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}
