//! All that a client and a server said to each other, as text with a line for each frame or datagram:
//! `MILLISECONDS client|server frame|datagram HEX`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Utterance {
    /// From the start of the connection.
    pub at: Duration,
    pub from_client: bool,
    pub is_frame: bool,
    pub bytes: Vec<u8>,
}

impl fmt::Display for Utterance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from = if self.from_client { "client" } else { "server" };
        let kind = if self.is_frame { "frame" } else { "datagram" };
        write!(f, "{} {from} {kind} {}", self.at.as_millis(), hex::encode(&self.bytes))
    }
}

impl FromStr for Utterance {
    type Err = Box<dyn std::error::Error>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let [at, from, kind, bytes] = line.split(' ').collect::<Vec<_>>()[..] else { return Err(line.into()) };
        let at = Duration::from_millis(at.parse()?);
        Ok(Self { at, from_client: from == "client", is_frame: kind == "frame", bytes: hex::decode(bytes)? })
    }
}
