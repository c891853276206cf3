//! Turns a request into a line, and hands that to the same task that serves a client on QUIC.

use std::io;
use std::sync::Arc;

use antfront_server_core::{Origin, Transport};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::headers::Host;
use super::http::{Answer, TEXT, answer, too_many};
use super::site::{Caller, Site};
use crate::net::connection;
use crate::net::line::{Line, Side, tunnel};

pub(super) fn upgrade(
    site: &Site,
    caller: &Arc<Caller>,
    host: &Host,
    request: Request<Incoming>,
    transport: Transport,
) -> Answer {
    let board = Arc::clone(&site.board);
    // Any page can open a WebSocket to its visitor's own machine or network.
    // A proxy need not pass the visitor's `Host` on.
    let public = board.config.access.public_url.as_ref().and_then(Host::of_link);
    if !public.iter().chain([host]).any(|host| host.is_origin_of(request.headers())) {
        board.metrics.refused("other_origin");
        return answer(StatusCode::FORBIDDEN, TEXT, "Only this server's own page may play here. Open its link.\n");
    }
    let Ok(switching) = create_response_with_body(&request, Default::default) else {
        return answer(StatusCode::BAD_REQUEST, TEXT, "This path takes only a WebSocket, of version 13.\n");
    };
    let pinned = (transport == Transport::PinnedTcp).then(|| site.tls.pinned.clone());
    let meter = Arc::clone(&caller.meter);
    let opening = async move {
        let stream = TokioIo::new(hyper::upgrade::on(request).await.map_err(io::Error::other)?);
        Ok(match pinned {
            Some(tls) => {
                Line::over_websocket(Side::Server, tls.accept(tunnel(Side::Server, stream).await).await?, meter)
            }
            None => Line::over_websocket(Side::Server, stream, meter),
        })
    };
    let address = caller.address;
    match board.connect(Origin { address, transport }) {
        // The hub counts it from here on, so it gives up its place among the visitors.
        Ok(peer) => spawn_holding(Arc::clone(&caller.file), connection::serve(board, peer, address, opening)),
        Err(why) => {
            board.metrics.refused(why.label());
            if transport == Transport::PinnedTcp {
                return too_many(why.label(), why);
            }
            // A browser hides a failed upgrade's answer from the page, so the reason goes as a message.
            spawn_holding(Arc::clone(caller), connection::turn_away(why, opening));
        }
    }
    switching
}

fn spawn_holding(held: impl Send + 'static, task: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(async move {
        task.await;
        drop(held);
    });
}
