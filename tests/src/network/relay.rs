//! A network that blocks UDP: a port that passes TCP on to a server, and swallows datagrams.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use antfront_format::protocol::Invite;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;

pub struct Relay {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    _udp: UdpSocket,
    _runtime: Runtime,
}

struct State {
    server: SocketAddr,
    /// All that the server has sent.
    overheard: Vec<u8>,
    connections: JoinSet<std::io::Result<()>>,
}

impl Relay {
    pub fn to(server: SocketAddr) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let bind_both = || {
            let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
            Some((runtime.block_on(TcpListener::bind(udp.local_addr().unwrap())).ok()?, udp))
        };
        let (listener, udp) = std::iter::repeat_with(bind_both).take(100).flatten().next().unwrap();
        let state = Arc::new(Mutex::new(State { server, overheard: Vec::new(), connections: JoinSet::new() }));
        let shared = Arc::clone(&state);
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                shared.lock().unwrap().connections.spawn(pass_on(client, Arc::clone(&shared)));
            }
        });
        Self { address: udp.local_addr().unwrap(), state, _udp: udp, _runtime: runtime }
    }

    /// The same invite, by way of this relay.
    pub fn before(&self, invite: &Invite) -> Invite {
        Invite { host: self.address.ip().to_string(), port: self.address.port(), ..invite.clone() }
    }

    pub fn lead_to(&self, server: SocketAddr) {
        self.state.lock().unwrap().server = server;
    }

    pub fn cut_connections(&self) {
        self.state.lock().unwrap().connections.abort_all();
    }

    pub fn has_overheard(&self, text: &str) -> bool {
        self.state.lock().unwrap().overheard.windows(text.len()).any(|bytes| bytes == text.as_bytes())
    }
}

async fn pass_on(mut client: TcpStream, state: Arc<Mutex<State>>) -> std::io::Result<()> {
    let server = state.lock().unwrap().server;
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
    let down = async {
        let mut bytes = [0; 4096];
        while let count @ 1.. = from_server.read(&mut bytes).await? {
            state.lock().unwrap().overheard.extend(&bytes[..count]);
            to_client.write_all(&bytes[..count]).await?;
        }
        Ok(())
    };
    tokio::select! {
        up = tokio::io::copy(&mut from_client, &mut to_server) => up.map(drop),
        down = down => down,
    }
}
