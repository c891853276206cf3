//! Keeps the game's port open on the home router, on a thread of its own.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use igd_next::PortMappingProtocol::{TCP, UDP};

use super::status::MappingStatus;
use super::upnp::{Forward, Refusal};
use crate::lock::locked;

/// A router does not say that it has restarted, so it is asked this often.
const CHECK_PERIOD: Duration = Duration::from_secs(20);

/// A forwarded port, renewed until this is dropped.
#[derive(Debug)]
pub struct PortMapping {
    status: Arc<Mutex<MappingStatus>>,
    stop: Sender<()>,
    /// Closes when the thread has given the port back.
    finished: Mutex<Receiver<()>>,
}

impl PortMapping {
    /// Returns at once, and asks in the background: for UDP, and with `with_tcp` for TCP too.
    pub fn request(listening: SocketAddr, with_tcp: bool) -> Self {
        Self::request_every(CHECK_PERIOD, listening, with_tcp)
    }

    pub fn request_every(period: Duration, listening: SocketAddr, with_tcp: bool) -> Self {
        let is_local = listening.ip().to_canonical().is_loopback();
        let status = Arc::new(Mutex::new(if is_local { MappingStatus::NotNeeded } else { MappingStatus::Asking }));
        let ((stop, stopped), (finishing, finished)) = (mpsc::channel(), mpsc::channel());
        if !is_local {
            let mut keeper = Keeper { listening, with_tcp, forward: None, last_port: None, status: status.clone() };
            std::thread::spawn(move || {
                keeper.check();
                while stopped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                    keeper.check();
                }
                if let Some(forward) = &mut keeper.forward {
                    forward.give_back();
                }
                drop(finishing);
            });
        }
        Self { status, stop, finished: Mutex::new(finished) }
    }

    /// It can change at any time.
    pub fn status(&self) -> MappingStatus {
        locked(&self.status).clone()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        let is_open = self.status().outside_for_invite().is_some();
        if let (Ok(()), true, Ok(finished)) = (self.stop.send(()), is_open, self.finished.get_mut()) {
            // The program may be about to exit. A slow router is left to its lease.
            finished.recv_timeout(Duration::from_secs(1)).ok();
        }
    }
}

struct Keeper {
    listening: SocketAddr,
    with_tcp: bool,
    forward: Option<Forward>,
    /// The outside port that invites already name.
    last_port: Option<u16>,
    status: Arc<Mutex<MappingStatus>>,
}

impl Keeper {
    fn check(&mut self) {
        if let Some(forward) = &mut self.forward
            && let Err(refusal) = forward.renew()
        {
            tracing::debug!("the port was not renewed: {refusal}");
            self.forward = None;
            self.report(MappingStatus::Lost);
        }
        let first_port = self.last_port.unwrap_or(self.listening.port());
        // After a restart the router may answer on another port of its own, so it is searched for anew.
        match self.forward.take().map_or_else(|| Forward::open(self.listening, first_port, self.with_tcp), Ok) {
            Ok(forward) => {
                let outside = forward.outside;
                self.report(if forward.has(UDP) {
                    MappingStatus::Open { outside, browsers: forward.has(TCP) }
                } else {
                    MappingStatus::BrowsersOnly { outside }
                });
                (self.forward, self.last_port) = (Some(forward), Some(outside.port()));
            }
            // A router that is starting up is first silent, and then has no address.
            Err(Refusal::NoRouter | Refusal::NoPublicAddress) if self.last_port.is_some() => {
                self.report(MappingStatus::Lost);
            }
            Err(Refusal::NoPublicAddress) => self.report(MappingStatus::BehindAnotherRouter),
            Err(refusal) => self.report(MappingStatus::Failed(self.advice(&refusal))),
        }
    }

    fn advice(&self, refusal: &Refusal) -> String {
        let (protocols, port) = (if self.with_tcp { "TCP and UDP" } else { "UDP" }, self.listening.port());
        format!(
            "No port was opened: {refusal}. Friends on your network can still join. For others, forward {protocols} \
             port {port} to this computer in the router's settings, or meet on a dedicated server."
        )
    }

    /// Logs only a change.
    fn report(&self, new: MappingStatus) {
        let mut status = locked(&self.status);
        if *status == new {
            return;
        }
        match new {
            MappingStatus::Open { browsers, .. } if browsers == self.with_tcp => tracing::info!("{new}"),
            _ => tracing::warn!("{new}"),
        }
        *status = new;
    }
}
