//! The way in when UDP is blocked: a WebSocket, with the same pinned TLS inside it as QUIC has.

use std::sync::Arc;

use antfront_client_core::Problem;
use antfront_format::protocol::{Dismissal, Invite, Scheme};
use antfront_server::net::line::{Line, Meter, Metered, PINNED_PATH, REFUSAL_HEADER, Side, Stream, tunnel};
use antfront_server::net::transport::crypto_provider;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::client_async;
use tokio_tungstenite::tungstenite::Error;

use super::pinning::{Pin, Proved, SERVER_NAME};

pub(super) async fn open(stream: TcpStream, invite: &Invite) -> Proved<Line> {
    let (stream, meter) = Metered::new(Side::Client, stream);
    match invite.scheme {
        Scheme::Https => open_on(secure(stream, invite).await?, meter, invite).await,
        _ => open_on(stream, meter, invite).await,
    }
}

/// The outer TLS, which a proxy may end. With a fingerprint the inner one proves the server, so any certificate will do.
async fn secure(stream: Metered, invite: &Invite) -> Result<impl Stream, Option<Problem>> {
    let builder = ClientConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .map_err(Problem::system)?;
    let builder = if invite.fingerprint.is_some() {
        builder.dangerous().with_custom_certificate_verifier(Pin::new(None))
    } else {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        builder.with_root_certificates(roots)
    };
    let name = ServerName::try_from(invite.host.clone()).map_err(Problem::system)?;
    let secured = TlsConnector::from(Arc::new(builder.with_no_client_auth())).connect(name, stream).await;
    secured.map_err(|error| match error.get_ref()?.downcast_ref()? {
        rustls::Error::InvalidCertificate(cause) => {
            Some(Problem::Untrusted { address: invite.address(), cause: cause.to_string() })
        }
        _ => None,
    })
}

async fn open_on(mut stream: impl Stream, meter: Arc<Meter>, invite: &Invite) -> Proved<Line> {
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
    let tls = TlsConnector::from(Arc::new(pin.tls().map_err(Problem::system)?));
    let name = ServerName::try_from(SERVER_NAME).map_err(Problem::system)?;
    let (secured, server) = pin.verdict(tls.connect(name, tunnel(Side::Client, stream).await).await.ok())?;
    Ok((Line::over_websocket(Side::Client, secured, meter), server))
}
