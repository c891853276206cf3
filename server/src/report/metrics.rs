//! The figures that Prometheus reads.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use antfront_format::protocol::Dismissal;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// A server that has not been round its loop for this long is unhealthy.
const MAX_SILENCE: Duration = Duration::from_secs(10);

/// Clones share their figures.
#[derive(Clone, Debug, Default)]
pub struct Metrics {
    pub(crate) lobbies: Gauge,
    pub(crate) matches: Gauge,
    pub(crate) parked_matches: Gauge,
    pub(crate) players: Gauge,
    pub(crate) spectators: Gauge,
    pub(crate) connections: Gauge,
    pub(crate) draining: Gauge,
    pub(crate) overloaded: Gauge,
    pub(crate) disk_free_bytes: Gauge,
    pub(crate) certificate_expiry: Gauge,
    pub(crate) matches_started: Counter,
    pub(crate) matches_ended: Counter,
    pub(crate) matches_resumed: Counter,
    pub(crate) repairs: Counter,
    pub(crate) rejoins: Counter,
    pub(crate) panics: Counter,
    pub(crate) late_ticks: Counter,
    /// A label is a `&'static str`, so it can never hold a player's text.
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    tick_seconds: TickTimes,
    last_beat: Arc<Mutex<Option<Instant>>>,
}

#[derive(Clone, Debug)]
struct TickTimes(Histogram);

impl Default for TickTimes {
    fn default() -> Self {
        Self(Histogram::new(exponential_buckets(0.000_025, 2.0, 13)))
    }
}

impl Metrics {
    pub(crate) fn tick_took(&self, time: Duration) {
        self.tick_seconds.0.observe(time.as_secs_f64());
    }

    pub(crate) fn refused(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }

    /// Says that the server's loop is turning.
    pub(crate) fn beat(&self) {
        if let Ok(mut last_beat) = self.last_beat.lock() {
            *last_beat = Some(Instant::now());
        }
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.last_beat.lock().is_ok_and(|last_beat| last_beat.is_some_and(|beat| beat.elapsed() < MAX_SILENCE))
    }

    fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("antfront");
        for (name, help, gauge) in [
            ("lobbies", "Matches waiting for players", &self.lobbies),
            ("matches", "Matches being played", &self.matches),
            ("parked_matches", "Matches kept for another day", &self.parked_matches),
            ("players", "Connected people with a seat", &self.players),
            ("spectators", "Connected people without a seat", &self.spectators),
            ("connections", "Open connections", &self.connections),
            ("draining", "1 while no new match may start", &self.draining),
            ("overloaded", "1 while matches are falling behind", &self.overloaded),
            ("disk_free_bytes", "Room left for the data folder, or -1 if that is not known", &self.disk_free_bytes),
            ("certificate_expiry_timestamp_seconds", "When the HTTPS certificate ends, or 0", &self.certificate_expiry),
        ] {
            registry.register(name, help, gauge.clone());
        }
        for (name, help, counter) in [
            ("matches_started", "Matches begun", &self.matches_started),
            ("matches_ended", "Matches ended", &self.matches_ended),
            ("matches_resumed", "Matches taken up after a restart", &self.matches_resumed),
            ("repairs", "Snapshots sent to clients that were out of step", &self.repairs),
            ("rejoins", "Players who came back to their seat", &self.rejoins),
            ("panics", "Matches ended by a bug", &self.panics),
            ("late_ticks", "Ticks that ran behind their time", &self.late_ticks),
            ("storage_failures", "Times that a file began to refuse writes", &crate::storage::FAILURES),
        ] {
            registry.register(name, help, counter.clone());
        }
        // Without one series, a server that has refused nothing would not show the metric at all.
        drop(self.refusals.get_or_create(&[("reason", Dismissal::Malformed.label())]));
        registry.register("refusals", "Connections and messages refused", self.refusals.clone());
        registry.register("tick_seconds", "Time taken by one tick of one match", self.tick_seconds.0.clone());
        registry
    }
}

/// The OpenMetrics text format.
impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        prometheus_client::encoding::text::encode(f, &self.registry())
    }
}
