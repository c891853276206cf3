//! The bytes on the wire are those that docs/protocol.md promises.

use antfront_shared::protocol::{
    Audience, ClientDatagram, ClientMessage, Dismissal, Entry, Request, ServerDatagram, Span, frame,
};
use antfront_shared::{Caste, ColonyId, Command, TickInputs, codec};

const PAGE: &str = include_str!("../../../../docs/protocol.md");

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
        let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(PAGE.contains(&format!("`{}`", hex.join(" "))), "{hex:?}");
    }
}

#[test]
fn every_dismissal_has_its_documented_number_and_a_message_of_its_own() {
    let all: Vec<_> = (0..).map_while(|number| codec::decode::<Dismissal, 1>(&[number]).ok()).collect();
    assert_eq!(all.len(), 24);
    for (number, why) in all.iter().enumerate() {
        assert!(PAGE.contains(&format!("| {number} {} |", why.label().replace('_', " "))), "{number} {why:?}");
        assert_eq!(all.iter().filter(|other| other.to_string() == why.to_string()).count(), 1);
    }
}
