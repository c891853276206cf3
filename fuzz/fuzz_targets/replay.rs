//! A replay is refused, or plays, whatever its chunks hold.
#![no_main]

use std::sync::LazyLock;

use antfront_format::codec::checksum;
use antfront_format::replay::{End, EndReason, Header, Note, Player, Replay, Writer, public_copy};
use antfront_fuzz::{attack, edited, look_at, skirmish};

const PREAMBLE_BYTES: usize = 12;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world = skirmish(0);
    let players = vec![Player { name: "Ada".into(), bot: false }; 2];
    let mut writer = Writer::new(&Header::new("fuzz", 0, players, world.setup().clone()), &world);
    for tick in 1..=31 {
        let inputs = if tick == 2 { attack() } else { Default::default() };
        world.step(&inputs);
        writer.record(&inputs, &world);
    }
    writer.snapshot(&world);
    writer.note(Note::Chat { name: "Ada".into(), team: None, text: "hello".into() });
    writer.end(End { tick: world.tick(), hash: world.hash(), winner: None, by: EndReason::Host });
    writer.take()
});

/// The sound file with one chunk edited, and all its checksums made right again.
fn forge(chosen: usize, edits: &[u8]) -> Vec<u8> {
    let (mut file, mut rest) = (SOUND[..PREAMBLE_BYTES].to_vec(), &SOUND[PREAMBLE_BYTES..]);
    for index in 0.. {
        let Some(length) = rest.first_chunk().map(|length| u32::from_le_bytes(*length) as usize) else { break };
        let body = edited(&rest[8..8 + length], if index == chosen { edits } else { &[] });
        let stored_length = (body.len() as u32).to_le_bytes();
        let check = checksum(&[&(file.len() as u64).to_le_bytes()[..], &stored_length].concat()).to_le_bytes();
        file.extend([&stored_length[..], &check[..4], &body, &checksum(&body).to_le_bytes()].concat());
        rest = &rest[length + 16..];
    }
    file
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((chosen, edits)) = data.split_first() else { return };
    for bytes in [data, &edited(&SOUND, edits), &forge(usize::from(chosen % 8), edits)] {
        let copy = public_copy(bytes, "main");
        let Ok(replay) = Replay::read(bytes) else { continue };
        assert!(copy.is_none_or(|copy| Replay::read(&copy[..]).is_ok()));
        assert!(replay.sound_bytes() <= bytes.len() as u64);
        for world in [replay.verify(), replay.world_at(replay.last_tick())].iter().flatten() {
            assert_eq!(world.tick(), replay.last_tick());
            look_at(world);
        }
    }
});
