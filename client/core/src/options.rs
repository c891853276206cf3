//! What a client is started with.

use antfront_format::protocol::{Invite, MatchCode, Wishes};
use antfront_sim::bots::Strategy;

#[derive(Clone, Debug, PartialEq)]
pub struct JoinOptions {
    pub invite: Invite,
    pub name: String,
    pub password: Option<String>,
    pub watch: bool,
    /// Be ready without being asked, until the first game starts.
    pub ready: bool,
    /// Give the seat up when the game ends, and take no part in a rematch.
    pub one_game: bool,
    /// A built-in bot gives the commands.
    pub autopilot: Option<Strategy>,
    /// Nothing draws or reads the match. So no story is kept, and a view has the first world until the match ends.
    pub is_unseen: bool,
    /// Someone's own program gives the commands.
    pub by_program: bool,
    /// Store the seat's token, so that the seat can be taken back after a crash.
    pub remember: bool,
    /// Come back to a remembered game, or else fail.
    pub only_rejoin: bool,
    /// Flip a bit of the world after each of these ticks, to show that it is repaired.
    pub corrupt_at: Vec<u32>,
}

impl JoinOptions {
    /// A link's `?ready` and `?watch` apply. They are this visit's alone, so the invite that is kept has none.
    pub fn new(mut invite: Invite, name: impl Into<String>) -> Self {
        let Wishes { ready, watch, .. } = std::mem::take(&mut invite.wishes);
        Self {
            invite,
            name: name.into(),
            password: None,
            watch,
            ready,
            one_game: false,
            autopilot: None,
            is_unseen: false,
            by_program: false,
            remember: true,
            only_rejoin: false,
            corrupt_at: Vec::new(),
        }
    }

    /// Under the name that was `chosen`, or else the link's `?name`, or else the `usual` one.
    pub fn named(invite: Invite, chosen: Option<String>, usual: &str) -> Self {
        let name = chosen.or_else(|| invite.wishes.name.clone()).unwrap_or_else(|| usual.into());
        Self::new(invite, name)
    }

    pub fn code(&self) -> MatchCode {
        self.invite.code.clone().unwrap_or_default()
    }
}
