//! The way in when UDP is blocked: a WebSocket, with the same pinned TLS inside it as QUIC has.

use std::sync::Arc;

use antfront_client_core::Problem;
use antfront_format::protocol::{Dismissal, Invite};
use antfront_server::net::line::{Line, Metered, PINNED_PATH, REFUSAL_HEADER, Side, tunnel};
use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::client_async;
use tokio_tungstenite::tungstenite::Error;

use super::pinning::{Pin, Proved, SERVER_NAME};

pub(super) async fn open(stream: TcpStream, invite: &Invite) -> Proved<Line> {
    let (mut stream, meter) = Metered::new(Side::Client, stream);
    // An IPv6 address may end in the name of an interface, which means nothing to the server.
    let host = invite.host.split('%').next().unwrap_or_default().to_owned();
    let url = format!("ws://{}{PINNED_PATH}", Invite { host, ..invite.clone() }.address());
    // The server says nothing after its answer until TLS begins, so nothing is lost with the library's buffer.
    match client_async(url, &mut stream).await {
        Ok(_) => {}
        Err(Error::Http(answer)) if answer.headers().contains_key(REFUSAL_HEADER) => {
            return Err(Some(Dismissal::TooManyConnections.into()));
        }
        Err(_) => return Err(None),
    }
    let pin = Pin::new(invite.fingerprint);
    let tls = TlsConnector::from(Arc::new(pin.tls().map_err(|error| Problem::System(error.to_string()))?));
    let name = ServerName::try_from(SERVER_NAME).map_err(|error| Problem::System(error.to_string()))?;
    let (secured, server) = pin.verdict(tls.connect(name, tunnel(Side::Client, stream).await).await.ok())?;
    Ok((Line::over_websocket(Side::Client, secured, meter), server))
}
