//! The bytes on the wire are those that docs/protocol.md promises.

use antfront_format::protocol::*;
use antfront_format::replay::{End, EndReason, Note};
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, ColonyId, Command, Length, MapKind, Point, StateHash, TeamId, TickInputs, codec};

const PAGE: &str = include_str!("../../../../docs/protocol.md");

const COLONY: ColonyId = ColonyId(1);
const MEMBER: MemberId = MemberId(9);
const GAME: GameId = GameId(0x1234);
const POINT: Point = Point { x: Length::from_bits(-2), y: Length::from_bits(3) };

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// If these fail, put the message back as it was: a new protocol only adds to the last.
#[test]
fn every_client_message_keeps_its_bytes() {
    let join = Join {
        code: "a".parse().unwrap(),
        name: "é".into(),
        key: Secret([1; 32]),
        token: Secret([2; 32]),
        password: Some(Secret([3; 32])),
        watch: true,
        one_game: false,
        resume: Some(Resume { game: GAME, log: Some(LogMark { after: 4, through: 5, digest: 6 }), or_nothing: true }),
        result_seen: Some(GameId(7)),
    };
    let [key, token, password] = [1, 2, 3].map(|byte| hex(&[byte; 32]));
    let joined = format!("00 01 61 02 c3 a9 {key} {token} 01 {password} 01 00 01 fb 34 12 01 04 05 06 01 01 07");
    let ask = ClientMessage::Request;
    let edit = |edit| ask(Request::Edit(edit));
    for (message, bytes) in [
        (ClientMessage::Join(Box::new(join)), &*joined),
        (ask(Request::Ready(true)), "01 00 01"),
        (ask(Request::Sit(COLONY)), "01 01 01"),
        (ask(Request::Watch), "01 02"),
        (edit(LobbyEdit::Map(MapKind::Pond)), "01 03 00 02"),
        (edit(LobbyEdit::Seed(1 << 32)), "01 03 01 fd 00 00 00 00 01 00 00 00"),
        (edit(LobbyEdit::TimeLimit(900)), "01 03 02 fb 84 03"),
        (edit(LobbyEdit::AddSeat), "01 03 03"),
        (edit(LobbyEdit::RemoveSeat(COLONY)), "01 03 04 01"),
        (edit(LobbyEdit::Bot(COLONY, Some(Strategy::Pulser))), "01 03 05 01 01 04"),
        (edit(LobbyEdit::Team(COLONY, TeamId(2))), "01 03 06 01 02"),
        (ask(Request::Kick(MEMBER)), "01 04 09"),
        (ask(Request::Chat { text: "a".into(), audience: Audience::All }), "01 05 01 61 00"),
        (ask(Request::Ping(POINT)), "01 06 03 06"),
        (ask(Request::VotePause(true)), "01 07 01"),
        (ask(Request::Resign), "01 08"),
        (ClientMessage::WantSnapshot(GAME, SnapshotReason::Desync(30)), "02 fb 34 12 00 1e"),
        (ClientMessage::WantSnapshot(GAME, SnapshotReason::Behind), "02 fb 34 12 01"),
        (ClientMessage::ResultSeen(GAME), "03 fb 34 12"),
        (ClientMessage::Leave, "04"),
    ] {
        assert_eq!(hex(&codec::encode(&message)), bytes, "{message:?}");
        assert!(!matches!(&message, ClientMessage::Request(request) if request.first_protocol() > 1), "{message:?}");
    }
}

