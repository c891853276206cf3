//! A WebSocket used as a plain stream of bytes, so that TLS can run inside it and pass whatever passes HTTP.

use std::future::ready;
use std::io::{self, ErrorKind};

use futures_util::{SinkExt, StreamExt, TryStreamExt};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use tokio_util::io::{CopyToBytes, SinkWriter, StreamReader};

use super::socket::{PIECE_BYTES, Stream, websocket};
use super::terms::Side;

/// Where a server takes pinned TLS.
pub const PINNED_PATH: &str = "/_/pinned";
/// Marks a refusal in HTTP as the game's own, and not that of a proxy or of another program.
pub const REFUSAL_HEADER: &str = "antfront-refusal";

/// Room for a piece, and what TLS adds to it.
const MAX_MESSAGE_BYTES: usize = 4 * PIECE_BYTES;

/// `stream` has been through WebSocket's opening handshake. The boundaries of its messages mean nothing.
pub async fn tunnel(side: Side, stream: impl Stream) -> impl Stream {
    let (sink, source) = websocket(side, stream, MAX_MESSAGE_BYTES).await.split();
    let incoming = source.map_err(io_error).try_filter_map(|message| {
        ready(match message {
            Message::Binary(bytes) => Ok(Some(bytes)),
            Message::Text(_) => Err(ErrorKind::InvalidData.into()),
            _ => Ok(None),
        })
    });
    let outgoing = sink.sink_map_err(io_error).with(|bytes: Bytes| ready(io::Result::Ok(Message::Binary(bytes))));
    tokio::io::join(StreamReader::new(incoming), SinkWriter::new(CopyToBytes::new(outgoing)))
}

fn io_error(error: Error) -> io::Error {
    match error {
        Error::Io(error) => error,
        other => io::Error::other(other),
    }
}
