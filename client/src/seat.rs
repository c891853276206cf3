//! Lets another program's bot play on a server.

use std::path::PathBuf;
use std::time::Duration;

use antfront_client_core::{ClientEvent, Connection, JoinOptions, SessionView};
use antfront_format::protocol::Invite;
use antfront_shared::{ColonyId, Command, TeamId, World};
use bytemuck::TransparentWrapper;

use crate::home::Home;
use crate::net::Client;

/// A place in an online match, for a bot of your own.
///
/// ```no_run
/// use antfront_shared::{Caste, Command};
///
/// let seat = antfront::Seat::new("localhost", "Homebody");
/// seat.play(|_world, me| vec![Command::Door { chamber: Caste::Soldier, toward: Some(me) }])?;
/// # Ok::<(), antfront::PlayError>(())
/// ```
pub struct Seat {
    invite: String,
    name: String,
    password: Option<String>,
    home: Home,
}

/// Why a match could not be played to its end, in words for a person.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlayError(String);

impl Seat {
    /// `invite` is anything that `antfront join` takes, such as a link. An empty `name` leaves the choice to the
    /// link's `?name`.
    pub fn new(invite: &str, name: &str) -> Self {
        Self { invite: invite.into(), name: name.into(), password: None, home: Home::locate() }
    }

    pub fn password(self, password: &str) -> Self {
        Self { password: Some(password.into()), ..self }
    }

    /// Keeps the replay and the seat's token in this folder, and not in the user's own.
    pub fn home(self, folder: impl Into<PathBuf>) -> Self {
        Self { home: Home::at(folder.into()), ..self }
    }

    /// Joins, plays one match and gives the team that won, if one did.
    ///
    /// `decide` gets the newest world and your colony, at most once a tick. The match does not wait for it. A command
    /// that repeats a chamber's order is not sent, so it may simply return the orders that it wants.
    pub fn play(self, mut decide: impl FnMut(&World, ColonyId) -> Vec<Command>) -> Result<Option<TeamId>, PlayError> {
        let invite = self.invite.parse::<Invite>().map_err(|error| PlayError(error.to_string()))?;
        let invited = JoinOptions::named(invite, Some(self.name).filter(|name| !name.is_empty()), "Bot");
        let options = JoinOptions { password: self.password, ready: true, one_game: true, by_program: true, ..invited };
        let client = Client::join(options, &self.home);
        let mut decided_tick = None;
        loop {
            for event in client.wait_for_events(Duration::from_secs(1)) {
                match event {
                    ClientEvent::Ended(end) => return Ok(end.winner),
                    ClientEvent::Closed(problem) => return Err(PlayError(problem.to_string())),
                    _ => {}
                }
            }
            let view = client.view();
            if let Some(game) = view.game.as_ref().filter(|game| !game.catching_up)
                && let Some(colony) = game.colony
                && decided_tick.replace(game.world.tick()) != Some(game.world.tick())
            {
                for command in decide(World::wrap_ref(&game.world), colony) {
                    if changes_an_order(&client.view(), colony, command) {
                        client.command(command);
                    }
                }
            }
        }
    }
}

/// Whether a command would be obeyed, and would change something once those still on their way have run.
fn changes_an_order(view: &SessionView, colony: ColonyId, command: Command) -> bool {
    let Some(game) = view.game.as_ref().filter(|game| game.world.check(colony, command).is_ok()) else { return false };
    let pending = view.pending.iter().rfind(|pending| pending.chamber() == command.chamber());
    let standing = game.world.colony(colony).chambers[command.chamber()].order;
    pending.map_or(standing, |pending| pending.order()) != command.order()
}
