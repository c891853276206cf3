//! The player's place in a game: a connection, and the server too if they host it.

use std::sync::Arc;

use antfront_client_core::store::Store;
use antfront_client_core::{ClientEvent, Connection, JoinOptions, Link, LocalHost, Problem, SessionView};
use antfront_format::protocol::{Member, Request};
use antfront_server_core::HostSettings;
use antfront_sim::Command;
use bevy::prelude::Resource;

use super::shell::{HostedServer, Shell};

/// Dropping it leaves the game.
#[derive(Resource)]
pub struct Party {
    /// Dropped before the connection, whose replay then ends with the server's last word.
    server: Option<Box<dyn HostedServer>>,
    connection: Box<dyn Connection>,
    /// None in a skirmish.
    options: Option<JoinOptions>,
    /// As of the start of this frame.
    pub(crate) view: Arc<SessionView>,
    /// Held back until the game is drawn, so that the match does not start unseen.
    pub(crate) owes_ready: bool,
    /// Until the game's screen has first shown it.
    pub(crate) is_new: bool,
}

impl Party {
    fn new(connection: Box<dyn Connection>, options: Option<JoinOptions>) -> Self {
        Self { server: None, view: connection.view(), connection, options, owes_ready: false, is_new: true }
    }

    pub fn join(shell: &dyn Shell, options: JoinOptions) -> Self {
        Self::new(shell.join(options.clone()), Some(options))
    }

    pub fn host(shell: &dyn Shell, server: Box<dyn HostedServer>) -> Self {
        let party = Self::join(shell, server.own_seat());
        Self { server: Some(server), ..party }
    }

    /// Against bots, with no socket.
    pub fn solo(settings: HostSettings, name: &str, store: Arc<dyn Store>) -> Self {
        Self::new(Box::new(LocalHost::start(settings, name, store)), None).ready(true)
    }

    /// Says that the player is ready, as soon as the game is drawn.
    pub fn ready(self, owes_ready: bool) -> Self {
        Self { owes_ready, ..self }
    }

    /// Whether the server has let the player in, once that is known.
    pub fn answer(&self) -> Option<Result<(), Problem>> {
        let view = self.connection.view();
        match &view.link {
            Link::Closed(problem) => Some(Err(problem.clone())),
            _ => view.lobby.is_some().then_some(Ok(())),
        }
    }

    /// Leaves on purpose, which ends the game if the player hosts it.
    pub(crate) fn leave(mut self) {
        if let Some(server) = &mut self.server {
            server.end_matches();
        }
    }

    pub(crate) fn refresh(&mut self) {
        self.view = self.connection.view();
    }

    pub(crate) fn events(&self, into: &mut Vec<ClientEvent>) {
        self.connection.events(into);
    }

    pub(crate) fn command(&self, command: Command) {
        self.connection.command(command);
    }

    pub(crate) fn ask(&self, request: Request) {
        self.connection.request(request);
    }

    pub(crate) fn hurry(&self, times: f32) {
        self.connection.hurry(times.into());
    }

    pub(crate) fn server(&self) -> Option<&dyn HostedServer> {
        self.server.as_deref()
    }

    pub(crate) fn options(&self) -> Option<&JoinOptions> {
        self.options.as_ref()
    }

    /// Nobody else can join: there is no lobby or chat, and the menu pauses.
    pub(crate) fn is_solo(&self) -> bool {
        self.options.is_none()
    }

    /// Whether a match is under way.
    pub(crate) fn is_running(&self) -> bool {
        let view = self.connection.view();
        !matches!(view.link, Link::Closed(_)) && view.game.as_ref().is_some_and(|game| game.result.is_none())
    }

    /// Whether leaving would matter to anyone else.
    pub(crate) fn has_company(&self) -> bool {
        !self.is_solo() && !matches!(self.view.link, Link::Closed(_))
    }

    pub(crate) fn me(&self) -> Option<&Member> {
        self.view.lobby.as_ref()?.member(self.view.me?)
    }
}
