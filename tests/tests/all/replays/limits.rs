//! Sizes claimed inside a file.
#![cfg(target_os = "linux")]

use std::process::Command;

use antfront_format::codec::encode;
use antfront_format::replay::{MAX_NOTES, MAX_TICKS, Note};
use antfront_sim::record::InLayout;
use antfront_tests::programs::{self, Finished};

use super::{Recording, append_chunk};

const MEMORY_CAP_KB: u32 = 256 << 10;

fn verify_under_the_cap(bytes: &[u8]) -> Finished {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let capped = format!("ulimit -d {MEMORY_CAP_KB} && exec \"$0\" verify \"$1\"");
    programs::run(Command::new("sh").arg("-c").arg(capped).arg(programs::path("antfront")).arg(file.path()))
}

fn with_chunks(start: &[u8], bodies: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut bytes = start.to_vec();
    for body in bodies {
        append_chunk(&mut bytes, body.len() as u32, &body);
    }
    bytes
}

#[test]
fn no_claim_makes_verify_allocate_or_run_without_bound() {
    let recording = Recording::of(2, 0);
    assert_eq!(verify_under_the_cap(&recording.bytes).status, Some(0));
    let (preamble, header) = (&recording.bytes[..12], &recording.bytes[..recording.growth[0].0]);
    let body = |start: &[u8], rest: Vec<u8>| [start, &rest].concat();
    let empty_ticks = |tick: u32| body(&[1], encode(&(tick, 0u8, None::<u64>)));
    let setup = recording.replay().header().setup.clone();
    let mut huge_chunk = header.to_vec();
    append_chunk(&mut huge_chunk, u32::MAX, &[]);
    let mut huge_snapshot = recording.replay().world_at(0).unwrap().snapshot();
    huge_snapshot[1..5].fill(0xff);

    for (claim, bytes, status, message) in [
        ("a 4 GB chunk", huge_chunk, 1, "limits"),
        (
            "an endless name",
            with_chunks(preamble, [body(&[0], encode(&(InLayout::<2, _>(&setup), 1u64 << 40)))]),
            2,
            "damaged",
        ),
        ("endless commands", with_chunks(header, [body(&[1], encode(&(1u32, 1u64 << 40)))]), 1, "damaged"),
        ("years of ticks", with_chunks(header, [empty_ticks(u32::MAX)]), 1, "limits"),
        ("ticks after the match", with_chunks(header, (30..MAX_TICKS + 60).step_by(30).map(empty_ticks)), 1, "0:02"),
        ("endless notes", with_chunks(header, vec![body(&[2], encode(&Note::Unpaused)); MAX_NOTES + 1]), 1, "limits"),
        ("a huge snapshot", with_chunks(header, [body(&[3, 0, 0, 0, 0], huge_snapshot)]), 1, "snapshot"),
    ] {
        let verified = verify_under_the_cap(&bytes);
        assert!(verified.status == Some(status) && verified.stderr.contains(message), "{claim}: {verified:?}");
    }
}
