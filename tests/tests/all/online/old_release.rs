//! Today's client and server each take the other's part in a conversation between the programs of 0.1.0.
//! `scripts/mix-releases` plays the real programs against each other.

use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_client_core::store::MemoryStore;
use antfront_client_core::{ClientEvent, Driver, Output, Transport};
use antfront_format::codec;
use antfront_format::protocol::{
    ClientMessage, Entrance, Greeting, Hex, ServerMessage, decode_client_datagram, decode_client_message,
    decode_server_datagram, decode_server_message,
};
use antfront_format::replay::Replay;
use antfront_server::config::Config;
use antfront_server_core::{Host, HostOutput, Origin, Surroundings};
use antfront_sim::bots::Strategy;
use antfront_tests::network::Utterance;

use super::{duel, ready};

const STEP: Duration = Duration::from_millis(5);

/// One for each protocol, between the programs of the release that brought it.
const CONVERSATIONS: [&str; 2] =
    [include_str!("../../../conversations/protocol-1.txt"), include_str!("../../../conversations/protocol-2.txt")];

fn said_in(conversation: &str, from_client: bool) -> Vec<Utterance> {
    let all = conversation.lines().map(|line| line.parse::<Utterance>().unwrap());
    all.filter(|utterance| utterance.from_client == from_client).collect()
}

fn said(from_client: bool) -> Vec<Utterance> {
    said_in(CONVERSATIONS[0], from_client)
}

/// What the old server sent after its greeting.
fn old_messages() -> Vec<ServerMessage> {
    let frames = said(false).into_iter().filter(|utterance| utterance.is_frame).skip(1);
    frames.map(|frame| decode_server_message(&frame.bytes).unwrap()).collect()
}

fn entrance(messages: &[ServerMessage]) -> Option<&Entrance> {
    messages.iter().find_map(|message| if let ServerMessage::Enter(entrance) = message { Some(entrance) } else { None })
}

#[test]
fn all_that_was_said_is_written_today_with_the_same_bytes() {
    for (conversation, from_client) in CONVERSATIONS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        for Utterance { is_frame, bytes, .. } in said_in(conversation, from_client).into_iter().skip(1) {
            let again = match (from_client, is_frame) {
                (true, true) => codec::encode(&decode_client_message(&bytes).unwrap()),
                (true, false) => codec::encode(&decode_client_datagram(&bytes).unwrap()),
                (false, true) => codec::encode(&decode_server_message(&bytes).unwrap()),
                (false, false) => codec::encode(&decode_server_datagram(&bytes).unwrap()),
            };
            assert_eq!(again, bytes);
        }
    }
}

#[test]
fn todays_client_dials_the_old_server_again_in_its_protocol_and_reaches_its_result() {
    let (began, heard) = (Instant::now(), said(false));
    let mut driver = Driver::unpinned(began, ready("Ada"), Arc::new(MemoryStore::default()));
    let (mut frames, mut events) = (Vec::new(), Vec::new());
    let mut run = |driver: &mut Driver, now: Instant| {
        driver.poll(now);
        while let Some(output) = driver.next_output() {
            match output {
                Output::Dial(_) => driver.handle_connected(now, Hex([0; 16]), Transport::Quic),
                Output::Frame(bytes) => frames.push(bytes.to_vec()),
                Output::Event(event) => events.push(event),
                Output::Datagram(_) | Output::HangUp => {}
            }
        }
    };
    run(&mut driver, began);
    driver.handle_frame(began, &heard[0].bytes);
    let mut heard = heard.into_iter().peekable();
    for elapsed in (0..2000).map(|step| STEP * step) {
        run(&mut driver, began + elapsed);
        while let Some(Utterance { is_frame, bytes, .. }) = heard.next_if(|next| next.at + STEP * 20 <= elapsed) {
            let handle = if is_frame { Driver::handle_frame } else { Driver::handle_datagram };
            handle(&mut driver, began + elapsed, &bytes);
        }
    }

    let greetings = frames.iter().filter_map(|frame| Greeting::decode(frame).ok());
    assert_eq!(greetings.map(|greeting| greeting.protocol).take(2).collect::<Vec<_>>(), [2, 1]);
    let end = old_messages()
        .into_iter()
        .find_map(|said| if let ServerMessage::Ended(end, _) = said { Some(end) } else { None });
    assert!(events.contains(&ClientEvent::Ended(end.unwrap())), "{events:?}");
    assert!(!events.iter().any(|event| matches!(event, ClientEvent::Repaired { .. })));
}

#[test]
fn todays_server_answers_the_old_client_in_kind_and_carries_out_its_commands() {
    let began = Instant::now();
    let config = Config { players: 1, bots: vec![Strategy::Turtle], speed: 4.0, ..duel(20) };
    let mut disk = antfront_server_core::MemoryStore::default();
    let mut host = Host::new(config.host_settings(), &disk, Surroundings { now: began, unix_seconds: 0, entropy: 1 });
    let peer = host.connect(began, Origin::local()).unwrap();
    let (mut greeting, mut messages, mut commands_sent) = (None, Vec::new(), 0);
    let mut heard = said(true).into_iter().peekable();

    for elapsed in (0..2000).map(|step| STEP * step) {
        let now = began + elapsed;
        // Datagrams come a little late, so that none acknowledges a tick that this server has yet to run.
        let is_due = |next: &Utterance| next.at + if next.is_frame { Duration::ZERO } else { STEP * 20 } <= elapsed;
        while let Some(Utterance { is_frame, bytes, .. }) = heard.next_if(is_due) {
            // Only the game's id is changed, since each server draws its own.
            match (is_frame, entrance(&messages).map(|entrance| entrance.game)) {
                (true, Some(game)) if matches!(decode_client_message(&bytes), Ok(ClientMessage::ResultSeen(_))) => {
                    host.handle_frame(now, peer, &codec::encode(&ClientMessage::ResultSeen(game)));
                }
                (true, _) => host.handle_frame(now, peer, &bytes),
                (false, game) => {
                    let mut datagram = decode_client_datagram(&bytes).unwrap();
                    datagram.game = game.expect("the game has not begun").tag();
                    if !messages.iter().any(|message| matches!(message, ServerMessage::Ended(..))) {
                        commands_sent = commands_sent.max(datagram.first_command as usize + datagram.commands.len());
                    }
                    host.handle_datagram(now, peer, &codec::encode(&datagram));
                }
            }
        }
        host.poll(now, &mut disk);
        while let Some(output) = host.next_output() {
            match output {
                HostOutput::Frame(_, bytes) if greeting.is_none() => greeting = Greeting::decode(&bytes).ok(),
                HostOutput::Frame(_, bytes) => messages.push(decode_server_message(&bytes).unwrap()),
                HostOutput::Write(write) => disk.apply(write),
                _ => {}
            }
        }
    }

    assert_eq!(greeting.map(|greeting| (greeting.protocol, greeting.rules_revision)), Some((1, 1)));
    assert!(messages.iter().all(|message| message.first_protocol() == 1), "{messages:?}");
    assert_eq!(entrance(&messages).unwrap().snapshot, entrance(&old_messages()).unwrap().snapshot);
    assert!(messages.iter().any(|message| matches!(message, ServerMessage::Ended(end, _) if end.tick == 600)));
    let replay = Replay::read(&disk.replays[0][..]).unwrap();
    assert!(commands_sent > 0);
    assert_eq!(replay.commands().iter().filter(|recorded| recorded.colony.0 == 0).count(), commands_sent);
}
