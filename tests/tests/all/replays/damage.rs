//! Files that were cut short, changed or forged.

use antfront_format::replay::{End, EndReason, FaultKind, OpenError, Replay, Tail, Writer};
use antfront_sim::{Caste, ColonyId, Command, TeamId, TickInputs, World};

use super::{Recording, append_chunk};

/// One from the start, and one that starts from a snapshot.
fn short_recordings() -> [Recording; 2] {
    [Recording::of(8, 0), Recording::of(8, 60)]
}

#[test]
fn a_file_cut_at_any_byte_plays_up_to_its_last_whole_chunk() {
    for recording in short_recordings() {
        let mut verified_tick = None;
        for length in 1..recording.bytes.len() {
            match (Replay::read(&recording.bytes[..length]), recording.whole_tick(length)) {
                (Err(OpenError::CutHeader), None) => {}
                (Ok(replay), Some(tick)) => {
                    assert_eq!((replay.tail(), replay.last_tick(), replay.end()), (Tail::Cut, tick, None));
                    if verified_tick.replace(tick) != Some(tick) {
                        assert_eq!(replay.verify().unwrap().hash(), recording.hashes[tick as usize]);
                    }
                }
                (read, tick) => panic!("cut to {length} bytes, whole to {tick:?}: {:?}", read.map(|it| it.tail())),
            }
        }
        assert_eq!(verified_tick, Some(recording.last_tick()));
    }
}

#[test]
fn a_changed_byte_anywhere_is_reported_with_its_time() {
    for recording in short_recordings() {
        for place in 0..recording.bytes.len() {
            let mut bytes = recording.bytes.clone();
            bytes[place] ^= 1 << (place % 8);
            match (Replay::read(&bytes[..]), recording.whole_tick(place)) {
                (Err(error), None) => assert!(error.to_string().contains("0:00"), "byte {place}: {error}"),
                (Ok(replay), whole_tick) => {
                    let Tail::Damaged(fault) = replay.tail() else { panic!("byte {place} passed for sound") };
                    assert_eq!(fault.tick, whole_tick.unwrap_or(replay.first_tick()), "byte {place}");
                    if place % 50 == 0 {
                        assert_eq!(replay.verify().err(), Some(fault));
                    }
                }
                (Err(error), Some(_)) => panic!("byte {place} is past the header, but: {error}"),
            }
        }
    }
}

#[test]
fn a_missing_chunk_and_bytes_after_the_end_are_damage() {
    let recording = Recording::of(8, 0);
    let [(from, tick), (to, _)] = [recording.growth[3], recording.growth[4]];
    let shortened = [&recording.bytes[..from], &recording.bytes[to..]].concat();
    let lengthened = [&recording.bytes[..], b"x"].concat();
    for (bytes, tick) in [(shortened, tick), (lengthened, recording.last_tick())] {
        let fault = Replay::read(&bytes[..]).unwrap().verify().err().unwrap();
        assert_eq!((fault.kind, fault.tick), (FaultKind::Damaged, tick));
    }
}

#[test]
fn a_recording_resumed_after_a_cut_at_any_chunk_is_whole() {
    let recording = Recording::of(8, 0);
    let original = recording.replay();
    for &(length, _) in &recording.growth[..recording.growth.len() - 1] {
        let torn = Replay::read(&recording.bytes[..length + 5]).unwrap();
        let (mut writer, mut world) = (Writer::resume(&torn), torn.world_at(torn.last_tick()).unwrap());
        while world.outcome().is_none() {
            let inputs = original.inputs(world.tick() + 1);
            world.step(&inputs);
            writer.record(&inputs, &world);
        }
        writer.end(End::of(&world).unwrap());
        let bytes = [&recording.bytes[..torn.sound_bytes() as usize], &writer.take()].concat();
        let resumed = Replay::read(&bytes[..]).unwrap();
        assert_eq!((resumed.tail(), resumed.end()), (Tail::Complete, original.end()));
        resumed.verify().unwrap();
    }
}

#[test]
fn sound_chunks_that_tell_a_lie_do_not_verify() {
    let original = Recording::of(2, 0).replay();
    let forge = |lie: fn(&mut Writer, &mut World)| {
        let mut world = World::new(original.header().setup.clone()).unwrap();
        let mut writer = Writer::new(original.header(), &world);
        lie(&mut writer, &mut world);
        while world.outcome().is_none() {
            world.step(&TickInputs::default());
            writer.record(&TickInputs::default(), &world);
        }
        let honest = End::of(&world).unwrap();
        let winner = if honest.winner == Some(TeamId(1)) { TeamId(2) } else { TeamId(1) };
        writer.end(End { winner: Some(winner), by: EndReason::Harvest, ..honest });
        let fault = Replay::read(&writer.take()[..]).unwrap().verify().err().unwrap();
        (fault.kind, fault.tick)
    };
    fn hide_a_command(writer: &mut Writer, world: &mut World) {
        let attack = Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(1)) };
        world.step(&TickInputs { commands: vec![(ColonyId(0), attack)] });
        writer.tick(&TickInputs::default(), None);
    }
    assert_eq!(forge(|_, _| {}), (FaultKind::WrongResult, 60));
    assert_eq!(forge(hide_a_command), (FaultKind::WrongHash, 30));
    let with_snapshot = |writer: &mut Writer, world: &mut World| {
        hide_a_command(writer, world);
        writer.snapshot(world);
    };
    assert_eq!(forge(with_snapshot), (FaultKind::WrongSnapshot, 1));
}

#[test]
fn newer_rules_are_named_before_the_rest_of_the_header_is_read() {
    let mut bytes = b"ANTREPLAY\0\x01\0".to_vec();
    append_chunk(&mut bytes, 3, &[0, 99, 0xff]);
    assert!(matches!(Replay::read(&bytes[..]), Err(OpenError::NewerRules(99))));
}
