//! A game on the page's server. It runs whenever a message comes or its alarm rings, and so also in a hidden tab.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use antfront_client_core::{
    ClientEvent, Connection, Driver, JoinOptions, Output, Problem, SessionView, Transport, UnreadEvents,
};
use antfront_format::protocol::{Fingerprint, Packet, Request};
use antfront_sim::Command;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::browser::{self, Alarm, Socket};
use crate::line::{Line, Patience};
use crate::store::BrowserStore;

/// The longest that catching up holds the thread at a time.
const SLICE: Duration = Duration::from_millis(20);

pub struct PageConnection(Arc<Mutex<Client>>);

struct Client {
    driver: Driver,
    line: Option<Line>,
    patience: Patience,
    /// What the link says the server's fingerprint is.
    expected: Option<Fingerprint>,
    alarm: Alarm,
    unread: UnreadEvents,
    /// For the callbacks that the browser is given.
    me: Weak<Mutex<Self>>,
}

impl PageConnection {
    pub fn open(options: JoinOptions) -> Self {
        let connection = Self(Arc::new_cyclic(|me: &Weak<_>| {
            let sleeper = Weak::clone(me);
            let ring = Closure::<dyn Fn()>::new(move || wake(&sleeper, |_, _| {}));
            Mutex::new(Client {
                driver: Driver::unpinned(Instant::now(), options, Arc::new(BrowserStore)),
                line: None,
                patience: Patience::default(),
                expected: None,
                alarm: Alarm::new(ring.into_js_value()),
                unread: UnreadEvents::default(),
                me: Weak::clone(me),
            })
        }));
        lock(&connection.0).act(|_, _| {});
        connection
    }
}

impl Connection for PageConnection {
    fn view(&self) -> Arc<SessionView> {
        let mut client = lock(&self.0);
        client.act(|_, _| {});
        client.driver.view(Instant::now())
    }

    fn events(&self, into: &mut Vec<ClientEvent>) {
        lock(&self.0).unread.drain_into(into);
    }

    fn command(&self, command: Command) {
        lock(&self.0).act(|client, now| client.driver.command(now, command));
    }

    fn request(&self, request: Request) {
        lock(&self.0).act(|client, _| client.driver.request(request));
    }
}

impl Drop for PageConnection {
    fn drop(&mut self) {
        let mut client = lock(&self.0);
        client.act(|client, _| client.driver.leave());
        client.alarm.stop();
    }
}

/// There is one thread, and the browser never calls back while the game runs. So this never waits.
fn lock(client: &Mutex<Client>) -> MutexGuard<'_, Client> {
    client.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wake(client: &Weak<Mutex<Client>>, action: impl FnOnce(&mut Client, Instant)) {
    if let Some(client) = client.upgrade() {
        lock(&client).act(action);
    }
}

impl Client {
    /// Does `action`, then all that is due, and sets the alarm for what is due next.
    fn act(&mut self, action: impl FnOnce(&mut Self, Instant)) {
        let start = Instant::now();
        action(self, start);
        if let Some(line) = &mut self.line {
            if line.keep_alive(start, &mut self.patience) {
                self.driver.handle_traffic(line.traffic);
            } else {
                self.lose_line(start);
            }
        }
        let mut now = start;
        loop {
            self.driver.poll(now);
            self.carry_out(now);
            now = Instant::now();
            if now - start > SLICE || self.driver.deadline().is_none_or(|deadline| deadline > now) {
                break;
            }
        }
        if self.driver.is_closed() {
            self.line = None;
        }
        let next_ping = self.line.as_ref().and_then(Line::next_ping);
        if let Some(due) = self.driver.deadline().into_iter().chain(next_ping).min() {
            self.alarm.set((due.saturating_duration_since(now).as_secs_f64() * 1e3).ceil());
        }
    }

    fn carry_out(&mut self, now: Instant) {
        while let Some(output) = self.driver.next_output() {
            match (output, &mut self.line) {
                (Output::Dial(invite), None) => {
                    self.expected = invite.fingerprint;
                    self.line = Some(Line::new(self.dial()));
                }
                // A browser makes its WebSockets to one server wait for each other, so a second dial is no use.
                (Output::Dial(_), Some(_)) => {}
                (Output::HangUp, line) => *line = None,
                (Output::Frame(payload), Some(line)) => line.send(Packet::Frame(payload)),
                (Output::Datagram(payload), Some(line)) => line.send(Packet::Datagram(payload)),
                (Output::Frame(_) | Output::Datagram(_), None) => {}
                (Output::Event(event), _) => self.pass_on(event, now),
            }
        }
    }

    fn pass_on(&mut self, event: ClientEvent, now: Instant) {
        // A view copies the world, which is too much for every bite.
        if !matches!(event, ClientEvent::World(_))
            && let Some(json) = event.to_json(&self.driver.view(now))
        {
            browser::report_event(&json.to_string());
        }
        self.unread.push(event);
    }

    fn dial(&self) -> Socket {
        let me = Weak::clone(&self.me);
        let tell = Closure::<dyn Fn(String, Vec<u8>)>::new(move |kind: String, bytes: Vec<u8>| {
            wake(&me, |client, now| match kind.as_str() {
                "websocket" => client.opened(now, Transport::WebSocket, &String::from_utf8_lossy(&bytes)),
                "webtransport" => client.opened(now, Transport::WebTransport, &String::from_utf8_lossy(&bytes)),
                "packet" => client.received(now, &bytes),
                "stream" => client.read(now, &bytes),
                _ => client.lose_line(now),
            });
        });
        Socket::new(tell.into_js_value())
    }

    /// Over plain HTTP the fingerprint is only the server's word. It still tells a link that is meant for another.
    fn opened(&mut self, now: Instant, transport: Transport, fingerprint: &str) {
        let problem = match (fingerprint.parse(), self.expected, &mut self.line) {
            (Ok(found), Some(expected), _) if found != expected => Problem::WrongFingerprint { expected, found },
            (Ok(found), _, Some(line)) => {
                line.open(now, transport);
                return self.driver.handle_connected(now, found, transport);
            }
            _ => Problem::Garbled("its fingerprint".into()),
        };
        self.line = None;
        self.driver.handle_problem(now, problem);
    }

    fn received(&mut self, now: Instant, message: &[u8]) {
        let Some(line) = &mut self.line else { return };
        match line.receive(now, message) {
            Ok(Packet::Frame(payload)) => self.driver.handle_frame(now, payload),
            Ok(Packet::Datagram(payload)) => self.driver.handle_datagram(now, payload),
            Ok(Packet::Ping(_) | Packet::Pong(_)) => {}
            Err(error) => self.driver.handle_problem(now, error.into()),
        }
    }

    fn read(&mut self, now: Instant, piece: &[u8]) {
        match self.line.as_mut().map(|line| line.read(piece)) {
            Some(Ok(frames)) => frames.iter().for_each(|payload| self.driver.handle_frame(now, payload)),
            Some(Err(error)) => self.driver.handle_problem(now, error.into()),
            None => {}
        }
    }

    fn lose_line(&mut self, now: Instant) {
        if self.line.take().is_some_and(|line| line.is_open()) {
            self.driver.handle_closed(now);
        }
    }
}
