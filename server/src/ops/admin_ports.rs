//! The host's two ways in to a running server: the HTTP pages and the admin socket.

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

use super::admin_socket::{self, Access};
use super::http;
use crate::{Server, StartError};

/// For each of the two listeners. A caller past this is hung up on.
const MAX_CALLERS: usize = 32;
pub(super) const CALL_TIME: Duration = Duration::from_secs(10);

/// Serves on a thread of its own, until it is dropped.
pub struct AdminPorts {
    access_file: PathBuf,
    _runtime: Runtime,
}

impl AdminPorts {
    pub fn open(server: &Server) -> Result<Self, StartError> {
        let runtime = crate::server::runtime("admin", 1)?;
        if let Some(listener) = server.metrics_listener() {
            serve_pages(&runtime, server, listener.try_clone()?)?;
        }
        let access_file = admin_socket::access_file(server.data_dir().path());
        // A full disk must not keep a restarted server from its matches.
        if let Err(error) = serve_admin(&runtime, server) {
            tracing::error!("admin commands are off until a restart: {}: {error}", access_file.display());
        }
        Ok(Self { access_file, _runtime: runtime })
    }
}

impl Drop for AdminPorts {
    fn drop(&mut self) {
        std::fs::remove_file(&self.access_file).ok();
    }
}

fn serve_pages(runtime: &Runtime, server: &Server, listener: std::net::TcpListener) -> io::Result<()> {
    tracing::info!("serving /healthz and http://{}/metrics", listener.local_addr()?);
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let metrics = server.metrics().clone();
    runtime.spawn(serve(listener, move |caller| http::answer(caller, metrics.clone())));
    Ok(())
}

fn serve_admin(runtime: &Runtime, server: &Server) -> io::Result<()> {
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
    let access = Access::publish(server.data_dir().path(), listener.local_addr()?.port())?;
    let handle = server.handle();
    runtime.spawn(serve(listener, move |caller| admin_socket::answer(caller, access.clone(), handle.clone())));
    Ok(())
}

async fn serve<Call>(listener: TcpListener, answer: impl Fn(TcpStream) -> Call)
where
    Call: Future<Output = io::Result<()>> + Send + 'static,
{
    let places = Arc::new(Semaphore::new(MAX_CALLERS));
    loop {
        let Ok((caller, _)) = listener.accept().await else {
            // Out of file descriptors, most likely. Trying again at once would spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
            let call = tokio::time::timeout(CALL_TIME, answer(caller));
            tokio::spawn(async move {
                if let Ok(Err(error)) = call.await {
                    tracing::debug!("a caller went away: {error}");
                }
                drop(place);
            });
        }
    }
}
