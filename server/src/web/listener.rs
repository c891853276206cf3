//! The loop that accepts TCP connections.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_server_core::Limits;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{interval, sleep, timeout};

use super::forwarded;
use super::http::{HEADER_TIME, serve_http};
use super::routes::route;
use super::site::{Caller, Site};
use super::visitors::{MAX_CONNECTIONS, Visit};
use crate::net::line::{Meter, Metered, Side, Stream};

/// The first byte of every TLS connection, and of no HTTP request.
const TLS_HANDSHAKE: u8 = 22;
/// A connection that takes less than this in a period is closed. The slowest modem takes ten times as much.
const LEAST_BYTES: u64 = 4 << 10;
const READING_PERIOD: Duration = Duration::from_secs(30);
/// Each match holds its replay open, and now and then writes a record beside it.
const FILES_PER_MATCH: u64 = 2;
/// For the runtimes, the other ports and their callers, and the window.
const OTHER_FILES: u64 = 256;

/// Accepts connections until the server has finished.
pub(crate) async fn listen(site: Site, listener: TcpListener) {
    let site = Arc::new(site);
    let (visitors, proxies) = (&site.visitors, &site.board.config.access.trusted_proxies);
    let files = Arc::new(Semaphore::new(claim_files(&site.board.config.limits)));
    let mut upkeep = interval(Duration::from_secs(10));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = upkeep.tick() => {
                visitors.forget_the_quiet(Instant::now());
                continue;
            }
            _ = site.board.finished() => return,
        };
        let Ok((stream, address)) = accepted else {
            // The system is short of files or memory, and trying again at once would spin.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let (now, is_proxy) = (Instant::now(), forwarded::is_among(proxies, address.ip()));
        let visit = if is_proxy { visitors.admit_proxy(now) } else { visitors.admit(now, address.ip()) };
        let (Ok(file), Some(visit)) = (Arc::clone(&files).try_acquire_owned(), visit) else {
            site.board.metrics.refused("http_connections");
            continue;
        };
        tokio::spawn(greet(Arc::clone(&site), stream, address, visit, file));
    }
}

/// One port takes both HTTPS and plain HTTP, so links from before there was a certificate still work.
async fn greet(site: Arc<Site>, stream: TcpStream, address: SocketAddr, visit: Visit, file: OwnedSemaphorePermit) {
    let mut first = [0];
    if !matches!(timeout(HEADER_TIME, stream.peek(&mut first)).await, Ok(Ok(1))) {
        return;
    }
    let tls = site.tls.certificate.acceptor().filter(|_| first == [TLS_HANDSHAKE]);
    let (stream, meter) = Metered::new(Side::Server, stream);
    let caller = Arc::new(Caller {
        address,
        is_private: tls.is_some(),
        is_forwarded: false,
        meter,
        visit,
        file: Arc::new(file),
    });
    match tls {
        None => serve(site, caller, stream).await,
        Some(tls) => match timeout(HEADER_TIME, tls.accept(stream)).await {
            Ok(Ok(stream)) => serve(site, caller, stream).await,
            _ => site.board.metrics.refused("tls_handshake"),
        },
    }
}

async fn serve(site: Arc<Site>, caller: Arc<Caller>, stream: impl Stream) {
    let has_asked = || caller.meter.received_bytes() > 0 && caller.meter.sent_bytes() == 0;
    let refusal = tokio::select! {
        served = serve_http(stream, |request| route(&site, &caller, request)) => match served {
            Err(error) if error.is_parse_too_large() => "http_oversized",
            Err(error) if error.is_parse() => "http_malformed",
            // Browsers leave connections idle as a matter of course.
            Err(error) if error.is_timeout() && has_asked() => "http_stalled",
            _ => return,
        },
        () = stops_reading(&caller.meter) => "http_stalled",
    };
    site.board.metrics.refused(refusal);
}

async fn stops_reading(meter: &Meter) {
    loop {
        let before = meter.sent_bytes();
        sleep(READING_PERIOD).await;
        if meter.sent_bytes() - before < LEAST_BYTES {
            return;
        }
    }
}

/// How many connections may be open. Each is a file to the system, and they must leave enough for the replays.
fn claim_files(limits: &Limits) -> usize {
    let wanted = u64::from(limits.max_connections + MAX_CONNECTIONS);
    let reserved = OTHER_FILES + FILES_PER_MATCH * u64::from(limits.max_matches);
    let allowed = rlimit::increase_nofile_limit(wanted + reserved).unwrap_or(wanted + reserved);
    let granted = allowed.saturating_sub(reserved).max(allowed / 4).min(wanted);
    if granted < wanted {
        tracing::warn!(
            "the system allows only {allowed} open files, so TCP takes at most {granted} connections. \
             For more, raise `ulimit -n` to {}",
            wanted + reserved
        );
    }
    granted as usize
}
