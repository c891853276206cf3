//! The host's two ways in to a running server: the HTTP pages and the admin socket.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

use super::admin_socket::{self, Access};
use super::http;
use crate::storage::DataDir;
use crate::{Server, StartError};

/// For each of the two listeners. A caller past this is hung up on.
const MAX_CALLERS: usize = 32;
pub(super) const CALL_TIME: Duration = Duration::from_secs(10);

/// Serves on a thread of its own, until it is dropped.
pub struct AdminPorts {
    data_dir: DataDir,
    _runtime: Runtime,
}

impl AdminPorts {
    pub fn open(server: &Server) -> Result<Self, StartError> {
        let runtime = crate::server::runtime("admin", 1)?;
        if let Some(listener) = server.metrics_listener() {
            serve_pages(&runtime, server, listener.try_clone()?)?;
        }
        // The matches matter more than the commands.
        if let Err(error) = serve_admin(&runtime, server) {
            tracing::error!("admin commands are off until a restart: {error}");
        }
        Ok(Self { data_dir: server.data_dir().clone(), _runtime: runtime })
    }
}

impl Drop for AdminPorts {
    fn drop(&mut self) {
        self.data_dir.remove(&admin_socket::access_file(self.data_dir.path()));
    }
}

fn serve_pages(runtime: &Runtime, server: &Server, listener: std::net::TcpListener) -> io::Result<()> {
    tracing::info!("serving /healthz and http://{}/metrics", listener.local_addr()?);
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let metrics = server.metrics().clone();
    runtime.spawn(serve(listener, move |caller| http::serve(caller, metrics.clone())));
    Ok(())
}

fn serve_admin(runtime: &Runtime, server: &Server) -> io::Result<()> {
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
    let access = Access::publish(server.data_dir(), listener.local_addr()?.port())?;
    let (handle, data_dir) = (server.handle(), server.data_dir().clone());
    runtime.spawn(serve(listener, move |caller| {
        admin_socket::answer(caller, access.clone(), handle.clone(), data_dir.clone())
    }));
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
