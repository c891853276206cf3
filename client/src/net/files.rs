//! What a session keeps on disk. A disk that refuses costs a notice, never the match.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use antfront_format::protocol::{Fingerprint, GameId, Secret};
use antfront_format::replay::Replay;
use antfront_format::secret::random_secret;
use antfront_server::storage::{JsonFileError, ReplayFile};
use antfront_sim::World;

use super::client_key::key_for;
use super::desyncs;
use super::known_server::KnownServer;
use super::ticket::{Stub, Ticket};
use crate::home::Home;
use crate::session::{Credentials, JoinOptions, Session};

pub(super) enum FileProblem {
    Unwritable,
    Unusable(PathBuf, JsonFileError),
}

impl FileProblem {
    pub(super) fn sentence(&self, home: &Home) -> String {
        let folder = home.settings.display();
        match self {
            Self::Unwritable => format!("Cannot write to {folder}, so this seat cannot be taken back after a crash."),
            Self::Unusable(path, cause @ JsonFileError::Newer(_)) => {
                format!("Cannot use {}: {cause}. Update the game, or delete the file.", path.display())
            }
            Self::Unusable(path, cause) => format!("Cannot use {}: {cause}. Restore it, or delete it.", path.display()),
        }
    }
}

impl From<io::Error> for FileProblem {
    fn from(_: io::Error) -> Self {
        Self::Unwritable
    }
}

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
    pub(super) fn new(home: Home, options: JoinOptions) -> Self {
        let known_server = KnownServer::at(&home, &options.invite);
        Self { home, options, known_server, identity: None, replay: None, notices: Vec::new() }
    }

    /// Called after a handshake. The first time, it reminds `session` of any game that an earlier run was in.
    pub(super) fn credentials(&mut self, server: Fingerprint, session: &mut Session) -> io::Result<Credentials> {
        if let Some((credentials, _)) = &self.identity {
            return Ok(*credentials);
        }
        let mut problems = Vec::new();
        let key =
            key_for(&self.home, server).map_err(|problem| problems.push(problem)).or_else(|()| random_secret())?;
        let ticket = Ticket::claim(&self.home, &self.options, server, &mut problems)?;
        if self.options.remember {
            problems.extend(ticket.save().and_then(|()| self.known_server.trust(server)).err());
            self.report(problems);
        }
        if let Some(game) = ticket.stub.game {
            let earlier = ticket.stub.replay.as_deref().and_then(|name| self.reopen_replay(name));
            session.recall(game, earlier.as_ref());
        }
        let credentials = Credentials { key, token: Secret(ticket.stub.token.0) };
        self.identity = Some((credentials, ticket));
        Ok(credentials)
    }

    fn report(&mut self, problems: Vec<FileProblem>) {
        self.notices.extend(problems.iter().map(|problem| problem.sentence(&self.home)));
        self.notices.dedup();
    }

    /// What is appended from now on continues that replay, if it is there and unfinished.
    fn reopen_replay(&mut self, name: &str) -> Option<Replay> {
        let path = ReplayFile::path_in(&self.home.replays(), name);
        let replay = Replay::read(File::open(&path).ok()?).ok().filter(|replay| replay.end().is_none())?;
        self.replay = Some(ReplayFile::reopen(path, replay.sound_bytes()));
        Some(replay)
    }

    pub(super) fn remember(&mut self, game: GameId, watch: bool) {
        let replay = self.replay.as_ref().map(ReplayFile::name);
        self.change_ticket(|stub| (stub.game, stub.replay, stub.watch) = (Some(game), replay, watch));
    }

    pub(super) fn forget(&mut self) {
        self.change_ticket(|stub| (stub.game, stub.replay) = (None, None));
    }

    fn change_ticket(&mut self, change: impl FnOnce(&mut Stub)) {
        let Some((_, ticket)) = &mut self.identity else { return };
        let before = ticket.stub.clone();
        change(&mut ticket.stub);
        if ticket.stub != before
            && let Err(problem) = ticket.save()
        {
            self.report(vec![problem]);
        }
    }

    pub(super) fn replay_path(&self) -> Option<PathBuf> {
        self.replay.as_ref().map(|file| file.path().to_owned())
    }

    pub(super) fn new_replay(&mut self) {
        self.replay = Some(ReplayFile::create(&self.home.replays(), self.options.code().as_str()));
        self.report_replay_error();
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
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

    pub(super) fn save_desync(&mut self, ours: &World, servers: &World, difference: &str) {
        let tick = servers.tick();
        let whereabouts = match desyncs::save(&self.home, &self.options.code(), ours, servers, difference) {
            Ok(folder) => format!("Both states are saved in {}", folder.display()),
            Err(error) => format!("The two states could not be saved: {error}"),
        };
        self.notices.push(format!(
            "This game fell out of step, and was repaired at tick {tick}. First difference: {difference}. {whereabouts}."
        ));
    }
}