#[test]
fn every_server_message_keeps_its_bytes() {
    let holders = [Holder::Open, Holder::Person(MEMBER), Holder::Bot(Strategy::Turtle)];
    let lobby = Lobby {
        code: "a".parse().unwrap(),
        owner: Some(MEMBER),
        members: vec![Member { id: MEMBER, name: "b".into(), ready: true, connected: false }],
        seats: holders.map(|holder| Seat { team: TeamId(2), holder }).into(),
        map: MapKind::Passes,
        seed: 7,
        time_limit_seconds: 8,
        playing: true,
    };
    let standing = |controls: &[Control]| {
        let player = |&control| Player { name: "b".into(), team: TeamId(2), bot: true, control };
        let pause = Pause { paused: true, votes: vec![MEMBER], needed: 2, seconds_left: Some(5) };
        Standing { players: controls.iter().map(player).collect(), pause }
    };
    let enter = |past| {
        let (colony, standing) = (Some(COLONY), standing(&[]));
        let entrance = Entrance { game: GAME, started_unix: 3, speed: 1.0, colony, standing, past, snapshot: vec![7] };
        ServerMessage::Enter(entrance)
    };
    let entered = |past| format!("03 fb 34 12 06 00 00 00 00 00 00 f0 3f 01 01 00 01 01 09 02 01 05 {past} 01 07");
    let entry = Entry { notes: vec![Note::Unpaused], hash: Some(StateHash(7)), ..Entry::empty(30) };
    let span = |entries| Span { after: 28, through: 31, entries };
    let end = End { tick: 30, hash: StateHash(7), winner: Some(TeamId(2)), by: EndReason::Harvest };
    let line = ChatLine { from: Some("a".into()), colony: Some(COLONY), audience: Audience::Team, text: "b".into() };
    let welcome = Welcome { member: MEMBER, colony: Some(COLONY), returning: true, entering: false };
    for (message, bytes) in [
        (ServerMessage::Welcome(welcome), "00 09 01 01 01 00"),
        (ServerMessage::Dismissed(Dismissal::Full), "01 03"),
        (ServerMessage::Lobby(lobby), "02 01 61 01 09 01 09 01 62 01 00 03 02 00 02 01 09 02 02 01 01 07 08 01"),
        (enter(Past::None), &entered("00")),
        (enter(Past::Missed), &entered("01")),
        (enter(Past::Whole), &entered("02")),
        (ServerMessage::History(span(vec![entry])), "04 1c 1f 01 1e 01 09 00 01 07"),
        (ServerMessage::Backlog(span(vec![])), "05 1c 1f 00"),
        (ServerMessage::Snapshot(vec![7, 8]), "06 02 07 08"),
        (
            ServerMessage::Standing(standing(&[Control::Person, Control::Away, Control::Bot, Control::Resigned])),
            "07 04 01 62 02 01 00 01 62 02 01 01 01 62 02 01 02 01 62 02 01 03 01 01 09 02 01 05",
        ),
        (ServerMessage::Ended(end, vec![Note::Restarted]), "08 1e 07 01 02 01 01 0a"),
        (ServerMessage::CommandRefused { number: 4, why: "a".into() }, "09 04 01 61"),
        (ServerMessage::Notice("a".into()), "0a 01 61"),
        (ServerMessage::Chat(line), "0b 01 01 61 01 01 01 01 62"),
        (ServerMessage::Ping { colony: COLONY, at: POINT }, "0c 01 03 06"),
    ] {
        assert_eq!((message.first_protocol(), hex(&codec::encode(&message))), (1, bytes.into()), "{message:?}");
    }
}

