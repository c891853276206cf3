//! A real server with folders of its own, and real bots to play on it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use antfront_format::protocol::Invite;
use serde_json::Value;
use tempfile::TempDir;

use crate::programs::{self, Finished, Running};

/// A server's data folder and its players' homes. They outlast the server, so that another can be started on them.
#[derive(Clone)]
pub struct Folders(Arc<TempDir>);

/// A server that is listening.
pub struct Rig {
    pub server: Running,
    /// Its first event.
    pub listening: Value,
    pub invite: Invite,
    pub folders: Folders,
}

impl Default for Folders {
    fn default() -> Self {
        Self(Arc::new(tempfile::Builder::new().prefix("fourmilière ").tempdir().unwrap()))
    }
}

impl Folders {
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn data(&self) -> PathBuf {
        self.root().join("data")
    }

    pub fn server(&self, flags: &str) -> Command {
        let mut command = programs::server(&self.data());
        command.args(flags.split_whitespace());
        command
    }

    /// Writes a configuration, as [`Self::configured`] does.
    pub fn configure(&self, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root().join("server.toml");
        std::fs::write(&path, text).unwrap();
        path
    }

    pub fn configured(&self, text: &str, flags: &str) -> Command {
        let mut command = self.server(flags);
        command.arg("--config").arg(self.configure(text));
        command
    }

    pub fn start(&self, flags: &str) -> Rig {
        self.spawn(&mut self.server(flags))
    }

    /// Runs a server's command, and waits until it listens.
    pub fn spawn(&self, command: &mut Command) -> Rig {
        let mut server = Running::spawn(command);
        let listening = server.event("listening");
        let invite = listening["invite"].as_str().unwrap().parse().unwrap();
        Rig { server, listening, invite, folders: self.clone() }
    }

    pub fn admin(&self, words: &[&str]) -> Finished {
        programs::run(self.server("admin").args(words))
    }

    pub fn wait_until_no_match_is_saved(&self) {
        let is_empty = || self.data().join("matches").read_dir().unwrap().next().is_none();
        programs::eventually("ended matches to be forgotten", || is_empty().then_some(()));
    }

    /// The server's, oldest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.data().join("replays").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths
    }
}

impl Rig {
    /// In new folders.
    pub fn start(flags: &[&str]) -> Self {
        let folders = Folders::default();
        folders.spawn(folders.server("").args(flags))
    }

    /// A field of the `listening` event.
    pub fn get(&self, field: &str) -> &str {
        self.listening[field].as_str().unwrap()
    }

    /// The folder of every bot with this name. One name is one person, with one client key.
    pub fn home(&self, name: &str) -> PathBuf {
        self.folders.root().join(name)
    }

    pub fn bot(&self, invite: &Invite, name: &str, flags: &[&str]) -> Running {
        let mut bot = programs::client(&self.home(name));
        Running::spawn(bot.args(["bot", &invite.to_string(), "--json", "--name", name]).args(flags))
    }

    /// A bot that uses the server's own invite.
    pub fn join(&self, name: &str, flags: &str) -> Running {
        self.bot(&self.invite, name, &Vec::from_iter(flags.split_whitespace()))
    }

    /// Ends the default match, as its host.
    pub fn end_match(&self) {
        let ended = self.folders.admin(&["end", "main"]);
        assert_eq!(ended.status, Some(0), "{ended:?}");
    }

    /// Waits for the end, on which everyone must agree.
    #[track_caller]
    pub fn agreed_result(&mut self, bots: &mut [Running]) -> Value {
        let end = self.server.event("match_ended");
        programs::assert_one_result(&end, bots);
        end
    }

    /// The whole response to raw bytes sent to the metrics port.
    pub fn http(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(self.get("metrics")).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn page(&self, path: &str) -> String {
        self.http(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"))
    }

    pub fn metric(&self, name: &str) -> Option<f64> {
        self.page("/metrics").lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }

    #[track_caller]
    pub fn wait_for_metric(&self, name: &str, value: f64) {
        programs::eventually(name, || self.metric(name).filter(|&found| found == value));
    }
}
