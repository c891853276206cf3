//! A real server with folders of its own, and real bots to play on it.

use std::path::PathBuf;

use antfront_format::protocol::Invite;
use serde_json::Value;
use tempfile::TempDir;

use crate::programs::{self, Running};

pub struct Rig {
    pub server: Running,
    pub invite: Invite,
    folder: TempDir,
}

impl Rig {
    pub fn start(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Running::spawn(programs::server(&folder.path().join("server")).args(flags));
        let invite = server.event("listening")["invite"].as_str().unwrap().parse().unwrap();
        Self { server, invite, folder }
    }

    /// The folder of every bot with this name.
    pub fn home(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn bot(&self, invite: &Invite, name: &str, flags: &[&str]) -> Running {
        let mut bot = programs::client(&self.home(name));
        Running::spawn(bot.args(["bot", &invite.to_string(), "--json", "--name", name]).args(flags))
    }

    /// Ends the default match, as its host.
    pub fn end_match(&self) {
        let mut admin = programs::command("antfront-server");
        let ended = programs::run(admin.arg("--data-dir").arg(self.home("server")).args(["admin", "end", "main"]));
        assert_eq!(ended.status, Some(0), "{ended:?}");
    }

    /// Waits for the end, on which everyone must agree.
    #[track_caller]
    pub fn agreed_result(&mut self, bots: &mut [Running]) -> Value {
        let end = self.server.event("match_ended");
        programs::assert_one_result(&end, bots);
        end
    }
}
