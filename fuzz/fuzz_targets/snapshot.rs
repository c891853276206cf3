//! A snapshot that is accepted can be played on.
#![no_main]

use std::sync::LazyLock;

use antfront_fuzz::{attack, edited, look_at, skirmish};
use antfront_sim::{World, codec, snapshot};

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| skirmish(560).snapshot());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (format, packed) = SOUND.split_at(1);
    let record = edited(&codec::decompress(packed, snapshot::MAX_BYTES).unwrap(), data);
    for bytes in [data, &[format, &codec::compress(&record)].concat()] {
        let Ok(mut world) = World::restore(bytes) else { continue };
        assert_eq!(World::restore(&world.snapshot()).unwrap().hash(), world.hash());
        look_at(&world);
        (0..31).for_each(|_| world.step(&attack()));
        look_at(&world);
    }
});
