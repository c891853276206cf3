//! A client driven by hand, to send a server what the real one never would.

use std::time::Duration;

use antfront_client_core::Problem;
use antfront_format::codec;
use antfront_format::protocol::{
    ClientMessage, Dismissal, Greeting, Invite, Join, MAX_SERVER_FRAME_BYTES, ServerMessage, decode_server_message,
    frame,
};
use antfront_format::secret::derive_secret;
use antfront_server::net::transport::Frames;
use quinn::{Connection, SendStream};
use tokio::runtime::{Builder, Runtime};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct RawClient {
    connection: Connection,
    send: SendStream,
    frames: Frames,
    runtime: Runtime,
}

impl RawClient {
    /// Completes QUIC's handshake, and says nothing.
    pub fn connect(invite: &Invite) -> Result<Self, Option<Problem>> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let connection =
            runtime.block_on(antfront::net::connect(invite.address().parse().unwrap(), invite.fingerprint))?;
        let (send, receive) = runtime.block_on(connection.open_bi()).unwrap();
        Ok(Self { connection, send, frames: Frames::new(receive, MAX_SERVER_FRAME_BYTES), runtime })
    }

    /// Exchanges greetings and asks for a place.
    pub fn join(invite: &Invite, name: &str, watch: bool) -> Self {
        let mut client = Self::connect(invite).unwrap();
        client.greet(&Greeting::ours());
        let secret = derive_secret(&[name.as_bytes()]);
        client.send(&ClientMessage::Join(Box::new(Join {
            code: invite.code.clone().unwrap_or_default(),
            name: name.into(),
            key: secret,
            token: secret,
            password: None,
            watch,
            one_game: false,
            resume: None,
            result_seen: None,
        })));
        client
    }

    /// Gives the server's greeting.
    pub fn greet(&mut self, greeting: &Greeting) -> Greeting {
        self.write(&frame(&greeting.encode()));
        Greeting::decode(&self.next_frame().expect("no greeting came")).unwrap()
    }

    pub fn send(&mut self, message: &ClientMessage) {
        self.write(&frame(&codec::encode(message)));
    }

    /// False once the server has hung up.
    pub fn write(&mut self, bytes: &[u8]) -> bool {
        self.runtime.block_on(self.send.write_all(bytes)).is_ok()
    }

    /// False once the server has hung up.
    pub fn send_datagram(&self, bytes: &[u8]) -> bool {
        self.runtime.block_on(self.connection.send_datagram_wait(bytes.to_vec().into())).is_ok()
    }

    /// Reads until `pick` takes a message.
    pub fn wait_for<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> T {
        loop {
            let frame = self.next_frame().expect("the server hung up first");
            if let Some(picked) = pick(decode_server_message(&frame).unwrap()) {
                return picked;
            }
        }
    }

    pub fn dismissal(&mut self) -> Dismissal {
        self.wait_for(|message| if let ServerMessage::Dismissed(why) = message { Some(why) } else { None })
    }

    pub fn wait_until_closed(&self) {
        self.runtime.block_on(async { tokio::time::timeout(PATIENCE, self.connection.closed()).await }).unwrap();
    }

    fn next_frame(&mut self) -> Option<Vec<u8>> {
        self.runtime.block_on(async { tokio::time::timeout(PATIENCE, self.frames.next()).await }).unwrap().unwrap()
    }
}

impl Drop for RawClient {
    fn drop(&mut self) {
        self.connection.close(0u32.into(), b"");
        self.runtime.block_on(async { tokio::time::sleep(Duration::from_millis(10)).await });
    }
}
