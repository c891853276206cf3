//! Keeps Agones, on Kubernetes, told of the server's state, through the REST sidecar in the same pod.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use attohttpc::{Method, ProxySettings, RequestBuilder};
use serde_json::{Value, json};

use crate::report::Metrics;
use crate::{Server, ServerHandle};

const HEALTH_PERIOD: Duration = Duration::from_secs(2);
const RETRY_PERIOD: Duration = Duration::from_millis(250);
/// How long the sidecar may take to start.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub struct Sidecar {
    port: u16,
}

impl Sidecar {
    /// Agones never starts a server again, so a stop drains it. This leaves time to close within the 30 s that
    /// Kubernetes allows unless it is told otherwise.
    pub const DRAIN_SECONDS: u32 = 20;

    /// Agones sets the variable in every game server's container.
    pub fn from_environment() -> Result<Option<Self>, String> {
        let Some(port) = std::env::var("AGONES_SDK_HTTP_PORT").ok().filter(|port| !port.is_empty()) else {
            return Ok(None);
        };
        let port = port.trim().parse().map_err(|_| format!("AGONES_SDK_HTTP_PORT must be a port, not {port:?}"))?;
        Ok(Some(Self { port }))
    }

    /// Waits for the sidecar, and gives the `HOST:PORT` at which players reach this pod.
    pub fn public_address(self) -> Result<String, String> {
        let began = Instant::now();
        tracing::info!("asking the Agones sidecar on port {} for this server's address", self.port);
        loop {
            let found = self.status().and_then(|status| address_in(&status).ok_or("it names no address".to_owned()));
            match found {
                Err(cause) if began.elapsed() > PATIENCE => {
                    return Err(format!(
                        "cannot get this server's address from Agones: {cause}. Outside Agones, unset AGONES_SDK_HTTP_PORT"
                    ));
                }
                Err(_) => std::thread::sleep(RETRY_PERIOD),
                address => return address,
            }
        }
    }

    /// Reports on `server` until the result is dropped. Once it has been allocated and has then stood empty for
    /// `idle_time`, it is drained, so that the fleet gets its place back.
    pub fn report_on(self, server: &Server, idle_time: Duration) -> Reporter {
        let mut lifecycle = Lifecycle {
            sidecar: self,
            metrics: server.metrics().clone(),
            server: server.handle(),
            invite: server.invite().to_string(),
            idle_time,
            stage: Stage::Starting,
        };
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            loop {
                if let Err(cause) = lifecycle.report() {
                    tracing::warn!("Agones did not take a report, which will be repeated: {cause}");
                }
                if stopped.recv_timeout(HEALTH_PERIOD) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
            if let Err(cause) = self.post("/shutdown") {
                tracing::warn!("cannot tell Agones of the shutdown: {cause}");
            }
        });
        Reporter { stop, thread: Some(thread) }
    }

    fn status(self) -> Result<Value, String> {
        Ok(self.call(Method::GET, "/gameserver", String::new())?["status"].clone())
    }

    fn post(self, path: &str) -> Result<(), String> {
        self.call(Method::POST, path, "{}".into()).map(drop)
    }

    fn call(self, method: Method, path: &str, body: String) -> Result<Value, String> {
        let request = RequestBuilder::new(method, format!("http://127.0.0.1:{}{path}", self.port))
            .proxy_settings(ProxySettings::builder().build())
            .follow_redirects(false)
            .timeout(HEALTH_PERIOD)
            .header("Content-Type", "application/json");
        let response = request.text(body).send().and_then(attohttpc::Response::error_for_status);
        let bytes = response.and_then(attohttpc::Response::bytes).map_err(|error| format!("{path}: {error}"))?;
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }
}

fn address_in(status: &Value) -> Option<String> {
    let host = status["address"].as_str().filter(|host| !host.is_empty())?;
    let ports = status["ports"].as_array()?;
    // Agones turns a port whose protocol is TCPUDP into `game-tcp` and `game-udp`, with one number.
    let port = ports.iter().find(|port| port["name"] == "game" || port["name"] == "game-udp").or(ports.first())?;
    let port = u16::try_from(port["port"].as_u64()?).ok()?;
    Some(host.parse::<IpAddr>().map_or_else(|_| format!("{host}:{port}"), |ip| SocketAddr::new(ip, port).to_string()))
}

/// Dropping it tells Agones that the server is shutting down.
pub struct Reporter {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Starting,
    Ready,
    Allocated { last_used: Instant },
    Draining,
}

struct Lifecycle {
    sidecar: Sidecar,
    metrics: Metrics,
    server: ServerHandle,
    invite: String,
    idle_time: Duration,
    stage: Stage,
}

impl Lifecycle {
    fn report(&mut self) -> Result<(), String> {
        let advanced = self.advance();
        if self.metrics.is_healthy() {
            self.sidecar.post("/health")?;
        }
        advanced
    }

    fn advance(&mut self) -> Result<(), String> {
        let Metrics { players, spectators, matches, .. } = &self.metrics;
        let is_used = players.get() + spectators.get() + matches.get() > 0;
        let allocated = Stage::Allocated { last_used: Instant::now() };
        self.stage = match self.stage {
            Stage::Starting => {
                // Each pod has its own key, so whoever allocates it needs the whole invite.
                let annotation = json!({ "key": "invite", "value": self.invite }).to_string();
                if let Err(cause) = self.sidecar.call(Method::PUT, "/metadata/annotation", annotation) {
                    tracing::warn!("the invite is only in this log, as Agones did not take it: {cause}");
                }
                self.sidecar.post("/ready").map(|()| Stage::Ready)?
            }
            // Agones may remove a server that is only ready, players and all.
            Stage::Ready if is_used => self.sidecar.post("/allocate").map(|()| allocated)?,
            Stage::Ready if self.sidecar.status()?["state"] == "Allocated" => allocated,
            Stage::Allocated { .. } if is_used => allocated,
            Stage::Allocated { last_used } if last_used.elapsed() > self.idle_time => {
                self.server.wind_down();
                Stage::Draining
            }
            unchanged => unchanged,
        };
        Ok(())
    }
}
