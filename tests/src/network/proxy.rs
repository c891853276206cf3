//! A UDP proxy on loopback that delays, drops, duplicates and reorders.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use antfront_format::protocol::Invite;
use tokio::net::UdpSocket;
use tokio::runtime::{Builder, Runtime};
use tokio::task::AbortHandle;

use super::conditions::{Conditions, Dice};

/// UDP payload that each end has sent into the proxy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub to_server_bytes: u64,
    pub to_client_bytes: u64,
}

/// Stops when it is dropped.
pub struct Proxy {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    _runtime: Runtime,
}

struct State {
    conditions: Conditions,
    dice: Dice,
    traffic: Traffic,
    /// As in a router, each client has a port of its own on the server's side.
    ports: BTreeMap<SocketAddr, (Arc<UdpSocket>, AbortHandle)>,
}

impl Proxy {
    pub fn start(server: SocketAddr, conditions: Conditions) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let front = Arc::new(runtime.block_on(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))).unwrap());
        let address = front.local_addr().unwrap();
        let state = State { conditions, dice: Dice::new(1), traffic: Traffic::default(), ports: BTreeMap::new() };
        let state = Arc::new(Mutex::new(state));
        runtime.spawn(from_clients(front, server, Arc::clone(&state)));
        Self { address, state, _runtime: runtime }
    }

    /// A proxy for the server in `invite`, and the same invite by way of it.
    pub fn before(invite: &Invite, conditions: Conditions) -> (Self, Invite) {
        let proxy = Self::start(invite.address().parse().unwrap(), conditions);
        let detour = Invite { host: proxy.address.ip().to_string(), port: proxy.address.port(), ..invite.clone() };
        (proxy, detour)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn set(&self, conditions: Conditions) {
        self.state.lock().unwrap().conditions = conditions;
    }

    /// From now on the server sees every client at a new address, and the old ones lead nowhere.
    pub fn change_address(&self) {
        std::mem::take(&mut self.state.lock().unwrap().ports).values().for_each(|(_, task)| task.abort());
    }

    pub fn traffic(&self) -> Traffic {
        self.state.lock().unwrap().traffic
    }
}

async fn from_clients(front: Arc<UdpSocket>, server: SocketAddr, shared: Arc<Mutex<State>>) {
    let mut packet = vec![0; 1 << 16];
    loop {
        let Ok((length, client)) = front.recv_from(&mut packet).await else { continue };
        let mut state = shared.lock().unwrap();
        let (back, _) = state.ports.entry(client).or_insert_with(|| {
            let socket = std::net::UdpSocket::bind((server.ip(), 0)).unwrap();
            socket.set_nonblocking(true).unwrap();
            let back = Arc::new(UdpSocket::from_std(socket).unwrap());
            let task = tokio::spawn(from_server(Arc::clone(&back), Arc::clone(&front), client, Arc::clone(&shared)));
            (back, task.abort_handle())
        });
        let back = Arc::clone(back);
        state.traffic.to_server_bytes += length as u64;
        state.forward(&packet[..length], &back, server);
    }
}

async fn from_server(back: Arc<UdpSocket>, front: Arc<UdpSocket>, client: SocketAddr, shared: Arc<Mutex<State>>) {
    let mut packet = vec![0; 1 << 16];
    loop {
        let Ok((length, _)) = back.recv_from(&mut packet).await else { continue };
        let mut state = shared.lock().unwrap();
        state.traffic.to_client_bytes += length as u64;
        state.forward(&packet[..length], &front, client);
    }
}

impl State {
    fn forward(&mut self, packet: &[u8], socket: &Arc<UdpSocket>, to: SocketAddr) {
        for delay in self.conditions.deliveries(&mut self.dice) {
            if delay.is_zero() && socket.try_send_to(packet, to).is_ok() {
                continue;
            }
            let (socket, packet) = (Arc::clone(socket), packet.to_vec());
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                socket.send_to(&packet, to).await.ok();
            });
        }
    }
}
