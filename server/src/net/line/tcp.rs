//! A TCP connection that is tuned for play, and counts its bytes.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Instant;

use antfront_server_core::Throttle;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::terms::Side;

/// Twice what a client sends if every datagram is full. It bounds floods that never add up to a message, such as
/// empty WebSocket frames or TLS records.
const CLIENT_KIB_PER_SECOND: u32 = 256;
const CLIENT_BURST_KIB: u32 = 1024;

#[derive(Debug, Default)]
pub struct Meter {
    sent: AtomicU64,
    received: AtomicU64,
}

impl Meter {
    pub(crate) fn sent_bytes(&self) -> u64 {
        self.sent.load(Ordering::Relaxed)
    }

    pub(crate) fn received_bytes(&self) -> u64 {
        self.received.load(Ordering::Relaxed)
    }
}

/// On the server's side, reading fails with [`ErrorKind::QuotaExceeded`] once the client has sent too much.
pub struct Metered {
    stream: TcpStream,
    meter: Arc<Meter>,
    allowance: Option<Throttle>,
}

impl Metered {
    pub fn new(side: Side, stream: TcpStream) -> (Self, Arc<Meter>) {
        stream.set_nodelay(true).ok();
        // The system would take megabytes that the link cannot, and stale datagrams could not be dropped from those.
        #[cfg(any(target_os = "linux", target_os = "android"))]
        socket2::SockRef::from(&stream).set_tcp_notsent_lowat(16 << 10).ok();
        let allowance = Throttle::per_second(CLIENT_KIB_PER_SECOND, CLIENT_BURST_KIB, Instant::now());
        let meter = Arc::new(Meter::default());
        (Self { stream, meter: Arc::clone(&meter), allowance: (side == Side::Server).then_some(allowance) }, meter)
    }
}

impl AsyncRead for Metered {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let filled = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        let count = (buffer.filled().len() - filled) as u64;
        let before = self.meter.received.fetch_add(count, Ordering::Relaxed);
        let mut new_kib = before / 1024..(before + count) / 1024;
        if self.allowance.as_mut().is_some_and(|allowance| !new_kib.all(|_| allowance.allow(Instant::now()))) {
            buffer.set_filled(filled);
            return Poll::Ready(Err(ErrorKind::QuotaExceeded.into()));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let count = ready!(Pin::new(&mut self.stream).poll_write(context, bytes))?;
        self.meter.sent.fetch_add(count as u64, Ordering::Relaxed);
        Poll::Ready(Ok(count))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
