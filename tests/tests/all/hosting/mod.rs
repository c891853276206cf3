//! A dedicated server's upkeep.

mod admin;
mod agones;
mod config;
mod disk;
mod lifetime;
mod metrics;
mod mock_http;
mod reach;
mod restart;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;

use antfront_tests::programs::{self, Finished, Running, assert_one_result};
use serde_json::Value;
use tempfile::TempDir;

/// A server's data folder, and its players' homes.
struct Site(TempDir);

/// A server that is listening.
struct Host {
    server: Running,
    listening: Value,
}

impl Site {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("fourmilière ").tempdir().unwrap())
    }

    fn data(&self) -> PathBuf {
        self.0.path().join("data")
    }

    fn server(&self, flags: &str) -> Command {
        let mut command = programs::server(&self.data());
        command.args(flags.split_whitespace());
        command
    }

    fn start(&self, flags: &str) -> Host {
        Host::spawn(&mut self.server(flags))
    }

    /// Writes a configuration, which [`Self::configured`] uses.
    fn configure(&self, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join("server.toml");
        std::fs::write(&path, text).unwrap();
        path
    }

    fn configured(&self, text: &str, flags: &str) -> Command {
        let mut command = self.server(flags);
        command.arg("--config").arg(self.configure(text));
        command
    }

    /// One name is one person, with one client key.
    fn bot(&self, host: &Host, name: &str, flags: &str) -> Running {
        let mut command = programs::client(&self.0.path().join(name));
        Running::spawn(
            command.args(["bot", host.get("invite"), "--json", "--name", name]).args(flags.split_whitespace()),
        )
    }

    fn admin(&self, words: &[&str]) -> Finished {
        programs::run(self.server("admin").args(words))
    }

    fn wait_until_no_match_is_saved(&self) {
        let is_empty = || self.data().join("matches").read_dir().unwrap().next().is_none();
        programs::eventually("ended matches to be forgotten", || is_empty().then_some(()));
    }

    fn replays(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.data().join("replays").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths
    }
}

impl Host {
    fn spawn(command: &mut Command) -> Self {
        let mut server = Running::spawn(command);
        Self { listening: server.event("listening"), server }
    }

    /// A field of the `listening` event.
    fn get(&self, field: &str) -> &str {
        self.listening[field].as_str().unwrap()
    }

    /// The whole response to raw bytes sent to the metrics port.
    fn http(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(self.get("metrics")).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn page(&self, path: &str) -> String {
        self.http(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    }

    fn metric(&self, name: &str) -> Option<f64> {
        self.page("/metrics").lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }

    #[track_caller]
    fn wait_for_metric(&self, name: &str, value: f64) {
        programs::eventually(name, || self.metric(name).filter(|&found| found == value));
    }
}

fn tick_of(event: &Value) -> u64 {
    event["tick"].as_u64().unwrap()
}

fn play_past(bot: &mut Running, tick: u64) -> u64 {
    tick_of(&bot.event_where(|event| event["event"] == "status" && tick_of(event) >= tick))
}
