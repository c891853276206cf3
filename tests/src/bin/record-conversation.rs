//! `record-conversation FOLDER` has the two programs in that folder play a short match, and prints what they said.
//!
//! It stands between them with a certificate of its own, so it reads any release's traffic without knowing its layout.

use std::net::{SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use antfront_format::protocol::{Invite, MAX_SERVER_FRAME_BYTES, frame};
use antfront_server::net::listener;
use antfront_server::net::transport::Frames;
use antfront_server::storage::DataDir;
use antfront_tests::network::Utterance;
use antfront_tests::programs::Running;
use quinn::{Connection, Endpoint, RecvStream, SendStream};

/// `tests/all/online/old_release.rs` sets today's server up in the same way.
const MATCH: &str = "--players 1 --bots turtle --seed 1 --time-limit 20 --speed 4 --matches 1";

#[tokio::main]
async fn main() {
    let programs = PathBuf::from(std::env::args_os().nth(1).expect("usage: record-conversation FOLDER"));
    let folder = tempfile::tempdir().unwrap();
    let mut server = Command::new(programs.join("antfront-server"));
    server.args(["--json", "--listen", "127.0.0.1:0"]).args(MATCH.split(' ')).arg("--data-dir");
    let mut server = Running::spawn(server.arg(folder.path().join("server")));
    let invite: Invite = server.event("listening")["invite"].as_str().unwrap().parse().unwrap();

    let identity = DataDir::open(&folder.path().join("recorder")).unwrap().identity().unwrap();
    let endpoint = listener::endpoint(UdpSocket::bind("127.0.0.1:0").unwrap(), &identity).unwrap();
    let mut bot = Command::new(programs.join("antfront"));
    bot.env("ANTFRONT_HOME", folder.path().join("bot")).args(["bot", "--name", "Ada", "--strategy", "adaptive-hard"]);
    let mut bot = Running::spawn(bot.arg(endpoint.local_addr().unwrap().to_string()));

    stand_between(&endpoint, invite.address().parse().unwrap()).await;
    assert_eq!(bot.finish().status, Some(0));
}

async fn stand_between(endpoint: &Endpoint, server: SocketAddr) {
    let client = endpoint.accept().await.unwrap().await.unwrap();
    let server = antfront::net::connect(server, None).await.unwrap();
    let (to_client, from_client) = client.accept_bi().await.unwrap();
    let (to_server, from_server) = server.open_bi().await.unwrap();
    let began = Instant::now();
    let note = |from_client, is_frame| {
        move |bytes: &[u8]| {
            println!("{}", Utterance { at: began.elapsed(), from_client, is_frame, bytes: bytes.to_vec() })
        }
    };
    tokio::select! {
        () = pass_frames(from_client, to_server, note(true, true)) => {}
        () = pass_frames(from_server, to_client, note(false, true)) => {}
        () = pass_datagrams(&client, &server, note(true, false)) => {}
        () = pass_datagrams(&server, &client, note(false, false)) => {}
    }
}

async fn pass_frames(from: RecvStream, mut to: SendStream, note: impl Fn(&[u8])) {
    let mut frames = Frames::new(from, MAX_SERVER_FRAME_BYTES);
    while let Ok(Some(payload)) = frames.next().await {
        note(&payload);
        to.write_all(&frame(&payload)).await.ok();
    }
}

async fn pass_datagrams(from: &Connection, to: &Connection, note: impl Fn(&[u8])) {
    while let Ok(datagram) = from.read_datagram().await {
        note(&datagram);
        to.send_datagram(datagram).ok();
    }
}
