//! The session's thread: a loop round the driver, which carries its bytes.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_client_core::{ClientEvent, Driver, JoinOptions, Output, Problem, Store};
use tokio::task::JoinSet;

use super::dial::{Dialled, Dialler};
use super::mailbox::{Action, Mailbox};
use super::wire::{Arrival, Wire};

/// The longest that leaving waits for the server to hear of it.
const GOODBYE: Duration = Duration::from_secs(1);
/// Lets the last packet out before the socket is closed.
const FLUSH: Duration = Duration::from_millis(5);
/// A name server that does not answer must not collect a thread a second.
const MAX_DIALS: usize = 8;

struct Loop<'a> {
    driver: Driver,
    mailbox: &'a Mailbox,
    dialler: Dialler,
    dials: JoinSet<Dialled>,
    /// What a full server said. It waits for the other dials, since one of our own may hold the last place.
    refusal: Option<Problem>,
    wire: Option<Wire>,
    /// For the mailbox, with the next view.
    events: Vec<ClientEvent>,
}

pub(super) fn run(options: JoinOptions, store: Arc<dyn Store>, mailbox: &Mailbox) {
    // Packets have a thread of their own, so they are acknowledged during a long tick or a slow write.
    let runtime =
        match tokio::runtime::Builder::new_multi_thread().worker_threads(1).thread_name("packets").enable_all().build()
        {
            Ok(runtime) => runtime,
            Err(error) => return mailbox.fail(Problem::system(error)),
        };
    if catch_unwind(AssertUnwindSafe(|| runtime.block_on(Loop::new(options, store, mailbox).run()))).is_err() {
        mailbox.fail(Problem::Bug);
    }
    runtime.shutdown_background();
}

impl<'a> Loop<'a> {
    fn new(options: JoinOptions, store: Arc<dyn Store>, mailbox: &'a Mailbox) -> Self {
        let driver = Driver::new(Instant::now(), options, store);
        Self {
            driver,
            mailbox,
            dialler: Dialler::default(),
            dials: JoinSet::new(),
            refusal: None,
            wire: None,
            events: Vec::new(),
        }
    }

    async fn run(mut self) {
        loop {
            self.turn();
            if self.driver.is_closed() {
                break;
            }
            let deadline = self.driver.deadline();
            tokio::select! {
                () = self.mailbox.has_actions.notified() => {}
                () = wait_until(deadline) => {}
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
                Action::Command(command) => self.driver.command(now, command),
                Action::Request(request) => self.driver.request(request),
                Action::Leave => self.driver.leave(),
            }
        }
        self.driver.poll(now);
        if let Some(wire) = &self.wire {
            self.driver.handle_traffic(wire.traffic());
        }
        self.carry_out();
        self.mailbox.publish(self.driver.view(now), self.events.drain(..));
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.driver.next_output() {
            match (output, &self.wire) {
                (Output::Dial(_), _) if self.dials.len() >= MAX_DIALS || self.refusal.is_some() => {}
                (Output::Dial(invite), _) => drop(self.dials.spawn(self.dialler.clone().dial(invite.clone()))),
                (Output::HangUp, _) => self.wire = None,
                (Output::Frame(payload), Some(wire)) => wire.send_frame(payload),
                (Output::Datagram(bytes), Some(wire)) => wire.send_datagram(bytes),
                (Output::Frame(_) | Output::Datagram(_), None) => {}
                (Output::Event(event), _) => self.events.push(event),
            }
        }
    }

    fn dialled(&mut self, dialled: Dialled) {
        match dialled {
            Ok((line, server)) => {
                (self.dials, self.refusal) = (JoinSet::new(), None);
                let wire = self.wire.insert(Wire::open(line));
                self.driver.handle_connected(Instant::now(), server, wire.transport());
            }
            Err(None) => {}
            Err(Some(refusal @ Problem::Dismissed(_))) => self.refusal = Some(refusal),
            Err(Some(problem)) => self.driver.handle_problem(Instant::now(), problem),
        }
        if let Some(refusal) = self.refusal.take_if(|_| self.dials.is_empty()) {
            self.driver.handle_problem(Instant::now(), refusal);
        }
    }

    fn arrived(&mut self, (at, arrival): (Instant, Arrival)) {
        match arrival {
            Arrival::Frame(payload) => self.driver.handle_frame(at, &payload),
            Arrival::Datagram(bytes) => self.driver.handle_datagram(at, &bytes),
            Arrival::Problem(problem) => self.driver.handle_problem(at, problem),
            Arrival::Closed => {
                self.wire = None;
                self.driver.handle_closed(Instant::now());
            }
        }
    }
}

/// A deadline that has passed does not wait for the timer's next millisecond.
async fn wait_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) if deadline <= Instant::now() => {}
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}
