//! One connection's way in: a greeting, a join, and then messages for its room. It stops a flood on the way.

use antfront_format::protocol::{
    ClientMessage, Dismissal, Greeting, Join, Version, decode_client_datagram, decode_client_message,
};
use web_time::Instant;

use crate::input::RoomInput;
use crate::peer::PeerId;
use crate::throttle::Throttle;

/// A client sends at most 100 datagrams a second.
const DATAGRAMS_PER_SECOND: u32 = 300;
/// Enough to drag a slider in the lobby.
const MESSAGES_PER_SECOND: u32 = 100;
/// What a stalled link or server may deliver at once.
const BURST_SECONDS: u32 = 3;

/// What a shell is to do with a frame.
#[derive(Debug)]
pub enum Incoming {
    /// Send this as the first frame.
    Greeted(Greeting),
    /// Send `answer`, and hang up: the client could read nothing else of ours.
    OtherVersion { answer: Greeting, theirs: Greeting },
    /// For `Hub::join`.
    Join(Version, Box<Join>),
    /// For the room that it joined.
    Input(RoomInput),
    /// For the room too, and then hang up.
    Last(RoomInput),
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    New,
    Greeted(Version),
    Joined(Version),
}

#[derive(Debug)]
pub struct Gate {
    peer: PeerId,
    stage: Stage,
    datagrams: Throttle,
    messages: Throttle,
}

impl Gate {
    pub fn new(peer: PeerId, now: Instant) -> Self {
        let throttle = |rate| Throttle::per_second(rate, rate * BURST_SECONDS, now);
        let (datagrams, messages) = (throttle(DATAGRAMS_PER_SECOND), throttle(MESSAGES_PER_SECOND));
        Self { peer, stage: Stage::New, datagrams, messages }
    }

    /// Takes one frame's payload.
    pub fn frame(&mut self, now: Instant, bytes: &[u8]) -> Result<Incoming, Dismissal> {
        if !self.messages.allow(now) {
            return Err(Dismissal::Flood);
        }
        match self.stage {
            Stage::New => Ok(self.greet(Greeting::decode(bytes)?)),
            Stage::Greeted(version) => {
                let ClientMessage::Join(join) = decode_client_message(bytes)? else { return Err(Dismissal::Malformed) };
                self.stage = Stage::Joined(version);
                Ok(Incoming::Join(version, join))
            }
            Stage::Joined(version) => match decode_client_message(bytes)? {
                ClientMessage::Join(_) => Err(Dismissal::Malformed),
                ClientMessage::Request(request) if request.first_protocol() > version.protocol => {
                    Err(Dismissal::Malformed)
                }
                ClientMessage::Leave => Ok(Incoming::Last(RoomInput::Message(self.peer, ClientMessage::Leave))),
                message => Ok(Incoming::Input(RoomInput::Message(self.peer, message))),
            },
        }
    }

    /// Gives nothing for a datagram that has overtaken the join.
    pub fn datagram(&mut self, now: Instant, bytes: &[u8]) -> Result<Option<RoomInput>, Dismissal> {
        if !self.datagrams.allow(now) {
            return Err(Dismissal::Flood);
        }
        let datagram = decode_client_datagram(bytes)?;
        Ok(matches!(self.stage, Stage::Joined(_)).then_some(RoomInput::Datagram(self.peer, datagram)))
    }

    /// Whether the client has been given a greeting, which must come before any other frame.
    pub fn has_greeted(&self) -> bool {
        !matches!(self.stage, Stage::New)
    }

    fn greet(&mut self, theirs: Greeting) -> Incoming {
        let answer = theirs.answer();
        let Some(version) = theirs.version() else { return Incoming::OtherVersion { answer, theirs } };
        self.stage = Stage::Greeted(version);
        Incoming::Greeted(answer)
    }
}
