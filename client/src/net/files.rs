//! What a session keeps on disk. A disk that refuses costs a notice, never the match.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use antfront_server::storage::ReplayFile;
use antfront_shared::World;
use antfront_shared::protocol::{Fingerprint, GameId};
use antfront_shared::replay::Replay;

use super::keyring::{KnownServer, key_for, random_secret};
use super::ticket::Ticket;
use crate::home::Home;
use crate::session::{Credentials, JoinOptions, Session};

/// Past this, the oldest saved desync is deleted.
const MAX_DESYNCS: usize = 20;

pub(super) struct Files {
    home: Home,
    options: JoinOptions,
    pub known_server: KnownServer,
    identity: Option<(Credentials, Ticket)>,
    replay: Option<ReplayFile>,
    /// For the player.
    pub notices: Vec<String>,
}

impl Files {
    pub fn new(home: Home, options: JoinOptions) -> Self {
        let known_server = KnownServer::at(&home, &options.invite);
        Self { home, options, known_server, identity: None, replay: None, notices: Vec::new() }
    }

    /// Called after a handshake. The first time, it reminds `session` of any game that an earlier run was in.
    pub fn credentials(&mut self, server: Fingerprint, session: &mut Session) -> io::Result<Credentials> {
        if let Some((credentials, _)) = &self.identity {
            return Ok(*credentials);
        }
        let ticket = Ticket::claim(&self.home, &self.options, server)?;
        let key = key_for(&self.home, server);
        let is_stored = key.is_ok() && ticket.is_stored() && ticket.save().is_ok();
        if self.options.remember && !(is_stored && self.known_server.trust(server).is_ok()) {
            let folder = self.home.settings.display();
            self.notices.push(format!("Cannot write to {folder}, so this seat cannot be taken back after a crash."));
        }
        if let Some(game) = ticket.stub.game {
            let read = |path: &PathBuf| Some((path.clone(), Replay::read(File::open(path).ok()?).ok()?));
            let earlier = ticket.stub.replay.as_ref().and_then(read).filter(|(_, replay)| replay.end().is_none());
            session.recall(game, earlier.as_ref().map(|(_, replay)| replay));
            self.replay = earlier.map(|(path, replay)| ReplayFile::reopen(path, replay.sound_bytes()));
        }
        let credentials = Credentials { key: key.or_else(|_| random_secret())?, token: ticket.stub.token };
        self.identity = Some((credentials, ticket));
        Ok(credentials)
    }

    pub fn remember(&mut self, game: Option<GameId>) {
        let replay = self.replay_path();
        if let Some((_, ticket)) = &mut self.identity
            && (ticket.stub.game, &ticket.stub.replay) != (game, &replay)
        {
            (ticket.stub.game, ticket.stub.replay) = (game, replay);
            ticket.save().unwrap_or_else(|error| tracing::warn!("cannot store the seat's token: {error}"));
        }
    }

    pub fn replay_path(&self) -> Option<PathBuf> {
        self.replay.as_ref().map(|file| file.path().to_owned())
    }

    pub fn new_replay(&mut self) {
        self.replay = Some(ReplayFile::create(&self.home.replays(), self.options.code().as_str()));
        self.report_replay_error();
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let Some(file) = &mut self.replay else { return };
        let was_sound = file.error().is_none();
        file.append(bytes);
        if was_sound {
            self.report_replay_error();
        }
    }

    fn report_replay_error(&mut self) {
        if let Some((file, error)) = self.replay.as_ref().and_then(|file| Some((file, file.error()?))) {
            self.notices.push(format!("The replay cannot be written to {}: {error}.", file.path().display()));
        }
    }

    pub fn save_desync(&mut self, ours: &World, servers: &World, difference: &str) {
        let tick = servers.tick();
        let whereabouts = match self.write_desync(ours, servers, difference) {
            Ok(folder) => format!("Both states are saved in {}", folder.display()),
            Err(error) => format!("The two states could not be saved: {error}"),
        };
        self.notices.push(format!(
            "This game fell out of step, and was repaired at tick {tick}. First difference: {difference}. {whereabouts}."
        ));
    }

    fn write_desync(&self, ours: &World, servers: &World, difference: &str) -> io::Result<PathBuf> {
        let all = self.home.data.join("desyncs");
        let time = jiff::Timestamp::now().strftime("%Y-%m-%d_%H%M%S%.3f");
        let folder = all.join(format!("{time}_{}_tick-{}", self.options.code(), servers.tick()));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("client.snapshot"), ours.snapshot())?;
        fs::write(folder.join("server.snapshot"), servers.snapshot())?;
        fs::write(folder.join("difference.txt"), format!("{difference} (client, then server)\n"))?;
        let mut saved: Vec<_> = fs::read_dir(all)?.flatten().map(|entry| entry.path()).collect();
        saved.retain(|path| path.join("difference.txt").exists());
        saved.sort();
        saved.iter().rev().skip(MAX_DESYNCS).for_each(|old| drop(fs::remove_dir_all(old)));
        Ok(folder)
    }
}
