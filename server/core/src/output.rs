//! What the hub and the rooms ask their shell to do. It must keep the order: a tick is written before it is sent.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use antfront_format::protocol::{Dismissal, GameId, ListedMatch, ListedResult, MatchCode, MemberId, ServerMessage};
use antfront_format::replay::End;
use antfront_format::secret::Digest;
use antfront_sim::{ColonyId, TICKS_PER_SECOND, TeamId};
use serde::Serialize;

use crate::input::{Opening, RoomInput};
use crate::moderation::{Bans, ChatCommand};
use crate::peer::PeerId;
use crate::stored::{ParkedGame, SavedGame};

#[derive(Clone, Debug)]
pub enum HubOutput {
    /// Start a room.
    Open(Opening),
    ToRoom(MatchCode, RoomInput),
    /// Drop a room: it is empty, and nothing is on its way there.
    Close(MatchCode),
    Write(HubWrite),
    Presence(Presence),
    /// The server has done what it was started for.
    Finished,
}

#[derive(Clone, Debug)]
pub enum HubWrite {
    Bans(Bans),
    NextId(u64),
    /// Nobody can go on with this parked game any more. Its replay stays.
    ForgetParked(GameId),
    Draining(bool),
    /// Add this to the log of who did what.
    Deed(Deed),
}

#[derive(Clone, Debug)]
pub struct Deed {
    pub unix: i64,
    pub by: String,
    /// A moderator's.
    pub key: Option<Digest>,
    pub what: String,
}

/// Someone has connected to a room, or is no longer connected.
#[derive(Clone, Debug)]
pub struct Presence {
    pub has_joined: bool,
    pub code: MatchCode,
    pub name: String,
    pub key: Digest,
}

/// Who began a game, and where.
#[derive(Clone, Debug, Default)]
pub struct LineUp {
    pub map: String,
    pub players: Vec<Contestant>,
    /// Its result goes on the front page.
    pub(crate) is_listed: bool,
}

impl LineUp {
    /// None if the match is private.
    pub fn listed_result(&self, end: End, ended_unix: i64) -> Option<ListedResult> {
        let names = |has_won: bool| {
            let chosen = self.players.iter().filter(|player| (Some(player.team) == end.winner) == has_won);
            chosen.map(|player| format!("{}{}", player.name, if player.bot { " (bot)" } else { "" })).collect()
        };
        self.is_listed.then(|| ListedResult {
            ended_unix,
            map: self.map.clone(),
            seconds: end.tick / TICKS_PER_SECOND,
            winners: names(true),
            others: names(false),
            replay: None,
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Contestant {
    pub name: String,
    /// The server's own bots have none.
    pub key: Option<Digest>,
    pub team: TeamId,
    pub bot: bool,
}

/// A command from the chat.
#[derive(Clone, Debug, PartialEq)]
pub struct Typed {
    pub(crate) member: MemberId,
    pub(crate) name: String,
    /// The one that this connection has shown.
    pub(crate) key: Digest,
    /// It came over plain HTTP.
    pub(crate) is_overheard: bool,
    pub(crate) command: ChatCommand,
}

#[derive(Clone, Debug)]
pub enum RoomOutput {
    /// The client's protocol has this message.
    Send(PeerId, Box<ServerMessage>),
    Datagram(PeerId, Vec<u8>),
    /// Send this reason, and close the connection once it has arrived.
    Dismiss(PeerId, Dismissal),
    Write(RoomWrite),
    Event(RoomEvent),
    /// For `Hub::handle_report`.
    Report(Report),
}

#[derive(Clone, Debug)]
pub enum RoomWrite {
    /// Start a new replay file.
    NewReplay,
    Append(Vec<u8>),
    /// Store this beside the replay, for a restart.
    Save(SavedGame),
    /// Store this beside the replay in place of the saved game, and close the replay.
    Park(ParkedGame),
    /// A restart has nothing left to do for this room.
    Forget,
}

/// Something for the host's log or metrics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomEvent {
    Started,
    Resumed {
        tick: u32,
    },
    Parked {
        tick: u32,
    },
    /// The replay is complete.
    Ended(End),
    Refused(&'static str),
    Rejoin,
    Repair,
    LateTicks(u32),
}

/// What a room tells the hub.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Summary(Summary),
    /// A game is over, and its clients know it or have been given their chance to.
    Settled,
    Typed(Typed),
    AsksToPark,
    Parked(ParkedGame),
    /// Nothing is left in the room, after this many joins. The hub closes it unless another is on its way.
    Vacant {
        joins: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// Of the game being played, if there is one.
    pub(crate) tick: Option<u32>,
    pub(crate) people: Vec<PersonSummary>,
    /// Of everyone for whom the room keeps a place or a result.
    pub(crate) tokens: Vec<Digest>,
    /// None if the match is private.
    pub(crate) listed: Option<ListedMatch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PersonSummary {
    pub(crate) member: MemberId,
    pub(crate) name: String,
    /// The one that they last showed, and the one that they first had this place under.
    pub(crate) key: Digest,
    pub(crate) first_key: Digest,
    pub(crate) colony: Option<ColonyId>,
    /// None while they are away.
    pub(crate) address: Option<SocketAddr>,
}

/// A room's outputs. Every message passes through here, so that no client is sent what it cannot decode.
#[derive(Debug, Default)]
pub(crate) struct Outputs {
    queue: VecDeque<RoomOutput>,
    protocols: BTreeMap<PeerId, u32>,
}

impl Outputs {
    pub(crate) fn add_peer(&mut self, peer: PeerId, protocol: u32) {
        self.protocols.insert(peer, protocol);
    }

    pub(crate) fn remove_peer(&mut self, peer: PeerId) {
        self.protocols.remove(&peer);
    }

    /// A client does without a message that its protocol lacks.
    pub(crate) fn send(&mut self, peer: PeerId, message: ServerMessage) {
        if self.protocols.get(&peer).is_some_and(|&protocol| protocol >= message.first_protocol()) {
            self.queue.push_back(RoomOutput::Send(peer, Box::new(message)));
        }
    }

    pub(crate) fn datagram(&mut self, peer: PeerId, bytes: Vec<u8>) {
        self.queue.push_back(RoomOutput::Datagram(peer, bytes));
    }

    /// A client that does not know the reason is given it in words, and then the nearest that it does know.
    pub(crate) fn dismiss(&mut self, peer: PeerId, why: Dismissal) {
        let Some(known) = self.protocols.get(&peer).map(|&protocol| why.in_protocol(protocol)) else { return };
        if known != why {
            self.send(peer, ServerMessage::Notice(why.to_string()));
        }
        self.queue.push_back(RoomOutput::Dismiss(peer, known));
        self.remove_peer(peer);
    }

    pub(crate) fn write(&mut self, write: RoomWrite) {
        self.queue.push_back(RoomOutput::Write(write));
    }

    pub(crate) fn event(&mut self, event: RoomEvent) {
        self.queue.push_back(RoomOutput::Event(event));
    }

    pub(crate) fn report(&mut self, report: Report) {
        self.queue.push_back(RoomOutput::Report(report));
    }

    pub(crate) fn pop(&mut self) -> Option<RoomOutput> {
        self.queue.pop_front()
    }
}
