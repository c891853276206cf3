//! What a room tells the hub. The shell carries it there unread.

use std::net::SocketAddr;

use antfront_format::protocol::{ListedMatch, MemberId};
use antfront_format::secret::Digest;
use antfront_sim::ColonyId;

use crate::moderation::ChatCommand;
use crate::stored::ParkedGame;

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Summary(Summary),
    /// A game is over, and its clients know it or have been given their chance to.
    Settled,
    Command(TypedCommand),
    AsksToPark,
    Parked(ParkedGame),
    /// Nothing is left in the room, after this many joins. The hub closes it unless another is on its way.
    Vacant {
        joins: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The tick of the game being played, if there is one.
    pub(crate) tick: Option<u32>,
    pub(crate) people: Vec<PersonSummary>,
    /// The tokens of everyone for whom the room keeps a place or a result.
    pub(crate) tokens: Vec<Digest>,
    /// None if the match is private.
    pub(crate) listed: Option<ListedMatch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PersonSummary {
    pub(crate) member: MemberId,
    pub(crate) name: String,
    /// The key that they last showed, and the key that they first had this place under.
    pub(crate) key: Digest,
    pub(crate) first_key: Digest,
    pub(crate) colony: Option<ColonyId>,
    /// None while they are away.
    pub(crate) address: Option<SocketAddr>,
}

/// A command from the chat.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedCommand {
    pub(crate) member: MemberId,
    pub(crate) name: String,
    /// The key that this connection has shown.
    pub(crate) key: Digest,
    /// Others on the network could have read the key, so it proves nothing.
    pub(crate) is_over_plain_http: bool,
    pub(crate) command: ChatCommand,
}
