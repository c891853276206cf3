//! What both ends of a connection do alike.

use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::{FrameReader, MAX_DATAGRAM_BYTES, WireError};
use quinn::{RecvStream, TransportConfig, VarInt};
use rustls::crypto::CryptoProvider;

use super::window::{MAX_WINDOW_BYTES, Windows};

/// Far shorter than QUIC's usual, whose probes back off until a link that is well again lies unused for many
/// seconds. Dialling afresh is quicker.
const IDLE_TIMEOUT_MS: u32 = 5000;
/// On a quiet connection, the answer to a ping is also the quickest sign that a message was lost.
const KEEP_ALIVE: Duration = Duration::from_millis(250);

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds everywhere with a C compiler alone")]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// `incoming_streams` is 1 for a server and 0 for a client.
pub fn settings(incoming_streams: u32, receive_window_bytes: u32) -> Arc<TransportConfig> {
    Arc::new(settings_to_change(incoming_streams, receive_window_bytes))
}

pub(super) fn settings_to_change(incoming_streams: u32, receive_window_bytes: u32) -> TransportConfig {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(incoming_streams.into())
        .max_concurrent_uni_streams(0u32.into())
        .stream_receive_window(receive_window_bytes.into())
        .receive_window(receive_window_bytes.into())
        .send_window(2 * MAX_WINDOW_BYTES)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        // A newer datagram holds all that an older one did, so the older are not worth queueing.
        .datagram_send_buffer_size(2 * MAX_DATAGRAM_BYTES + 200)
        .datagram_receive_buffer_size(Some(32 * MAX_DATAGRAM_BYTES))
        .congestion_controller_factory(Arc::new(Windows));
    config
}

/// The frames that come in on a stream.
pub struct Frames {
    stream: RecvStream,
    reader: FrameReader,
}

impl Frames {
    pub fn new(stream: RecvStream, max_bytes: usize) -> Self {
        Self { stream, reader: FrameReader::new(max_bytes) }
    }

    /// None once the stream or its connection has ended. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>, WireError> {
        loop {
            if let Some(frame) = self.reader.pop()? {
                return Ok(Some(frame));
            }
            match self.stream.read_chunk(usize::MAX, true).await {
                Ok(Some(chunk)) => self.reader.push(&chunk.bytes),
                Ok(None) | Err(_) => return Ok(None),
            }
        }
    }
}
