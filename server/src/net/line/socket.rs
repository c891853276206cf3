//! The task behind a line that a WebSocket carries. It adds what QUIC has built in: datagrams that give way, a round
//! trip time, and an end after silence.

use std::future::pending;
use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use antfront_format::protocol::{MAX_DATAGRAM_BYTES, Packet, WireError};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{mpsc, watch};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::queue::Queue;
use super::tcp::Meter;
use super::terms::{Breach, Heard, PING_BURST, Side, ping_throttle};

const PING_PERIOD: Duration = Duration::from_secs(1);
/// TCP retries ever more slowly, so a client does better to dial afresh.
const CLIENT_PATIENCE: Duration = Duration::from_secs(10);
/// The server loses little by waiting longer: a player who comes back replaces the old connection.
const SERVER_PATIENCE: Duration = Duration::from_secs(20);
/// For the last bytes in either direction, once one of them has failed or the line is closed.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// A larger message goes in pieces, with a ping after each. The pongs show that a slow link is still taking it.
pub(super) const PIECE_BYTES: usize = 16 << 10;
/// Messages that have been read and not yet taken. Past this, TCP holds the sender back.
const MAX_UNTAKEN: usize = 32;

/// Bytes both ways: a TCP connection, or TLS inside one.
pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

type WebSocket = WebSocketStream<Box<dyn Stream>>;

#[derive(Clone)]
pub(super) struct Socket(Arc<Shared>);

struct Shared {
    side: Side,
    meter: Arc<Meter>,
    opened: Instant,
    /// Zero until the first pong.
    round_trip_micros: AtomicU64,
    /// A newer datagram holds all that an older one did, so only the newest waits.
    datagram: watch::Sender<Vec<u8>>,
    closing: watch::Sender<Option<&'static str>>,
}

impl Socket {
    pub(super) fn open(
        side: Side,
        stream: Box<dyn Stream>,
        meter: Arc<Meter>,
        queue: Queue,
    ) -> (Self, mpsc::Receiver<Result<Heard, Breach>>) {
        let (datagram, datagrams) = watch::channel(Vec::new());
        let (opened, closing) = (Instant::now(), watch::Sender::new(None));
        let shared = Arc::new(Shared { side, meter, opened, round_trip_micros: 0.into(), datagram, closing });
        let (heard, untaken) = mpsc::channel(MAX_UNTAKEN);
        tokio::spawn(Arc::clone(&shared).run(stream, queue, datagrams, heard));
        (Self(shared), untaken)
    }

    pub(super) fn send_datagram(&self, payload: Vec<u8>) {
        self.0.datagram.send_replace(payload);
    }

    pub(super) fn close(&self, reason: &'static str) {
        self.0.closing.send_replace(Some(reason));
    }

    pub(super) fn round_trip(&self) -> Duration {
        Duration::from_micros(self.0.round_trip_micros.load(Ordering::Relaxed))
    }

    pub(super) fn meter(&self) -> &Meter {
        &self.0.meter
    }
}

/// The library's own buffers are 128 KiB each, and it would hoard pongs without end for a peer that never reads.
pub(super) async fn websocket<S: Stream>(side: Side, stream: S, max_message_bytes: usize) -> WebSocketStream<S> {
    let config = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .write_buffer_size(0)
        .max_write_buffer_size(8 * PIECE_BYTES)
        .max_message_size(Some(max_message_bytes))
        .max_frame_size(Some(max_message_bytes));
    let role = if side == Side::Server { Role::Server } else { Role::Client };
    WebSocketStream::from_raw_socket(stream, role, Some(config)).await
}