#[test]
fn what_protocol_2_adds_keeps_its_bytes() {
    let park = Request::VotePark(true);
    assert_eq!((park.first_protocol(), hex(&codec::encode(&ClientMessage::Request(park)))), (2, "01 09 01".into()));
    for (edit, bytes) in [
        (LobbyEdit::ListedMap(4), "03 07 04"),
        (LobbyEdit::Challenge(Some(8)), "03 08 01 08"),
        (LobbyEdit::Handicap(COLONY, antfront_sim::Percent(150)), "03 09 01 96"),
        (LobbyEdit::Size(2), "03 0a 02"),
        (LobbyEdit::Colour(COLONY, 5), "03 0b 01 05"),
        (LobbyEdit::Listed(true), "03 0c 01"),
    ] {
        assert_eq!(
            (Request::Edit(edit).first_protocol(), hex(&codec::encode(&Request::Edit(edit)))),
            (2, bytes.into())
        );
    }
    let maps = vec![Choice { name: "a".into(), about: "b".into() }];
    let terms = Terms { maps, handicaps: vec![antfront_sim::Percent(150)], most_seats: 8, ..Terms::default() };
    let revision = LobbyRevision { revision: 1, newest: 2, held_back_by: vec![MEMBER] };
    for (message, bytes) in [
        (ServerMessage::Revision(revision), "0d 01 02 01 09"),
        (ServerMessage::ParkVote(ParkVote { votes: vec![MEMBER], needed: 2 }), "0e 01 09 02"),
        (
            ServerMessage::Terms(Box::new(terms)),
            "0f 01 01 61 01 62 00 00 00 01 96 00 00 08 00 01 02 03 04 05 06 07 00 00 00 00",
        ),
        (ServerMessage::Dismissed(Dismissal::Parked { days: 14 }), "01 18 0e"),
        (ServerMessage::Dismissed(Dismissal::NewerRules), "01 19"),
        (ServerMessage::Dismissed(Dismissal::IdleSeat), "01 1a"),
        (ServerMessage::Dismissed(Dismissal::Suspended { minutes: 5 }), "01 1b 05"),
    ] {
        assert_eq!((message.first_protocol(), hex(&codec::encode(&message))), (2, bytes.into()), "{message:?}");
    }
}

#[test]
fn every_strategy_has_its_documented_number() {
    let page = PAGE.replace('\n', " ");
    for strategy in Strategy::ALL {
        let entry = format!(" {} {}", codec::encode(&strategy)[0], strategy.name());
        assert!([",", "."].iter().any(|mark| page.contains(&format!("{entry}{mark}"))), "{entry}");
    }
}

#[test]
fn a_logs_digest_is_the_documented_one() {
    let mut mark = LogMark::new(300, 302);
    mark.add(302, ColonyId(0), Command::Door { chamber: Caste::Soldier, toward: Some(COLONY) });
    assert!(PAGE.contains(&format!("`{:#018x}`", mark.digest)), "{:#018x}", mark.digest);
}

#[test]
fn a_client_refuses_a_team_that_cannot_be() {
    let end = End { tick: 30, hash: StateHash(7), winner: Some(TeamId(0)), by: EndReason::Harvest };
    assert_eq!(decode_server_message(&codec::encode(&ServerMessage::Ended(end, vec![]))), Err(WireError::Malformed));
}

#[test]
fn the_examples_are_what_is_sent() {
    let door = Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(1)) };
    let entry = Entry { inputs: TickInputs { commands: vec![(ColonyId(0), door)] }, ..Entry::empty(302) };
    let span = Span { after: 300, through: 302, entries: vec![entry] };
    let chat = ClientMessage::Request(Request::Chat { text: "hi".into(), audience: Audience::Team });
    for bytes in [
        frame(&codec::encode(&chat)),
        codec::encode(&ClientDatagram { game: 7, ticks_received: 300, first_command: 0, commands: vec![door] }),
        codec::encode(&ServerDatagram { game: 7, commands_received: 1, span }),
    ] {
        assert!(PAGE.contains(&format!("`{}`", hex(&bytes))), "{}", hex(&bytes));
    }
}

#[test]
fn every_dismissal_has_its_documented_number_and_a_message_of_its_own() {
    let decode = |bytes: &[u8]| codec::decode::<Dismissal, 64>(bytes).ok();
    let with_key = |number| decode(&[&[number, 32][..], &[b'0'; 32]].concat());
    let all: Vec<_> = (0..)
        .map_while(|number| decode(&[number]).or_else(|| decode(&[number, 14])).or_else(|| with_key(number)))
        .collect();
    assert_eq!(all.len(), 29);
    for (number, why) in all.iter().enumerate() {
        assert!(all[..24].contains(&why.in_protocol(1)) && why.in_protocol(2) == *why, "{why:?}");
        assert!(PAGE.contains(&format!("| {number} {} |", why.label().replace('_', " "))), "{number} {why:?}");
        assert_eq!(all.iter().filter(|other| other.to_string() == why.to_string()).count(), 1);
    }
}
