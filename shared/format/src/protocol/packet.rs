//! One message on a WebSocket, or one WebTransport datagram: a tag byte, then what QUIC would carry on its stream or in
//! a datagram.

use super::WireError;

pub const MAX_PING_BYTES: usize = 8;

const FRAME: u8 = 0;
const DATAGRAM: u8 = 1;
const PING: u8 = 2;
const PONG: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packet<'a> {
    /// One whole frame's payload, with no length before it. The first each way is the greeting.
    Frame(&'a [u8]),
    Datagram(&'a [u8]),
    /// Asks for a pong with the same bytes, at most [`MAX_PING_BYTES`]. A page cannot send WebSocket's own pings.
    Ping(&'a [u8]),
    Pong(&'a [u8]),
}

impl<'a> Packet<'a> {
    pub fn encode(self) -> Vec<u8> {
        let (tag, payload) = match self {
            Self::Frame(payload) => (FRAME, payload),
            Self::Datagram(payload) => (DATAGRAM, payload),
            Self::Ping(payload) => (PING, payload),
            Self::Pong(payload) => (PONG, payload),
        };
        [&[tag], payload].concat()
    }

    /// The sizes of frames and datagrams depend on who sends them, so the caller checks those.
    pub fn decode(message: &'a [u8]) -> Result<Self, WireError> {
        match message {
            [FRAME, payload @ ..] => Ok(Self::Frame(payload)),
            [DATAGRAM, payload @ ..] => Ok(Self::Datagram(payload)),
            [PING | PONG, payload @ ..] if payload.len() > MAX_PING_BYTES => Err(WireError::Oversized),
            [PING, payload @ ..] => Ok(Self::Ping(payload)),
            [PONG, payload @ ..] => Ok(Self::Pong(payload)),
            _ => Err(WireError::Malformed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_packet_is_its_tag_and_then_its_payload() {
        let packets = [Packet::Frame(b"ab"), Packet::Datagram(b"ab"), Packet::Ping(b"ab"), Packet::Pong(b"ab")];
        for (tag, packet) in (0..).zip(packets) {
            assert_eq!(packet.encode(), [tag, b'a', b'b']);
            assert_eq!(Packet::decode(&packet.encode()), Ok(packet));
        }
    }

    #[test]
    fn an_empty_message_an_unknown_tag_and_a_long_ping_are_refused() {
        assert_eq!(Packet::decode(&[]), Err(WireError::Malformed));
        assert_eq!(Packet::decode(&[4, 0]), Err(WireError::Malformed));
        assert_eq!(Packet::decode(&[PING; 1 + MAX_PING_BYTES]), Ok(Packet::Ping(&[PING; MAX_PING_BYTES])));
        assert_eq!(Packet::decode(&[PING; 2 + MAX_PING_BYTES]), Err(WireError::Oversized));
    }
}