impl Shared {
    async fn run(
        self: Arc<Self>,
        stream: Box<dyn Stream>,
        queue: Queue,
        datagrams: watch::Receiver<Vec<u8>>,
        heard: mpsc::Sender<Result<Heard, Breach>>,
    ) {
        let (mut sink, source) = websocket(self.side, stream, 1 + self.side.max_frame_bytes()).await.split();
        let (pongs, unsent_pongs) = mpsc::channel(PING_BURST as usize);
        let reading = async {
            if let Err(breach) = self.read(source, &heard, pongs).await {
                heard.send(Err(breach)).await.ok();
                // The writer goes on, so that the other end can be told why.
                pending().await
            }
        };
        let writing = async {
            if self.write(&mut sink, queue, datagrams, unsent_pongs).await.is_err() {
                sleep(LAST_WORDS).await;
            }
        };
        let mut closing = self.closing.subscribe();
        tokio::select! {
            () = reading => {}
            () = writing => {}
            () = self.falls_silent() => return,
            _ = closing.wait_for(Option::is_some) => {}
        }
        drop(heard);
        let reason = closing.borrow().unwrap_or_default();
        let close = Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: reason.into() }));
        let goodbye = async {
            // This is refused if the other end closed first, and then the answer to that is what goes out.
            sink.send(close).await.ok();
            sink.close().await
        };
        timeout(LAST_WORDS, goodbye).await.ok();
    }

    async fn read(
        &self,
        mut source: SplitStream<WebSocket>,
        heard: &mpsc::Sender<Result<Heard, Breach>>,
        pongs: mpsc::Sender<Vec<u8>>,
    ) -> Result<(), Breach> {
        let mut pings = ping_throttle();
        // A server sends a ping with each piece of a snapshot, as fast as the link takes them.
        let mut count_ping =
            || if self.side == Side::Client || pings.allow(Instant::now()) { Ok(()) } else { Err(Breach::Flood) };
        while let Some(message) = source.next().await {
            match message {
                Ok(Message::Binary(bytes)) => match Packet::decode(&bytes)? {
                    Packet::Frame(payload) => drop(heard.send(Ok(Heard::Frame(payload.into()))).await),
                    Packet::Datagram(payload) if payload.len() > MAX_DATAGRAM_BYTES => Err(WireError::Oversized)?,
                    Packet::Datagram(payload) => drop(heard.send(Ok(Heard::Datagram(payload.into()))).await),
                    Packet::Ping(payload) => {
                        count_ping()?;
                        pongs.try_send(Packet::Pong(payload).encode()).ok();
                    }
                    Packet::Pong(_) => count_ping()?,
                },
                // The library answers it.
                Ok(Message::Ping(_)) => count_ping()?,
                Ok(Message::Pong(stamp)) => self.time_round_trip(&stamp),
                Ok(Message::Close(_)) => break,
                Ok(Message::Text(_) | Message::Frame(_)) => Err(WireError::Malformed)?,
                Err(error) => return breach_in(&error).map_or(Ok(()), Err),
            }
        }
        Ok(())
    }

    /// Ends well when every sender is gone.
    async fn write(
        &self,
        sink: &mut SplitSink<WebSocket, Message>,
        mut queue: Queue,
        mut datagrams: watch::Receiver<Vec<u8>>,
        mut pongs: mpsc::Receiver<Vec<u8>>,
    ) -> Result<(), Error> {
        let mut pings = interval(PING_PERIOD);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = pings.tick() => sink.send(Message::Ping(self.micros().to_le_bytes().to_vec().into())).await?,
                Some(pong) = pongs.recv() => sink.send(Message::binary(pong)).await?,
                payload = queue.next() => match payload {
                    Some(payload) => send_in_pieces(sink, Packet::Frame(&payload).encode().into()).await?,
                    None => return Ok(()),
                },
                Ok(()) = datagrams.changed() => {
                    let packet = Packet::Datagram(&datagrams.borrow_and_update()).encode();
                    sink.send(Message::binary(packet)).await?;
                }
            }
        }
    }

    /// Goes by bytes and not by messages, since one message may take a slow link a minute.
    async fn falls_silent(&self) {
        let patience = if self.side == Side::Server { SERVER_PATIENCE } else { CLIENT_PATIENCE };
        let (mut received, mut silence) = (0, Duration::ZERO);
        while silence < patience {
            sleep(PING_PERIOD).await;
            let before = std::mem::replace(&mut received, self.meter.received_bytes());
            silence = if received == before { silence + PING_PERIOD } else { Duration::ZERO };
        }
    }

    /// A timed ping holds the moment at which it was sent.
    fn time_round_trip(&self, stamp: &[u8]) {
        let sent = stamp.try_into().map(u64::from_le_bytes).ok();
        if let Some(sample) = sent.and_then(|sent| self.micros().checked_sub(sent)) {
            let smoothed = match self.round_trip_micros.load(Ordering::Relaxed) {
                0 => sample,
                before => (3 * before + sample) / 4,
            };
            self.round_trip_micros.store(smoothed, Ordering::Relaxed);
        }
    }

    fn micros(&self) -> u64 {
        self.opened.elapsed().as_micros() as u64
    }
}

async fn send_in_pieces(sink: &mut SplitSink<WebSocket, Message>, mut message: Bytes) -> Result<(), Error> {
    let mut kind = OpCode::Data(Data::Binary);
    while message.len() > PIECE_BYTES {
        sink.send(Message::Frame(Frame::message(message.split_to(PIECE_BYTES), kind, false))).await?;
        sink.send(Message::Ping(Bytes::new())).await?;
        kind = OpCode::Data(Data::Continue);
    }
    sink.send(Message::Frame(Frame::message(message, kind, true))).await
}

/// None for a connection that merely broke.
fn breach_in(error: &Error) -> Option<Breach> {
    match error {
        Error::Capacity(_) => Some(WireError::Oversized.into()),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => None,
        Error::Protocol(_) | Error::Utf8(_) => Some(WireError::Malformed.into()),
        Error::Io(error) if error.kind() == ErrorKind::QuotaExceeded => Some(Breach::Flood),
        _ => None,
    }
}
