//! The server's end of a browser's WebTransport session. Its one stream is like QUIC's, and each datagram is a packet.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{Packet, WireError};
use antfront_server_core::Throttle;
use quinn::{Connection, RecvStream, SendStream};
use web_transport_proto::http::StatusCode;
use web_transport_proto::{ConnectRequest, ConnectResponse, Frame, Settings, VarInt};

use super::terms::{Breach, Heard, ping_throttle};

pub(crate) const HTTP3_ALPN: &[u8] = b"h3";
/// The request that opens the session, and the game's own.
pub(crate) const TWO_WAY_STREAMS: u32 = 2;
/// HTTP/3's settings, and two for compressing headers, which stay unused.
pub(crate) const ONE_WAY_STREAMS: u32 = 3;

/// Sends packets, each behind the number of the session.
#[derive(Clone)]
pub(super) struct Packets {
    connection: Connection,
    prefix: Arc<[u8]>,
}

pub(super) struct Session {
    pub(super) packets: Packets,
    pings: Throttle,
    /// A browser ends the session if one of these is closed.
    _held: [(SendStream, RecvStream); 2],
}

impl Session {
    /// Answers the browser's request, and gives the stream that its page then opens.
    pub(super) async fn accept(
        connection: &Connection,
        is_welcome: impl FnOnce(&ConnectRequest) -> bool,
    ) -> io::Result<(Self, (SendStream, RecvStream))> {
        let (mut settings, mut ours) = (Settings::default(), connection.open_uni().await?);
        settings.enable_webtransport(1);
        settings.write(&mut ours).await.map_err(io::Error::other)?;
        let mut theirs = connection.accept_uni().await?;
        Settings::read(&mut theirs).await.map_err(io::Error::other)?;

        let (mut answer, mut request) = connection.accept_bi().await?;
        let is_welcome = is_welcome(&ConnectRequest::read(&mut request).await.map_err(io::Error::other)?);
        let status = if is_welcome { StatusCode::OK } else { StatusCode::FORBIDDEN };
        ConnectResponse::new(status).write(&mut answer).await.map_err(io::Error::other)?;
        if !is_welcome {
            answer.finish()?;
            answer.stopped().await?;
            return Err(ErrorKind::PermissionDenied.into());
        }

        let id = u64::from(request.id());
        let (send, mut receive) = connection.accept_bi().await?;
        for expected in [Frame::WEBTRANSPORT.0.into_inner(), id] {
            if VarInt::read(&mut receive).await.map_err(io::Error::other)?.into_inner() != expected {
                return Err(ErrorKind::InvalidData.into());
            }
        }
        let mut prefix = Vec::new();
        VarInt::from_u64(id / 4).map_err(io::Error::other)?.encode(&mut prefix);
        let packets = Packets { connection: connection.clone(), prefix: prefix.into() };
        Ok((Self { packets, pings: ping_throttle(), _held: [(ours, theirs), (answer, request)] }, (send, receive)))
    }

    /// None for a ping, which is answered here.
    pub(super) fn hear(&mut self, datagram: &[u8]) -> Result<Option<Heard>, Breach> {
        match Packet::decode(datagram.strip_prefix(&*self.packets.prefix).ok_or(WireError::Malformed)?)? {
            Packet::Datagram(payload) => return Ok(Some(Heard::Datagram(payload.into()))),
            Packet::Ping(_) if !self.pings.allow(Instant::now()) => return Err(Breach::Flood),
            Packet::Ping(payload) => self.packets.send(Packet::Pong(payload)),
            Packet::Frame(_) | Packet::Pong(_) => Err(WireError::Malformed)?,
        }
        Ok(None)
    }
}

impl Packets {
    pub(super) fn send(&self, packet: Packet) {
        self.connection.send_datagram([&*self.prefix, &packet.encode()].concat().into()).ok();
    }
}
