//! What a server sends on a connection's one stream, after the greetings.

use antfront_sim::{ColonyId, MAX_COLONIES, Point, TeamId, codec};
use serde::{Deserialize, Serialize};

use super::{
    Audience, Dismissal, GameId, Lobby, LobbyRevision, MAX_SERVER_FRAME_BYTES, MemberId, ReplayKey, SPEEDS, Span,
    Terms, WireError, clean_chat, clean_name,
};
use crate::replay::{End, Note};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    Welcome(Welcome),
    /// The last message on a connection.
    Dismissed(Dismissal),
    Lobby(Lobby),
    /// The one way into a game: at its start, as a late spectator, or on a rejoin.
    Enter(Entrance),
    /// The log up to an entrance's snapshot, for the client's replay.
    History(Span),
    /// Ticks that would not fit in a datagram, or that must not be lost.
    Backlog(Span),
    /// The answer to `WantSnapshot`. The log up to it has been sent already.
    Snapshot(Vec<u8>),
    Standing(Standing),
    /// The result, with the notes since the last tick. The log up to it has been sent already.
    Ended(End, Vec<Note>),
    CommandRefused {
        number: u32,
        why: String,
    },
    /// Why a request was not carried out.
    Notice(String),
    Chat(ChatLine),
    Ping {
        colony: ColonyId,
        at: Point,
    },
    /// Follows the first lobby, and any lobby in which it has changed.
    Revision(LobbyRevision),
    ParkVote(ParkVote),
    /// Goes before the first lobby, and before any lobby in which it has changed.
    Terms(Box<Terms>),
    /// Follows an entrance, if the host shares replays. It makes a link to this game's.
    ReplayKey(ReplayKey),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub member: MemberId,
    pub colony: Option<ColonyId>,
    /// The token was known.
    pub returning: bool,
    /// An `Enter` follows.
    pub entering: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrance {
    pub game: GameId,
    pub started_unix: i64,
    pub speed: f64,
    pub colony: Option<ColonyId>,
    pub standing: Standing,
    pub past: Past,
    pub snapshot: Vec<u8>,
}

/// How a client's replay gets from where it is to an entrance's snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Past {
    /// No `History` follows: a new replay starts at the snapshot.
    None,
    /// The client's log is right, and `History` continues it.
    Missed,
    /// `History` starts from tick 0, in a new replay.
    Whole,
}

/// Who plays each colony, and whether the match is paused. Neither is part of the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// One for each colony.
    pub players: Vec<Player>,
    pub pause: Pause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub team: TeamId,
    /// A bot had this seat from the start.
    pub bot: bool,
    pub control: Control,
}

/// Who is playing a colony now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Person,
    /// Nobody: the player has dropped, and the grace period is running.
    Away,
    Bot,
    Resigned,
}

/// The countdown before a match is a pause that needs no votes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub paused: bool,
    pub votes: Vec<MemberId>,
    pub needed: u8,
    /// What is left of the match's budget. A lone player has none.
    pub seconds_left: Option<u32>,
}

impl Pause {
    /// The seconds until the match begins, if that is what it waits for.
    pub fn countdown(&self) -> Option<u32> {
        self.seconds_left.filter(|_| self.paused && self.needed == 0)
    }
}

/// Who wants to stop the match and finish it another day. Each entrance starts with nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ParkVote {
    pub votes: Vec<MemberId>,
    pub needed: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Nobody, when the server says it.
    pub from: Option<String>,
    pub colony: Option<ColonyId>,
    pub audience: Audience,
    pub text: String,
}

/// Decodes a server's frame, cleans the text in it and checks its ranges: a client need not trust its host.
pub fn decode_server_message(bytes: &[u8]) -> Result<ServerMessage, WireError> {
    let mut message = codec::decode::<ServerMessage, MAX_SERVER_FRAME_BYTES>(bytes)?;
    message.clean();
    if message.is_sound() { Ok(message) } else { Err(WireError::Malformed) }
}

impl ServerMessage {
    /// The oldest protocol that has this message.
    pub fn first_protocol(&self) -> u32 {
        match self {
            Self::Revision(_) | Self::ParkVote(_) | Self::Terms(_) | Self::ReplayKey(_) => 2,
            Self::Dismissed(why) if why.in_protocol(1) != *why => 2,
            _ => 1,
        }
    }

    fn clean(&mut self) {
        let name = |name: &mut String| *name = clean_name(name);
        match self {
            Self::Lobby(lobby) => lobby.members.iter_mut().for_each(|member| name(&mut member.name)),
            Self::Enter(Entrance { standing, .. }) | Self::Standing(standing) => {
                standing.players.iter_mut().for_each(|player| name(&mut player.name));
            }
            Self::Notice(text) | Self::CommandRefused { why: text, .. } => *text = clean_chat(text),
            Self::Terms(terms) => terms.clean(),
            Self::Chat(line) => {
                if let Some(from) = &mut line.from {
                    name(from);
                }
                line.text = clean_chat(&line.text);
            }
            _ => {}
        }
    }

    fn is_sound(&self) -> bool {
        let exists = |colony: ColonyId| colony.index() < MAX_COLONIES;
        let is_team = |team: TeamId| (1..=MAX_COLONIES).contains(&usize::from(team.0));
        let has_teams = |standing: &Standing| standing.players.iter().all(|player| is_team(player.team));
        match self {
            Self::Welcome(Welcome { colony, .. }) | Self::Chat(ChatLine { colony, .. }) => colony.is_none_or(exists),
            Self::Ping { colony, .. } => exists(*colony),
            Self::Lobby(lobby) => lobby.seats.len() <= MAX_COLONIES && lobby.teams().into_iter().all(is_team),
            Self::Enter(entrance) => {
                SPEEDS.contains(&entrance.speed)
                    && has_teams(&entrance.standing)
                    && entrance.colony.is_none_or(|colony| colony.index() < entrance.standing.players.len())
            }
            Self::Standing(standing) => has_teams(standing),
            Self::Terms(terms) => terms.is_sound(),
            Self::Ended(end, _) => end.winner.is_none_or(is_team),
            Self::History(span) | Self::Backlog(span) => span.is_sound(),
            _ => true,
        }
    }
}
