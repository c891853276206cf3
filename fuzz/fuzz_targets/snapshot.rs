//! A snapshot that is accepted can be played on.
#![no_main]

use std::sync::LazyLock;

use antfront_fuzz::{attack, edited, look_at, skirmish};
use antfront_sim::{World, codec, snapshot};

/// The setup and the state, and then a stream for each word of the ants' rows.
type Streams = [Vec<u8>; 11];

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| skirmish(560).snapshot());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, edits)) = data.split_first() else { return };
    let (format, packed) = SOUND.split_at(1);
    let mut streams = codec::decode::<Streams, { snapshot::MAX_BYTES }>(packed).unwrap();
    let stream = &mut streams[usize::from(choice) % 11];
    *stream = codec::deflate(&edited(&codec::inflate(stream, snapshot::MAX_BYTES).unwrap(), edits));
    for bytes in [data, &[format, &codec::encode(&streams)].concat()] {
        let Ok(mut world) = World::restore(bytes) else { continue };
        assert_eq!(World::restore(&world.snapshot()).unwrap().hash(), world.hash());
        look_at(&world);
        (0..31).for_each(|_| world.step(&attack()));
        look_at(&world);
    }
});
