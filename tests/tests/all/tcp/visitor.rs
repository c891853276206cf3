//! HTTP and a browser's WebSocket, driven by hand.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use antfront_format::codec;
use antfront_format::protocol::{
    ClientMessage, Dismissal, Greeting, Join, Packet, ServerMessage, decode_server_message,
};
use antfront_format::secret::derive_secret;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

pub fn connect(server: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(server).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).and(stream.set_nodelay(true)).unwrap();
    stream
}

/// Reads until the server hangs up.
pub fn rest_of(mut stream: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    bytes
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    headers: Vec<String>,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

pub fn get(server: SocketAddr, path: &str, headers: &[&str]) -> Answer {
    ask(server, &[&[&*format!("GET {path} HTTP/1.1"), &format!("Host: {server}")], headers].concat())
}

/// Sends these lines as they are, on a connection of their own.
pub fn ask(server: SocketAddr, lines: &[&str]) -> Answer {
    let mut stream = connect(server);
    stream.write_all(format!("{}\r\nConnection: close\r\n\r\n", lines.join("\r\n")).as_bytes()).unwrap();
    let mut bytes = BufReader::new(std::io::Cursor::new(rest_of(stream)));
    let headers: Vec<_> = (&mut bytes).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let status = headers[0].split(' ').nth(1).unwrap().parse().unwrap();
    Answer { status, headers, body: bytes.bytes().map(Result::unwrap).collect() }
}

#[derive(Debug)]
pub struct Tab(pub WebSocket<TcpStream>);

impl Tab {
    pub fn open(server: SocketAddr) -> Self {
        Self::open_from(&format!("http://{server}"), server, "/_/play").unwrap()
    }

    /// Fails with the status that came in place of an upgrade.
    pub fn open_from(origin: &str, server: SocketAddr, path: &str) -> Result<Self, u16> {
        Self::open_with(&[("Origin", origin)], server, path)
    }

    pub fn open_with(headers: &[(&'static str, &str)], server: SocketAddr, path: &str) -> Result<Self, u16> {
        let mut request = format!("ws://{server}{path}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, connect(server)) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => Err(answer.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// Exchanges greetings, and asks to watch the match with this code.
    pub fn watch(server: SocketAddr, code: &str, name: &str) -> Self {
        Self::open(server).watching(code, name)
    }

    pub fn watching(self, code: &str, name: &str) -> Self {
        let mut tab = self;
        tab.send(Packet::Frame(&Greeting::ours().encode()));
        tab.greeting();
        let secret = derive_secret(&[name.as_bytes()]);
        let join = Join {
            code: code.parse().unwrap(),
            name: name.into(),
            key: secret,
            token: secret,
            password: None,
            watch: true,
            one_game: false,
            resume: None,
            result_seen: None,
        };
        tab.send(Packet::Frame(&codec::encode(&ClientMessage::Join(Box::new(join)))));
        tab
    }

    /// False once the server has hung up.
    pub fn send(&mut self, packet: Packet) -> bool {
        self.0.send(Message::binary(packet.encode())).is_ok()
    }

    /// Reads until `pick` takes a packet.
    pub fn packet<T>(&mut self, mut pick: impl FnMut(Packet) -> Option<T>) -> T {
        loop {
            if let Message::Binary(bytes) = self.0.read().unwrap()
                && let Some(picked) = pick(Packet::decode(&bytes).unwrap())
            {
                return picked;
            }
        }
    }

    pub fn greeting(&mut self) -> Greeting {
        self.packet(
            |packet| if let Packet::Frame(payload) = packet { Greeting::decode(payload).ok() } else { panic!() },
        )
    }

    pub fn message<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> T {
        self.packet(|packet| match packet {
            Packet::Frame(payload) => pick(decode_server_message(payload).unwrap()),
            _ => None,
        })
    }

    pub fn welcomed(mut self) -> Self {
        self.message(|message| match message {
            ServerMessage::Dismissed(why) => panic!("{why}"),
            other => matches!(other, ServerMessage::Welcome(_)).then_some(()),
        });
        self
    }

    pub fn dismissal(&mut self) -> Dismissal {
        self.message(|message| if let ServerMessage::Dismissed(why) = message { Some(why) } else { None })
    }
}
