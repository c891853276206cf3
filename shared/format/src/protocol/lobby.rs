//! Who is in a match's room, and what they will play.

use serde::{Deserialize, Serialize};

use super::MatchCode;
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, MapKind, Percent, TeamId};

/// A person in a room. It outlasts a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u64);

/// One game played in a room. A rematch has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl GameId {
    /// The short form that datagrams carry.
    pub fn tag(self) -> u16 {
        self.0 as u16
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub ready: bool,
    pub connected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    Open,
    Person(MemberId),
    Bot(Strategy),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub team: TeamId,
    pub holder: Holder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub code: MatchCode,
    pub owner: Option<MemberId>,
    pub members: Vec<Member>,
    /// One for each colony, in order.
    pub seats: Vec<Seat>,
    /// A map that protocol 1 lacks is given here as the meadow. `Terms` names the real one.
    pub map: MapKind,
    pub seed: u64,
    pub time_limit_seconds: u32,
    pub playing: bool,
}

/// Which revision of the rules a room plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyRevision {
    pub revision: u32,
    /// The newest that the server would play.
    pub newest: u32,
    /// The players who have nothing newer than `revision`, if that is not the newest.
    pub held_back_by: Vec<MemberId>,
}

/// The owner may make any of these changes, and anyone may choose their own team and colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LobbyEdit {
    Map(MapKind),
    Seed(u64),
    TimeLimit(u32),
    AddSeat,
    RemoveSeat(ColonyId),
    /// Gives a seat to a bot, or opens it.
    Bot(ColonyId, Option<Strategy>),
    Team(ColonyId, TeamId),
    /// By its place in the list of the lobby's `Terms`.
    ListedMap(u8),
    /// Likewise. None goes back to a plain match.
    Challenge(Option<u8>),
    Handicap(ColonyId, Percent),
    /// By its place in the list of the lobby's `Terms`.
    Size(u8),
    /// From 0 to 7. A bot or an open seat that has it gets this seat's in return.
    Colour(ColonyId, u8),
    /// Whether the server's front page shows this match and its results.
    Listed(bool),
}

impl Holder {
    /// The first of `seats` that is held so.
    pub fn find_in(self, seats: &[Seat]) -> Option<ColonyId> {
        seats.iter().position(|seat| seat.holder == self).map(|index| ColonyId(index as u8))
    }
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn seat_of(&self, id: MemberId) -> Option<ColonyId> {
        Holder::Person(id).find_in(&self.seats)
    }

    pub fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| self.seat_of(member.id).is_none())
    }

    pub fn teams(&self) -> Vec<TeamId> {
        self.seats.iter().map(|seat| seat.team).collect()
    }

    /// Whether two people play against each other, and no person is on a third team. Neither can judge the other.
    pub fn are_sole_rivals(&self, one: MemberId, other: MemberId) -> bool {
        let team_of = |member| self.seat_of(member).map(|colony| self.seats[colony.index()].team);
        let Some((ours, theirs)) = team_of(one).zip(team_of(other)) else { return false };
        let mut people = self.seats.iter().filter(|seat| matches!(seat.holder, Holder::Person(_)));
        ours != theirs && people.all(|seat| seat.team == ours || seat.team == theirs)
    }
}
